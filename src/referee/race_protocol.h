/* The messages that clients send about races. */
#ifndef REFEREE_RACE_PROTOCOL_H
#define REFEREE_RACE_PROTOCOL_H

#include "server.h"

/* Handles a line as table_protocol_handle() does. */
bool race_protocol_handle(Referee *referee, Peer *peer, const char *verb, Message *line);

/* Takes a peer away from its race, before the peer is freed. */
void race_protocol_drop_peer(Referee *referee, Peer *peer);

#endif
