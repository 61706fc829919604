/* Private folders, atomic writes and locks. Errors name the file. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "base/common.h"

#include <sys/stat.h>

enum { PATH_SIZE = 4096 };

typedef struct {
    char text[PATH_SIZE];
} Path;

/* A path that does not fit becomes "", which no call accepts. */
const char *path_format(Path *path, const char *format, ...) PRINTF_LIKE(2, 3);

/* A name that a player typed, in which `~/` stands for the home. */
const char *path_from_typed(Path *path, const char *name);

/* Our folder under an XDG variable, or under `fallback` in the home. False with no home. */
bool xdg_folder(Path *path, const char *variable, const char *fallback);

/* Creates what is missing, for this user alone. */
bool make_folders(const char *path, Error *error);

/* In nanoseconds since 1970. */
int64_t file_modified(const struct stat *status);

bool write_all(int fd, const char *bytes, size_t count);

/* Waits until the disk has the name `path`, which lives in its folder and not in the file. Some
 * file systems cannot be asked, so there is no failure. */
void sync_name(const char *path);

/* The one way to replace a file. The new contents go to a hidden draft beside it, which then takes
 * its name, so a reader or a crash finds the old contents or the new and never a mixture. A
 * symbolic link stays one, the file keeps its permissions, and a new file is private.
 *
 * The draft is also a lock. Between the beginning and the end no other process can replace the
 * file, so it may be read, changed and written back without losing anyone's change. */
typedef struct {
    int fd; /* of the draft, to write and read */
    Path target;
    Path draft;
} Replacement;

/* Waits up to `timeout` milliseconds for another process that is replacing the file. After
 * success, exactly one of the three functions below must end the replacement. */
bool replacement_begin(Replacement *replacement, const char *path, int64_t timeout, Error *error);

/* Waits for the disk, and puts the draft in the file's place. A failure leaves the old file. */
bool replacement_commit(Replacement *replacement, Error *error);

/* Adds `bytes` to the draft, and commits it. */
bool replacement_finish(Replacement *replacement, const char *bytes, size_t count, Error *error);
void replacement_abandon(Replacement *replacement);

/* A timeout that is long enough for a small file on a slow disk. */
enum { REPLACEMENT_TIMEOUT = 3000 };

/* A whole replacement, for contents that do not depend on the old ones. */
bool file_replace(const char *path, const char *bytes, size_t count, Error *error);

/* Never over a file that is already there. A failure leaves nothing behind. */
bool file_create(const char *path, const char *bytes, size_t count, Error *error);

/* Takes the lock on a whole file, trying for `patience` milliseconds. It lasts until this process
 * closes the file or dies. Where the file system has no locks, this succeeds. */
bool file_lock(int fd, int64_t patience);

/* False once the file that is open as `fd` has been removed or replaced. */
bool file_is_named(int fd, const char *path);

/* Fills the place of a standard descriptor that was closed, which the next file opened would take.
 * Input is then empty, and output fails. */
void fd_reserve_standard(void);

/* Sets close-on-exec and non-blocking mode. */
void fd_prepare(int fd);

#endif
