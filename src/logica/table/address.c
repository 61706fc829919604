#define _GNU_SOURCE /* NOLINT: glibc hides struct ucred without it */
#include "logica/table/address.h"

#include "base/i18n.h"
#include "base/rng.h"
#include "base/text.h"
#include "base/utf8.h"

#include <dirent.h>
#include <errno.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum { BACKLOG = 128 };

/* The next would be (uid_t)-1, which means nobody. */
#define LARGEST_UID (UINT32_MAX - 1)

static const char prefix[] = "tabuleiro.";

/* Not TMPDIR, which may be a different folder for each user. */
static const char *tables_folder(void) {
    const char *folder = getenv("TABULEIRO_TABLES");
    return folder != NULL && folder[0] != '\0' ? folder : "/tmp";
}

bool table_name_valid(const char *name, Error *error) {
    const size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    if (length == 0 || length >= TABLE_NAME || name[length] != '\0') {
        return fail(error, _("'%s' cannot name a table; give up to 24 letters, digits, - or _"),
                    excerpt(name).text);
    }
    return true;
}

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

static int open_socket(const char *path, struct sockaddr_un *address) {
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    if (strlen(path) >= sizeof address->sun_path) {
        errno = ENAMETOOLONG;
        return -1;
    }
    string_copy(address->sun_path, sizeof address->sun_path, path);
    const int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    if (fd >= 0) {
        fd_prepare(fd);
    }
    return fd;
}

int table_connect(const TableAddress *address) {
    Path path;
    struct stat status;
    struct sockaddr_un name;
    char owner[USER_NAME];
    uid_t peer;
    /* A link could lead to any other socket on the host. */
    if (lstat(path_format(&path, "%s/%s", tables_folder(), address->file), &status) != 0 ||
        !S_ISSOCK(status.st_mode)) {
        return -1;
    }
    user_name(status.st_uid, owner);
    if (strcmp(owner, address->user) != 0) {
        return -1;
    }
    const int fd = open_socket(path.text, &name);
    if (fd < 0) {
        return -1;
    }
    if (connect(fd, (const struct sockaddr *)&name, sizeof name) != 0) {
        /* Nobody listens, so it was left behind by a host that died. */
        if (errno == ECONNREFUSED && status.st_uid == geteuid()) {
            unlink(path.text);
        }
    } else if (peer_user(fd, &peer) && peer == status.st_uid) {
        return fd;
    }
    close(fd);
    return -1;
}

/* Ends `text` at its last dot. Returns what followed, or NULL if it has none. */
static const char *cut_last_part(char *text) {
    char *dot = strrchr(text, '.');
    if (dot == NULL) {
        return NULL;
    }
    *dot = '\0';
    return dot + 1;
}

/* From the right, since a user's name may hold dots. */
static bool parse_file_name(const char *file, TableAddress *address) {
    char parts[sizeof address->file];
    if (strncmp(file, prefix, sizeof prefix - 1) != 0 || strlen(file) >= sizeof parts) {
        return false;
    }
    string_copy(parts, sizeof parts, file + sizeof prefix - 1);
    const char *suffix = cut_last_part(parts);
    const char *name = cut_last_part(parts);
    if (suffix == NULL || name == NULL) {
        return false;
    }
    string_copy(address->file, sizeof address->file, file);
    string_copy(address->user, sizeof address->user, parts);
    string_copy(address->name, sizeof address->name, name);
    return table_name_valid(name, NULL);
}

static bool is_wanted(const TableAddress *address, const char *wanted) {
    char full[USER_NAME + TABLE_NAME];
    snprintf(full, sizeof full, "%s/%s", address->user, address->name);
    return wanted == NULL || strcmp(wanted, full) == 0 || strcmp(wanted, address->name) == 0;
}

static bool is_open(const TableAddress *address) {
    const int fd = table_connect(address);
    if (fd < 0) {
        return false;
    }
    close(fd);
    return true;
}

static int by_file_name(const void *left, const void *right) {
    return strcmp(((const TableAddress *)left)->file, ((const TableAddress *)right)->file);
}

size_t tables_find(const char *wanted, TableAddress found[TABLES_MAX]) {
    size_t count = 0;
    DIR *folder = opendir(tables_folder());
    if (folder == NULL) {
        return 0;
    }
    for (const struct dirent *file; count < TABLES_MAX && (file = readdir(folder)) != NULL;) {
        TableAddress *address = &found[count];
        if (parse_file_name(file->d_name, address) && is_wanted(address, wanted) &&
            is_open(address)) {
            count++;
        }
    }
    closedir(folder);
    qsort(found, count, sizeof *found, by_file_name);
    return count;
}

/* Any user may connect, whatever the host's umask: the referee decides who gets a seat. */
static bool bind_for_everyone(int fd, const struct sockaddr_un *address) {
    const mode_t mask = umask(S_IXUSR | S_IXGRP | S_IXOTH);
    const bool bound = bind(fd, (const struct sockaddr *)address, sizeof *address) == 0;
    umask(mask);
    return bound;
}

int table_listen(const char *name, Path *path, Error *error) {
    char user[USER_NAME];
    const uint32_t suffix = (uint32_t)rng_entropy();
    user_name(geteuid(), user);
    path_format(path, "%s/%s%s.%s.%08x", tables_folder(), prefix, user, name, suffix);
    /* It gets its public name only once it listens, or it could be taken for dead and removed. */
    Path draft;
    path_format(&draft, "%s/tabuleiro-%s.%s.%08x", tables_folder(), user, name, suffix);

    struct sockaddr_un address;
    const int fd = open_socket(draft.text, &address);
    const bool bound = fd >= 0 && bind_for_everyone(fd, &address);
    if (bound && listen(fd, BACKLOG) == 0 && rename(draft.text, path->text) == 0) {
        return fd;
    }
    fail(error, "%s: %s", path->text, error_words(errno));
    if (bound) {
        unlink(draft.text);
    }
    if (fd >= 0) {
        close(fd);
    }
    return -1;
}
