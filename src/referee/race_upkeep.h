/* What the referee's event loop calls to keep its races going. */
#ifndef REFEREE_RACE_UPKEEP_H
#define REFEREE_RACE_UPKEEP_H

#include "server.h"

/* A referee has all of its races in memory, from its start to its end. */
void race_upkeep_load(Referee *referee);
void race_upkeep_unload(Referee *referee);

/* Saves every changed race in one transaction, and only then queues the changes for the peers.
 * Returns when to call it again. It must come before table_protocol_publish(), which clears
 * `must_resend_all`. */
Millis race_upkeep_publish(Referee *referee);

/* Whether a race has a clock that must run on, or a change that would be lost. */
bool race_upkeep_needs_referee(const Referee *referee);

#endif
