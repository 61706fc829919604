/* The open tables, and the part of the protocol that is about them. */
#ifndef REFEREE_TABLES_H
#define REFEREE_TABLES_H

#include "referee.h"

/* Acts on a line from a peer that has greeted. False, having done nothing, if `verb` is not about
 * tables. A line that makes no sense is marked as bad. */
bool tables_take_line(Referee *referee, Peer *peer, const char *verb, Message *line);

/* Before a peer is freed. */
void tables_drop_peer(Referee *referee, Peer *peer);

/* Saves all that has changed in one transaction, and only then tells it. Returns when to call it
 * again if nothing happens, in the referee's time. */
Millis tables_publish(Referee *referee);

#endif
