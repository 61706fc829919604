/* Paths, folders, atomic replacement of files, and locks. */
#include "base/files.h"

#include "base/i18n.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

/* A time in the year 2242. Much later times would overflow when counted in nanoseconds. */
#define MAX_SECONDS (INT64_C(1) << 33)

int64_t file_modified(const struct stat *status) {
    return min64(status->st_mtim.tv_sec, MAX_SECONDS) * NANOSECONDS_PER_SECOND +
           status->st_mtim.tv_nsec;
}

const char *path_format(Path *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    if (length < 0 || length >= PATH_SIZE) {
        path->text[0] = '\0';
    }
    return path->text;
}

const char *path_expand_home(Path *path, const char *name) {
    const char *home = getenv("HOME");
    if (home != NULL && strncmp(name, "~/", 2) == 0) {
        return path_format(path, "%s%s", home, name + 1);
    }
    return path_format(path, "%s", name);
}

bool xdg_folder(Path *path, const char *variable, const char *fallback) {
    const char *base = getenv(variable);
    const char *home = getenv("HOME");
    struct stat status;
    path->text[0] = '\0';
    if (base != NULL && base[0] == '/') {
        path_format(path, "%s/tabuleiro", base);
    } else if (home != NULL && stat(home, &status) == 0) {
        path_format(path, "%s/%s/tabuleiro", home, fallback);
    }
    return path->text[0] != '\0';
}

