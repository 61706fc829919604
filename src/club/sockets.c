#include "club/sockets.h"

#include "base/i18n.h"
#include "base/rng.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { MOST_RINGS_TAKEN = 64 };

static const char referee_prefix[] = "tabuleiro.";
static const char doorbell_prefix[] = "tabuleiro-lobby.";

bool address_is_same(const Address *address, const Address *other) {
    return address->owner == other->owner &&
           strcmp(strrchr(address->path, '/'), strrchr(other->path, '/')) == 0;
}

/* Not TMPDIR, which may be a different folder for each user. */
const char *sockets_folder(void) {
    const char *folder = getenv("TABULEIRO_TABLES");
    return folder != NULL && folder[0] != '\0' ? folder : "/tmp";
}

/* Only a socket will do: a link could lead to any other socket on the host. */
static bool address_of(const char *path, Address *address) {
    struct stat status;
    if (strlen(path) >= SOCKET_PATH || lstat(path, &status) != 0 || !S_ISSOCK(status.st_mode)) {
        return false;
    }
    string_copy(address->path, SOCKET_PATH, path);
    address->owner = status.st_uid;
    return true;
}

static bool next_socket(DIR *files, const char *folder, const char *prefix, Address *address) {
    for (const struct dirent *file; files != NULL && (file = readdir(files)) != NULL;) {
        Path path;
        if (strncmp(file->d_name, prefix, strlen(prefix)) == 0 &&
            address_of(path_format(&path, "%s/%s", folder, file->d_name), address)) {
            return true;
        }
    }
    return false;
}

static int by_path(const void *left, const void *right) {
    return strcmp(((const Address *)left)->path, ((const Address *)right)->path);
}

size_t referees_list(uid_t owner, Address found[MOST_REFEREES]) {
    DIR *files = opendir(sockets_folder());
    size_t count = 0;
    while (count < MOST_REFEREES &&
           next_socket(files, sockets_folder(), referee_prefix, &found[count])) {
        count += owner == NO_USER || found[count].owner == owner;
    }
    if (files != NULL) {
        closedir(files);
    }
    qsort(found, count, sizeof *found, by_path);
    return count;
}

const char *referee_link_path(const char *folder, Path *path) {
    return path_format(path, "%s/referee.socket", folder);
}

bool referee_of_account(const char *folder, Address *address) {
    Path link;
    char target[SOCKET_PATH + 1] = {0};
    return readlink(referee_link_path(folder, &link), target, SOCKET_PATH) > 0 &&
           target[0] == '/' && address_of(target, address) && address->owner == geteuid();
}

typedef int Attach(int fd, const struct sockaddr *address, socklen_t size);

/* `attach` is connect() or bind(). -1 on failure, with errno set. */
static int open_socket(int type, const char *path, Attach *attach) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const int fd = socket(AF_UNIX, type, 0);
    if (fd < 0) {
        return -1;
    }
    string_copy(address.sun_path, sizeof address.sun_path, path);
    fd_prepare(fd);
    if (attach(fd, (const struct sockaddr *)&address, sizeof address) == 0) {
        return fd;
    }
    const int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

/* A refusal does not show that the socket is dead, since on the BSDs a full backlog gives one too.
 * So nobody removes it but the account's next referee. */
int referee_connect(const Address *address) {
    const int fd = open_socket(SOCK_STREAM, address->path, connect);
    if (fd >= 0 && user_of_peer(fd) != address->owner) {
        close(fd);
        return -1;
    }
    return fd;
}

/* The name ends at random, so that no other user can take it first. Everyone may connect, whatever
 * the umask: it is for the listener to decide whom to serve. */
static int publish(int type, const char *stem, Address *address) {
    Path path;
    path_format(&path, "%s%08x", stem, (uint32_t)rng_entropy());
    if (strlen(path.text) >= SOCKET_PATH) {
        errno = ENAMETOOLONG;
        return -1;
    }
    string_copy(address->path, SOCKET_PATH, path.text);
    address->owner = geteuid();
    const mode_t mask = umask(S_IXUSR | S_IXGRP | S_IXOTH);
    const int fd = open_socket(type, path.text, bind);
    umask(mask);
    return fd;
}

/* A doorbell that is too full to take a ring has been rung already. */
void doorbells_ring(const char *folder) {
    DIR *files = opendir(folder);
    for (Address bell; next_socket(files, folder, doorbell_prefix, &bell);) {
        const int fd = open_socket(SOCK_DGRAM, bell.path, connect);
        if (fd >= 0) {
            send(fd, "", 1, MSG_NOSIGNAL);
            close(fd);
        } else if (errno == ECONNREFUSED && bell.owner == geteuid()) {
            unlink(bell.path);
        }
    }
    if (files != NULL) {
        closedir(files);
    }
}

int referee_listen(const char *folder, Address *address, Error *error) {
    char user[USER_NAME];
    Path stem;
    user_name(geteuid(), user);
    path_format(&stem, "%s/%s%s.referee.", folder, referee_prefix, user);
    const int fd = publish(SOCK_STREAM, stem.text, address);
    if (fd < 0 || listen(fd, SOMAXCONN) != 0) {
        fail(error, "%s: %s", folder, error_words(errno));
        return -1;
    }
    return fd;
}

Doorbell doorbell_open(void) {
    Doorbell bell;
    Path stem;
    path_format(&stem, "%s/%s", sockets_folder(), doorbell_prefix);
    bell.fd = publish(SOCK_DGRAM, stem.text, &bell.address);
    return bell;
}

void doorbell_close(const Doorbell *bell) {
    if (bell->fd >= 0) {
        unlink(bell->address.path);
        close(bell->fd);
    }
}

bool doorbell_take(const Doorbell *bell) {
    char byte;
    int32_t rings = 0;
    while (bell->fd >= 0 && rings < MOST_RINGS_TAKEN && recv(bell->fd, &byte, 1, 0) >= 0) {
        rings++;
    }
    return rings > 0;
}
