/* Looking up the user accounts of this host. */
#ifndef BASE_USERS_H
#define BASE_USERS_H

#include "base/common.h"

#include <sys/types.h>

enum { USER_NAME_SIZE = 64 };

#define NO_USER ((uid_t)-1)

/* Writes the user's login name, or the numeric id if the user has no usable name. */
void user_name(uid_t uid, char out[USER_NAME_SIZE]);

/* Finds a user by login name or by numeric id. */
bool user_find(const char *name, uid_t *uid, Error *error);

/* Returns the user at the other end of a Unix socket, as the kernel reports it, or NO_USER. */
uid_t user_of_peer(int fd);

#endif
