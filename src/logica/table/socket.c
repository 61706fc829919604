#include "socket.h"

#include "base/rng.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

/* Every open lobby comes at once when a table opens. */
enum { BACKLOG = 512 };

static const char *chosen_folder(void) {
    const char *folder = getenv("TABULEIRO_TABLES");
    return folder != NULL && folder[0] != '\0' ? folder : NULL;
}

/* Not TMPDIR, which may be a different folder for each user. */
const char *tables_folder(void) {
    const char *folder = chosen_folder();
    return folder != NULL ? folder : "/tmp";
}

const char *notes_folder(void) {
    static const char lasting[] = "/var/tmp";
    return chosen_folder() == NULL && access(lasting, W_OK) == 0 ? lasting : tables_folder();
}

void folder_visit(const char *folder, const char *prefix, FileVisit *visit, void *context) {
    DIR *files = opendir(folder);
    if (files == NULL) {
        return;
    }
    for (const struct dirent *file; (file = readdir(files)) != NULL;) {
        if (strncmp(file->d_name, prefix, strlen(prefix)) == 0) {
            visit(file->d_name, context);
        }
    }
    closedir(files);
}

static int open_socket(int type, const char *path, struct sockaddr_un *address) {
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    if (strlen(path) >= sizeof address->sun_path) {
        errno = ENAMETOOLONG;
        return -1;
    }
    string_copy(address->sun_path, sizeof address->sun_path, path);
    const int fd = socket(AF_UNIX, type, 0);
    if (fd >= 0) {
        fd_prepare(fd);
    }
    return fd;
}

/* Whatever the umask: it is for the listener to decide whom to serve. */
static bool bind_for_everyone(int fd, const struct sockaddr_un *address) {
    const mode_t mask = umask(S_IXUSR | S_IXGRP | S_IXOTH);
    const bool bound = bind(fd, (const struct sockaddr *)address, sizeof *address) == 0;
    umask(mask);
    return bound;
}

/* It gets its public name only once it listens, or it could be taken for dead and removed. */
int socket_publish(int type, const char *path) {
    struct sockaddr_un address;
    if (strlen(path) >= sizeof address.sun_path) {
        errno = ENAMETOOLONG;
        return -1;
    }
    Path draft;
    path_format(&draft, "%s/tabuleiro-new.%08x", tables_folder(), (uint32_t)rng_entropy());
    const int fd = open_socket(type, draft.text, &address);
    if (fd < 0) {
        return -1;
    }
    const bool bound = bind_for_everyone(fd, &address);
    if (bound && (type != SOCK_STREAM || listen(fd, BACKLOG) == 0) &&
        rename(draft.text, path) == 0) {
        return fd;
    }
    const int cause = errno;
    if (bound) {
        unlink(draft.text);
    }
    close(fd);
    errno = cause;
    return -1;
}

int socket_reach(int type, const char *file, uid_t *owner) {
    Path path;
    struct stat status;
    struct sockaddr_un address;
    /* A link could lead to any other socket on the host. */
    if (lstat(path_format(&path, "%s/%s", tables_folder(), file), &status) != 0 ||
        !S_ISSOCK(status.st_mode)) {
        return -1;
    }
    *owner = status.st_uid;
    const int fd = open_socket(type, path.text, &address);
    if (fd < 0 || connect(fd, (const struct sockaddr *)&address, sizeof address) == 0) {
        return fd;
    }
    if (errno == ECONNREFUSED && status.st_uid == geteuid()) {
        unlink(path.text);
    }
    close(fd);
    return -1;
}
