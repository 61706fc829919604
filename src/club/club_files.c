/* A club's locks and its log. */
#include "club/club_files.h"

#include "base/i18n.h"
#include "base/unicode.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { MAX_LOG_SIZE = 1 << 20 };

int club_lock(const char *folder, const char *name, Millis timeout, Error *error) {
    Path path;
    const int lock = open(path_format(&path, "%s/%s", folder, name), O_RDWR | O_CREAT | O_CLOEXEC,
                          S_IRUSR | S_IWUSR);
    if (lock < 0) {
        fail(error, "%s: %s", path.text, error_string(errno));
        return LOCK_FAILED;
    }
    if (!file_lock(lock, timeout)) {
        close(lock);
        return LOCK_IS_HELD;
    }
    return lock;
}

static const char *log_path(const char *folder, Path *path) {
    return path_format(path, "%s/referee.log", folder);
}

void club_log_stderr(const char *folder) {
    Path path;
    if (!fd_redirect(STDERR_FILENO, log_path(folder, &path))) {
        fd_redirect(STDERR_FILENO, "/dev/null");
    }
}

void club_log(const char *folder, const char *format, ...) {
    Path path;
    Path older;
    struct stat status;
    char timestamp[TIMESTAMP_SIZE];
    Error clean;
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    utf8_sanitize(clean.text, sizeof clean.text, text_string(&line));
    text_free(&line);
    log_path(folder, &path);
    if (stat(path.text, &status) == 0 && status.st_size > MAX_LOG_SIZE) {
        rename(path.text, path_format(&older, "%s.old", path.text));
    }
    const int fd = open(path.text, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (fd >= 0) {
        dprintf(fd, "%s %s\n",
                timestamp_format(clock_wall() * NANOSECONDS_PER_MILLISECOND, timestamp),
                clean.text);
        close(fd);
    }
}
