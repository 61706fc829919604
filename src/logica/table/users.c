#define _GNU_SOURCE /* NOLINT: glibc hides struct ucred without it */
#include "logica/table/users.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { NOBODY = -1 };

/* The next would be NO_USER. */
#define LARGEST_UID (UINT32_MAX - 1)

void user_name(uid_t uid, char out[USER_NAME]) {
    const struct passwd *user = getpwuid(uid);
    if (user != NULL && strlen(user->pw_name) < USER_NAME && strpbrk(user->pw_name, "/ ") == NULL) {
        string_copy(out, USER_NAME, user->pw_name);
    } else {
        snprintf(out, USER_NAME, "%lu", (unsigned long)uid);
    }
}

bool user_find(const char *name, uid_t *uid, Error *error) {
    const struct passwd *user = getpwnam(name);
    if (user != NULL) {
        *uid = user->pw_uid;
        return true;
    }
    int64_t number;
    if (!parse_int64(name, 0, LARGEST_UID, &number)) {
        return fail(error, _("there is no user '%s' on this host"), excerpt(name).text);
    }
    *uid = (uid_t)number;
    return true;
}

bool peer_user(int fd, uid_t *uid) {
#ifdef __linux__
    struct ucred peer = {0};
    socklen_t size = sizeof peer;
    const bool known = getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0;
    *uid = peer.uid;
    return known;
#else
    gid_t group;
    return getpeereid(fd, uid, &group) == 0;
#endif
}

bool identity_vouches_for(const Identity *viewer, const char *login) {
    char own_login[USER_NAME];
    if (!identity_is_visitor(viewer)) {
        return false;
    }
    user_name(geteuid(), own_login);
    return strcmp(login, own_login) == 0;
}

void name_as_seen_by(const Identity *viewer, const char *login, const char *claimed,
                     char out[USER_NAME]) {
    if (!identity_is_visitor(viewer)) {
        utf8_clean(out, USER_NAME, login);
    } else if (identity_vouches_for(viewer, login) && claimed[0] != '\0') {
        utf8_clean(out, USER_NAME, claimed);
    } else {
        out[0] = '~';
        utf8_clean(out + 1, USER_NAME - 1, login);
    }
}

int64_t user_written(uid_t user) {
    return user == NO_USER ? NOBODY : (int64_t)user;
}

bool user_parse(const char *word, uid_t *user) {
    int64_t number;
    if (!parse_int64(word, NOBODY, UINT32_MAX, &number)) {
        return false;
    }
    *user = number == NOBODY ? NO_USER : (uid_t)number;
    return true;
}
