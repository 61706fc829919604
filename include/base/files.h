/* Paths, private folders, atomic writes and file locks. Every error names the file. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "base/clock.h"

#include <sys/stat.h>

enum { PATH_SIZE = 4096 };

typedef struct {
    char text[PATH_SIZE];
} Path;

/* Formats a path and returns its text. A path that is too long becomes "", which every system call
 * refuses. */
const char *path_format(Path *path, const char *format, ...) PRINTF_LIKE(2, 3);

/* Copies `name` to `path`, with a leading `~/` expanded to the home folder. Returns the text. */
const char *path_expand_home(Path *path, const char *name);

/* Finds the program's folder under an XDG `variable`, or else under `fallback` in the home folder.
 * Returns false if there is no home folder. */
bool xdg_folder(Path *path, const char *variable, const char *fallback);

/* Creates a folder and any missing parents, with access for this user alone. */
bool make_folders(const char *path, Error *error);

/* Deletes a folder and all that it holds, without following symbolic links. It may be missing. */
bool remove_folder(const char *path, Error *error);

/* Returns a file's modification time in nanoseconds since 1970. */
int64_t file_modified(const struct stat *status);

/* Writes all the bytes, retrying short writes. Returns false with errno set. */
bool write_all(int fd, const char *bytes, size_t count);

/* Syncs the folder that holds `path`, so that creating, renaming or deleting the file survives a
 * crash. Failure is ignored, because some file systems cannot sync a folder. */
void sync_parent_folder(const char *path);

/* An atomic replacement of a file. The new contents go to a hidden temporary file in the same
 * folder, which is then renamed, so a reader or a crash finds the old contents or the new and never
 * a mixture. A symbolic link stays a link, the file keeps its permissions, and a new file is
 * private.
 *
 * The temporary file is also a lock. No other process can replace the file during a replacement, so
 * the file may be read, changed and written back without losing anyone's change. */
typedef struct {
    int fd; /* the temporary file, open for reading and writing */
    Path target;
    Path temporary;
} Replacement;

/* A timeout that is long enough to replace a small file on a slow disk. */
enum { REPLACEMENT_TIMEOUT = 3 * SECOND };

/* Starts a replacement, waiting up to `timeout` for any other process that is replacing the file.
 * After success, the caller must commit, finish or abandon the replacement. */
bool replacement_begin(Replacement *replacement, const char *path, Millis timeout, Error *error);

/* Syncs the temporary file and renames it over the target. A failure leaves the old file. */
bool replacement_commit(Replacement *replacement, Error *error);

/* Appends `bytes` to the temporary file, and commits the replacement. */
bool replacement_finish(Replacement *replacement, const char *bytes, size_t count, Error *error);
void replacement_abandon(Replacement *replacement);

/* Replaces a file in one call, for contents that do not depend on the old ones. */
bool file_replace(const char *path, const char *bytes, size_t count, Error *error);

/* Writes a new file, and fails if it already exists. A failure leaves no partial file. */
bool file_create(const char *path, const char *bytes, size_t count, Error *error);

/* Takes a write lock on a whole file, trying for up to `timeout`. The lock lasts until this process
 * closes the file or dies. On a file system without locks, the call succeeds. */
bool file_lock(int fd, Millis timeout);

/* Returns whether `path` still names the open file, which is false once that is removed or
 * replaced. */
bool fd_matches_path(int fd, const char *path);

/* Opens /dev/null on each standard descriptor that is closed, so that the next file opened does not
 * take its number. Such input is then empty, and such output fails. */
void fd_reserve_standard(void);

/* Closes the descriptors from `first` on, in a process that must not hold its parent's. */
void fd_close_from(int first);

/* Opens `path` for appending as the descriptor `fd`. A new file is private. */
bool fd_redirect(int fd, const char *path);

/* Makes a descriptor non-blocking and close-on-exec. */
void fd_set_nonblocking(int fd);

#endif
