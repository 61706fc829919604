/* Stores members' notices, and sends them to their lobbies. Failures are reported by the caller's
 * database_commit(). */
#ifndef REFEREE_NOTICES_H
#define REFEREE_NOTICES_H

#include "table.h"

/* Stores the notices of a table that has closed. Doing so twice adds nothing. */
void notices_store(Referee *referee, const Table *table);

/* Queues a `called-off` line for each of the member's oldest notices. */
void notices_send(Database *database, Peer *lobby);

void notices_delete(Database *database, int64_t member, int64_t game);

#endif
