/* The referee's event loop: it takes peers in, carries their lines, and never waits on any one. */
#ifndef REFEREE_SERVER_H
#define REFEREE_SERVER_H

#include "referee.h"

#include <poll.h>

/* Opens the database in `folder`, after migrating what older releases stored there if it is new.
 * `types` ends with NULL. NULL on failure. */
Referee *server_create(const char *folder, const GameType *const *types, Error *error);
void server_destroy(Referee *referee);

/* Takes over `fd`, whose other end is a program of that user's. */
void server_admit(Referee *referee, int fd, uid_t uid);

/* For when the socket is replaced: they link to the new one, and would list each table twice. */
void server_drop_lobbies(const Referee *referee);

/* One turn: waits, acts on what peers have sent, and saves and tells what has changed. The wait
 * also ends after `timeout`, which may be NEVER, or when one of `others` is ready. */
void server_turn(Referee *referee, struct pollfd *others, size_t other_count, Millis timeout);

/* How much longer it has a reason to stay: NEVER while it has a client, and else 0 or more. */
Millis server_needed_for(Referee *referee);

#endif
