/* The users of this host. */
#ifndef BASE_USERS_H
#define BASE_USERS_H

#include "base/common.h"

#include <sys/types.h>

enum { USER_NAME = 64 };

#define NO_USER ((uid_t)-1)

/* A user's login name, or their number if they have no name. */
void user_name(uid_t uid, char out[USER_NAME]);

/* Takes a login name or a number. */
bool user_find(const char *name, uid_t *uid, Error *error);

/* The user at the other end of a Unix socket, as the kernel knows them, or NO_USER. */
uid_t user_of_peer(int fd);

#endif
