/* The files that a club's programs share in the account's state folder, `folder`: the log, the
 * locks and the host key. */
#ifndef CLUB_CLUB_FILES_H
#define CLUB_CLUB_FILES_H

#include "base/files.h"

#define HOST_KEY_FILE "host-key"
#define REFEREE_LOCK "referee.lock"
#define SERVER_LOCK "server.lock"
#define BACKUP_LOCK "backup.lock"

/* Takes one of those locks, trying for up to `timeout`, and returns the descriptor that holds it.
 * On failure it returns one of these, and sets `error` for the first. */
enum { LOCK_FAILED = -1, LOCK_IS_HELD = -2 };
int club_lock(const char *folder, const char *name, Millis timeout, Error *error);

/* Sends standard error to the log, or discards it if the log cannot be opened. */
void club_log_stderr(const char *folder);

/* Appends a line to the log, with the date and time. */
void club_log(const char *folder, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
