/* User accounts, from the password database and from a socket's credentials. */
#define _GNU_SOURCE /* NOLINT: glibc hides struct ucred without it */
#include "base/users.h"

#include "base/i18n.h"
#include "base/text.h"
#include "base/unicode.h"

#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

void user_name(uid_t uid, char out[USER_NAME_SIZE]) {
    const struct passwd *user = getpwuid(uid);
    if (user != NULL && strlen(user->pw_name) < USER_NAME_SIZE &&
        strpbrk(user->pw_name, "/ ") == NULL) {
        string_copy(out, USER_NAME_SIZE, user->pw_name);
    } else {
        snprintf(out, USER_NAME_SIZE, "%lu", (unsigned long)uid);
    }
}

bool user_find(const char *name, uid_t *uid, Error *error) {
    const struct passwd *user = getpwnam(name);
    int64_t number = user != NULL ? user->pw_uid : 0;
    if (user == NULL && !parse_int64(name, 0, NO_USER - 1, &number)) {
        return fail(error, _("there is no user '%s' on this host"), excerpt(name).text);
    }
    *uid = (uid_t)number;
    return true;
}

uid_t user_of_peer(int fd) {
#ifdef __linux__
    struct ucred peer = {0};
    socklen_t size = sizeof peer;
    return getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 ? peer.uid : NO_USER;
#else
    uid_t user;
    gid_t group;
    return getpeereid(fd, &user, &group) == 0 ? user : NO_USER;
#endif
}