void sync_parent_folder(const char *path) {
    Path copy;
    path_format(&copy, "%s", path);
    const int fd = open(dirname(copy.text), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
}

bool make_folders(const char *path, Error *error) {
    Path prefix;
    const size_t length = strlen(path_format(&prefix, "%s/", path));
    struct stat status;
    if (stat(path, &status) == 0) {
        return true;
    }
    for (size_t i = 1; i < length; i++) {
        if (prefix.text[i] != '/') {
            continue;
        }
        prefix.text[i] = '\0';
        if (stat(prefix.text, &status) != 0) {
            if (mkdir(prefix.text, S_IRWXU) != 0 && errno != EEXIST) {
                return fail(error, "%s: %s", prefix.text, error_string(errno));
            }
            sync_parent_folder(prefix.text);
        }
        prefix.text[i] = '/';
    }
    return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

bool remove_folder(const char *path, Error *error) {
    enum { OPEN_FOLDERS = 8 };
    return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT ||
           fail(error, "%s: %s", path, error_string(errno));
}

bool write_all(int fd, const char *bytes, size_t count) {
    while (count > 0) {
        const ssize_t written = write(fd, bytes, count);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        if (written > 0) {
            bytes += written;
            count -= (size_t)written;
        }
    }
    return true;
}

/* A file's temporary name is always the same, so the next writer removes what a killed one left. */
static void name_temporary(Replacement *replacement) {
    const char *target = replacement->target.text;
    const char *slash = strrchr(target, '/');
    const char *name = slash != NULL ? slash + 1 : target;
    path_format(&replacement->temporary, "%.*s.tabuleiro-draft-%016" PRIx64, (int)(name - target),
                target, string_hash(name));
}

/* Returns the descriptor of a new, locked file, or -1 with errno set. An existing temporary file is
 * never written to. This function waits for its lock, and removes it if its writer died. */
static int create_temporary(const char *temporary, Millis deadline) {
    for (;;) {
        int fd = open(temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
        const bool created = fd >= 0;
        if (!created && errno != EEXIST) {
            return -1;
        }
        if (!created && (fd = open(temporary, O_RDWR | O_CLOEXEC | O_NOFOLLOW)) < 0) {
            if (errno != ENOENT) {
                return -1;
            }
            continue;
        }
        int cause = file_lock(fd, deadline - clock_now()) ? 0 : EBUSY;
        if (cause == 0 && fd_matches_path(fd, temporary)) {
            if (created) {
                return fd;
            }
            cause = unlink(temporary) == 0 ? 0 : errno;
        }
        close(fd);
        if (cause != 0) {
            errno = cause;
            return -1;
        }
    }
}

/* Resolves symbolic links. realpath() would fail for a link to a file that does not exist yet. */
static const char *follow_links(const char *path, Path *target) {
    enum { MAX_LINKS = 40 };
    char link[PATH_SIZE];
    ssize_t length;
    path_format(target, "%s", path);
    for (int32_t links = 0;
         links < MAX_LINKS && (length = readlink(target->text, link, sizeof link)) > 0; links++) {
        const Path from = *target;
        const char *slash = strrchr(from.text, '/');
        const int folder = link[0] != '/' && slash != NULL ? (int)(slash + 1 - from.text) : 0;
        path_format(target, "%.*s%.*s", folder, from.text, (int)length, link);
    }
    return target->text;
}

bool replacement_begin(Replacement *replacement, const char *path, Millis timeout, Error *error) {
    const char *target = follow_links(path, &replacement->target);
    name_temporary(replacement);
    if (access(target, W_OK) != 0 && errno == EACCES && access(target, F_OK) == 0) {
        return fail(error, _("%s is read-only"), path);
    }
    replacement->fd = create_temporary(replacement->temporary.text, clock_now() + timeout);
    return replacement->fd >= 0 || fail(error, "%s: %s", path, error_string(errno));
}

void replacement_abandon(Replacement *replacement) {
    unlink(replacement->temporary.text);
    close(replacement->fd);
}

static bool abandon_with_errno(Replacement *replacement, Error *error) {
    fail(error, "%s: %s", replacement->target.text, error_string(errno));
    replacement_abandon(replacement);
    return false;
}

/* If the temporary file cannot be given the old file's group, it gets no group permissions. */
static void copy_permissions(const Replacement *replacement) {
    struct stat old;
    if (stat(replacement->target.text, &old) == 0) {
        const bool same_group = fchown(replacement->fd, (uid_t)-1, old.st_gid) == 0;
        fchmod(replacement->fd, old.st_mode & (S_IRWXU | (same_group ? S_IRWXG : 0) | S_IRWXO));
    }
}

bool replacement_commit(Replacement *replacement, Error *error) {
    copy_permissions(replacement);
    if (fsync(replacement->fd) != 0) {
        return abandon_with_errno(replacement, error);
    }
    /* On a file system without locks, another writer may have taken over the temporary name. */
    if (!fd_matches_path(replacement->fd, replacement->temporary.text)) {
        close(replacement->fd);
        return fail(error, "%s: %s", replacement->target.text, error_string(EBUSY));
    }
    if (rename(replacement->temporary.text, replacement->target.text) != 0) {
        return abandon_with_errno(replacement, error);
    }
    close(replacement->fd);
    sync_parent_folder(replacement->target.text);
    return true;
}

bool replacement_finish(Replacement *replacement, const char *bytes, size_t count, Error *error) {
    return write_all(replacement->fd, bytes, count) ? replacement_commit(replacement, error)
                                                    : abandon_with_errno(replacement, error);
}

bool file_replace(const char *path, const char *bytes, size_t count, Error *error) {
    Replacement replacement;
    return replacement_begin(&replacement, path, REPLACEMENT_TIMEOUT, error) &&
           replacement_finish(&replacement, bytes, count, error);
}

bool file_create(const char *path, const char *bytes, size_t count, Error *error) {
    const int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0) {
        return fail(error, "%s: %s", path, error_string(errno));
    }
    int cause = write_all(fd, bytes, count) ? 0 : errno;
    if (close(fd) != 0 && cause == 0) {
        cause = errno;
    }
    if (cause != 0) {
        unlink(path);
        return fail(error, "%s: %s", path, error_string(cause));
    }
    return true;
}

bool file_lock(int fd, Millis timeout) {
    const Millis deadline = clock_now() + timeout;
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    while (fcntl(fd, F_SETLK, &lock) != 0 && errno != ENOLCK) {
        if (clock_now() >= deadline) {
            return false;
        }
        clock_sleep(2);
    }
    return true;
}

bool fd_matches_path(int fd, const char *path) {
    struct stat opened;
    struct stat named;
    return fstat(fd, &opened) == 0 && stat(path, &named) == 0 && opened.st_ino == named.st_ino;
}

void fd_reserve_standard(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        if (fcntl(fd, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY); /* open() returns the lowest free number */
        }
    }
}

void fd_close_from(int first) {
    enum { MAX_INHERITED = 1024 };
    for (int fd = first; fd < MAX_INHERITED; fd++) {
        close(fd);
    }
}

bool fd_redirect(int fd, const char *path) {
    const int file = open(path, O_RDWR | O_APPEND | O_CREAT, S_IRUSR | S_IWUSR);
    return file >= 0 && dup2(file, fd) == fd && close(file) == 0;
}

void fd_set_nonblocking(int fd) {
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) | O_NONBLOCK);
}
