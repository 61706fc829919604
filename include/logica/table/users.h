/* The users of this host. Who is at the other end of a socket comes from the kernel, never from a
 * name that they give. */
#ifndef LOGICA_TABLE_USERS_H
#define LOGICA_TABLE_USERS_H

#include "game/meeting.h"

#include <sys/types.h>

enum { USER_NAME = MEETING_NAME };

#define NO_USER ((uid_t)-1)

/* Who someone is beyond their login. {0} for all but a kiosk's visitors. */
typedef struct {
    char name[USER_NAME];
    int64_t member;
} Identity;

static inline bool identity_is_visitor(const Identity *identity) {
    return identity->name[0] != '\0';
}

/* A user's login name, or number if it has none. */
void user_name(uid_t uid, char out[USER_NAME]);
bool user_find(const char *name, uid_t *uid, Error *error);
bool peer_user(int fd, uid_t *uid);

/* Whether `viewer` is a visitor, and `login` is their kiosk's. */
bool identity_vouches_for(const Identity *viewer, const char *login);

/* What `viewer` calls someone who is logged in as `login` and goes by `claimed`. Only visitors of
 * one kiosk take each other's word. To them, any other login is ~LOGIN, which no visitor can be. */
void name_as_seen_by(const Identity *viewer, const char *login, const char *claimed,
                     char out[USER_NAME]);

/* A user as a number, in which -1 stands for nobody. `word` may be NULL. */
int64_t user_written(uid_t user);
bool user_parse(const char *word, uid_t *user);

#endif
