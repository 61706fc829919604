#include "game/store.h"

#include "base/i18n.h"
#include "base/rng.h"
#include "base/signals.h"
#include "base/source.h"
#include "game/save.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PROMPT_LEAVING = 100, TAKEOVER_PATIENCE = 1000, HOST_NAME = 256, LOCK_ATTEMPTS = 4 };

/* A new id ends in 48 random bits, as twelve hex digits. */
enum { ID_RANDOM_BITS = 48 };

static const char *const shelves[] = {[SHELF_UNFINISHED] = "games", [SHELF_FINISHED] = "finished"};
static const char extension[] = ".save";

static const char *shelf_path(Path *path, const Store *store, Shelf shelf) {
    return path_format(path, "%s/%s", store->folder.text, shelves[shelf]);
}

static const char *save_path(Path *path, const Store *store, Shelf shelf, const char *id) {
    return path_format(path, "%s/%s/%s%s", store->folder.text, shelves[shelf], id, extension);
}

static const char *lock_path(Path *path, const SaveSlot *slot) {
    return path_format(path, "%s/%s/%s.lock", slot->store->folder.text, shelves[SHELF_UNFINISHED],
                       slot->id);
}

static EntrySet saves_of(const Store *store) {
    return (EntrySet){
        store->folder.text, {shelves[SHELF_UNFINISHED], shelves[SHELF_FINISHED]}, extension};
}

size_t store_list(const Store *store, Shelf shelf, SaveEntry **entries) {
    const EntrySet saves = saves_of(store);
    *entries = NULL;
    return store_has_home(store) ? entry_set_list(&saves, shelves[shelf], entries) : 0;
}

bool store_has(const Store *store, Shelf shelf, const char *id) {
    Path path;
    return access(save_path(&path, store, shelf, id), F_OK) == 0;
}

bool store_read(const Store *store, Shelf shelf, const char *id, Session *session, Error *error) {
    Path path;
    Text text = {0};
    if (!read_text_file(save_path(&path, store, shelf, id), SAVE_LIMIT, &text, error)) {
        text_free(&text);
        return false;
    }
    Error cause;
    const bool parsed = save_parse(text_string(&text), store->types, session, &cause);
    text_free(&text);
    if (!parsed) {
        return fail(error, "%s: %s", path.text, cause.text);
    }
    return true;
}

void store_visit(const Store *store, Shelf shelf, size_t most, SaveVisit *visit, void *context) {
    SaveEntry *entries;
    const size_t count = store_list(store, shelf, &entries);
    bool goes_on = true;
    for (size_t i = 0; i < count && i < most && goes_on; i++) {
        Session session;
        if (store_read(store, shelf, entries[i].id, &session, NULL)) {
            goes_on = visit(&session, &entries[i], context);
            session_free(&session);
        }
    }
    free(entries);
}

/* Returns whether the lock had a holder on this host to signal. The lock file names its holder's
 * host: in a shared home, a process id may be another host's. */
static bool signal_holder(int fd, const char *host, int signal_number) {
    char holder_host[HOST_NAME] = {0};
    if (pread(fd, holder_host, sizeof holder_host - 1, 0) < 0 || strcmp(holder_host, host) != 0) {
        return false;
    }
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(fd, F_GETLK, &lock) != 0 || lock.l_type == F_UNLCK || lock.l_pid <= 0) {
        return false;
    }
    kill(lock.l_pid, signal_number);
    return true;
}

/* Asks the holder to save and leave, and kills one that does not. */
static void evict_holder(int fd, const char *host) {
    if (!signal_holder(fd, host, SIGNAL_TAKEOVER) || file_lock(fd, PROMPT_LEAVING)) {
        return;
    }
    /* It may have been stopped by Ctrl-Z. */
    if (!signal_holder(fd, host, SIGCONT) || file_lock(fd, TAKEOVER_PATIENCE)) {
        return;
    }
    if (signal_holder(fd, host, SIGKILL)) {
        file_lock(fd, TAKEOVER_PATIENCE);
    }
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
            return fail(error, "%s: %s", path.text, error_words(errno));
        }
        if (!file_lock(fd, 0)) {
            evict_holder(fd, host);
        }
        if (file_lock(fd, 0) && file_is_named(fd, path.text)) {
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
    return make_folders(shelf_path(&path, store, shelf), error);
}

