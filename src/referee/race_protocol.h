/* What the referee's event loop calls for its races. */
#ifndef REFEREE_RACE_PROTOCOL_H
#define REFEREE_RACE_PROTOCOL_H

#include "server.h"

/* A referee has all of its races in memory, from its start to its end. */
void race_protocol_load(Referee *referee);
void race_protocol_unload(Referee *referee);

/* Handles a line as table_protocol_handle() does. */
bool race_protocol_handle(Referee *referee, Peer *peer, const char *verb, Message *line);

/* Takes a peer away from its race, before the peer is freed. */
void race_protocol_drop_peer(Referee *referee, Peer *peer);

/* Queues an `event` line for each race. */
void race_protocol_list(Referee *referee, Peer *lobby);

/* Saves every changed race in one transaction, and only then queues the changes for the peers.
 * Returns when to call it again. It must come before table_protocol_publish(), which clears
 * `must_resend_all`. */
Millis race_protocol_publish(Referee *referee);

bool race_protocol_has_unsaved(const Referee *referee);

#endif
