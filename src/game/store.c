#include "game/store.h"

#include "base/i18n.h"
#include "base/rng.h"
#include "base/signals.h"
#include "base/source.h"
#include "game/save.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum { TAKEOVER_PATIENCE = 1000, HOST_NAME = 256, LOCK_ATTEMPTS = 4 };

static const char *const shelves[] = {"games", "finished"};
static const char extension[] = ".save";

static const char *save_path(Path *path, const Store *store, Shelf shelf, const char *id) {
    return path_format(path, "%s/%s/%s%s", store->folder.text, shelves[shelf], id, extension);
}

static const char *lock_path(Path *path, const SaveSlot *slot) {
    return path_format(path, "%s/%s/%s.lock", slot->store->folder.text, shelves[SHELF_UNFINISHED],
                       slot->id);
}

static int newest_first(const void *left, const void *right) {
    const SaveEntry *a = left;
    const SaveEntry *b = right;
    return a->modified != b->modified ? (a->modified < b->modified) - (a->modified > b->modified)
                                      : strcmp(a->id, b->id);
}

size_t store_list(const Store *store, Shelf shelf, SaveEntry **entries) {
    Path path;
    size_t count = 0;
    *entries = NULL;
    DIR *folder = store->folder.text[0] != '\0'
                      ? opendir(path_format(&path, "%s/%s", store->folder.text, shelves[shelf]))
                      : NULL;
    if (folder == NULL) {
        return 0;
    }
    for (const struct dirent *file; (file = readdir(folder)) != NULL;) {
        const char *dot = strrchr(file->d_name, '.');
        struct stat status;
        if (dot == NULL || strcmp(dot, extension) != 0 || dot - file->d_name >= SAVE_ID ||
            fstatat(dirfd(folder), file->d_name, &status, 0) != 0 || !S_ISREG(status.st_mode)) {
            continue;
        }
        *entries = reallocate(*entries, count + 1, sizeof **entries);
        SaveEntry *entry = &(*entries)[count++];
        string_copy(entry->id, (size_t)(dot - file->d_name) + 1, file->d_name);
        entry->modified = (int64_t)min64(status.st_mtim.tv_sec, INT64_C(1) << 33) * 1000000000 +
                          status.st_mtim.tv_nsec;
    }
    closedir(folder);
    if (count > 0) {
        qsort(*entries, count, sizeof **entries, newest_first);
    }
    return count;
}

bool store_read(const Store *store, Shelf shelf, const char *id, Session *session, Error *error) {
    Path path;
    Text text = {0};
    Error cause;
    const bool read =
        read_text_file(save_path(&path, store, shelf, id), SAVE_LIMIT, &text, error) &&
        (save_parse(text_string(&text), store->types, session, &cause) ||
         fail(error, "%s: %s", path.text, cause.text));
    text_free(&text);
    return read;
}

/* The lock file names its holder's host: in a shared home, a process id may be another host's. */
static void evict_holder(int fd, const char *host) {
    static const int signals[] = {SIGNAL_TAKEOVER, SIGKILL};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        char holder[HOST_NAME] = {0};
        struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
        if (pread(fd, holder, sizeof holder - 1, 0) < 0 || strcmp(holder, host) != 0 ||
            fcntl(fd, F_GETLK, &lock) != 0 || lock.l_type == F_UNLCK || lock.l_pid <= 0) {
            return;
        }
        kill(lock.l_pid, signals[i]);
        kill(lock.l_pid, SIGCONT);
        if (file_lock(fd, TAKEOVER_PATIENCE)) {
            return;
        }
    }
}

static bool is_still_named(int fd, const char *path) {
    struct stat held;
    struct stat named;
    return fstat(fd, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino;
}

static bool take_lock(SaveSlot *slot, Error *error) {
    Path path;
    char host[HOST_NAME] = {0};
    gethostname(host, sizeof host - 1);
    lock_path(&path, slot);
    /* A holder removes the file as it leaves, so the lock that we waited for may be stale. */
    for (int32_t attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
        const int fd =
            open(path.text, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR);
        if (fd < 0) {
            return fail(error, "%s: %s", path.text, strerror(errno));
        }
        if (!file_lock(fd, 0)) {
            evict_holder(fd, host);
        }
        if (file_lock(fd, 0) && is_still_named(fd, path.text)) {
            /* On a full disk the name is missing, which only rules out a takeover. */
            write_all(fd, host, strlen(host) + 1);
            slot->lock = fd;
            return true;
        }
        close(fd);
    }
    return fail(error, _("%s: the game is open on another host"), path.text);
}

bool slot_claim(SaveSlot *slot, const char *id, Error *error) {
    string_copy(slot->id, sizeof slot->id, id);
    return take_lock(slot, error);
}

static bool make_shelf(const Store *store, Shelf shelf, Error *error) {
    Path path;
    return make_folders(path_format(&path, "%s/%s", store->folder.text, shelves[shelf]), error);
}

bool slot_write(SaveSlot *slot, const Session *session, bool durable, Error *error) {
    const Store *store = slot->store;
    if (store->folder.text[0] == '\0') {
        return fail(error, _("there is no home folder"));
    }
    if (slot->id[0] == '\0') {
        snprintf(slot->id, sizeof slot->id, "%d-%012llx", date_today(),
                 (unsigned long long)(rng_entropy() >> 16));
    }
    if (!make_shelf(store, SHELF_UNFINISHED, error) ||
        (slot->lock < 0 && !take_lock(slot, error))) {
        return false;
    }
    const Shelf shelf = session_finished(session) ? SHELF_FINISHED : SHELF_UNFINISHED;
    Path path;
    Text text = {0};
    save_format(session, &text);
    const bool written =
        make_shelf(store, shelf, error) && file_replace(save_path(&path, store, shelf, slot->id),
                                                        text.data, text.length, durable, error);
    text_free(&text);
    if (written) {
        unlink(save_path(&path, store, shelf == SHELF_FINISHED ? SHELF_UNFINISHED : SHELF_FINISHED,
                         slot->id));
    }
    return written;
}

bool slot_delete(SaveSlot *slot, Error *error) {
    Path path;
    return unlink(save_path(&path, slot->store, SHELF_UNFINISHED, slot->id)) == 0 ||
           errno == ENOENT || fail(error, "%s: %s", path.text, strerror(errno));
}

void slot_release(SaveSlot *slot) {
    if (slot->lock >= 0) {
        Path path;
        unlink(lock_path(&path, slot));
        close(slot->lock);
        slot->lock = -1;
    }
}