static bool has_room(const Store *store, Shelf shelf, Error *error) {
    const int32_t cap = shelf == SHELF_FINISHED ? store->caps.finished : store->caps.unfinished;
    SaveEntry *entries = NULL;
    const bool is_full = cap > 0 && store_list(store, shelf, &entries) >= (size_t)cap;
    free(entries);
    if (is_full && shelf == SHELF_FINISHED) {
        return fail(error, _("at most %d finished games are kept"), cap);
    }
    return !is_full ||
           fail(error, _("at most %d unfinished games are kept; finish or delete one"), cap);
}

static bool write_within_caps(const SaveSlot *slot, Shelf shelf, const Text *text, Error *error) {
    const StoreCaps *caps = &slot->store->caps;
    const EntrySet saves = saves_of(slot->store);
    Path path;
    const bool is_new = !store_has(slot->store, shelf, slot->id);
    if (caps->kib > 0 && text->length > (size_t)caps->kib * 1024) {
        return fail(error, _("a game is kept up to %d KiB"), caps->kib);
    }
    if (is_new && !has_room(slot->store, shelf, error)) {
        return false;
    }
    /* A kill between the two writes must not leave the game behind older ones. A new file is safe
     * from that, as the order does not have it yet. */
    if (!is_new) {
        entry_set_put_first(&saves, shelves[shelf], slot->id);
    }
    if (!file_replace(save_path(&path, slot->store, shelf, slot->id), text->data, text->length,
                      error)) {
        return false;
    }
    if (is_new) {
        entry_set_put_first(&saves, shelves[shelf], slot->id);
    }
    return true;
}

static bool write_to_shelf(const SaveSlot *slot, Shelf shelf, const Session *session,
                           Error *error) {
    assert(slot->lock >= 0);
    if (!make_shelf(slot->store, shelf, error)) {
        return false;
    }
    Text text = {0};
    save_format(session, &text);
    const bool written = write_within_caps(slot, shelf, &text, error);
    text_free(&text);
    return written;
}

const char *slot_name(SaveSlot *slot) {
    if (slot->id[0] == '\0') {
        char day[DATE_TEXT];
        snprintf(slot->id, sizeof slot->id, "%s-%012llx", stamp_format(slot->began, day),
                 (unsigned long long)(rng_entropy() >> (64 - ID_RANDOM_BITS)));
    }
    return slot->id;
}

bool slot_write(SaveSlot *slot, const Session *session, Error *error) {
    const Store *store = slot->store;
    if (!store_has_home(store)) {
        return fail(error, _("there is no home folder"));
    }
    slot_name(slot);
    /* The lock is kept on this shelf, wherever the game is. */
    if (!make_shelf(store, SHELF_UNFINISHED, error)) {
        return false;
    }
    if (slot->lock < 0 && !take_lock(slot, error)) {
        return false;
    }
    const bool finished = session_finished(session) && !session->table.unseen;
    const Shelf shelf = finished ? SHELF_FINISHED : SHELF_UNFINISHED;
    const Shelf other_shelf = finished ? SHELF_UNFINISHED : SHELF_FINISHED;
    if (!write_to_shelf(slot, shelf, session, error)) {
        return false;
    }
    /* The last move, or undoing it, leaves an older copy there. */
    Path path;
    if (unlink(save_path(&path, store, other_shelf, slot->id)) == 0) {
        sync_name(path.text);
    }
    return true;
}

bool slot_delete(SaveSlot *slot, Error *error) {
    Path path;
    if (unlink(save_path(&path, slot->store, SHELF_UNFINISHED, slot->id)) != 0 && errno != ENOENT) {
        return fail(error, "%s: %s", path.text, error_words(errno));
    }
    return true;
}

void slot_release(SaveSlot *slot) {
    if (slot->lock >= 0) {
        Path path;
        unlink(lock_path(&path, slot));
        close(slot->lock);
        slot->lock = -1;
    }
}
