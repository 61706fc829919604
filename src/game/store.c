/* Lists saved files in the order of their order file, and reads, locks and writes saved games. */
#include "game/store.h"

#include "base/async.h"
#include "base/i18n.h"
#include "base/rng.h"
#include "base/source.h"
#include "game/ledger.h"
#include "game/save.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ORDER_LOCK_TIMEOUT = SECOND };

/* The order file has a ledger's header and is read as a ledger, but it is replaced whole. Its
 * errors are never shown. */
static const Ledger order_format = {"tabuleiro-order", ORDER_VERSION, ""};

/* The ranks of unlisted files that are newer, and older, than the order file. */
#define UNLISTED_NEWER 0
#define UNLISTED_OLDER INT64_MAX

/* Files that share one order file. */
typedef struct {
    const char *root;       /* the folder of the order file */
    const char *folders[2]; /* relative to `root`; the second may be NULL */
    const char *extension;
} FileSet;

typedef struct {
    SaveEntry *entries;
    size_t count;
    size_t capacity;
    int64_t lines_read; /* of the order file */
} Listing;

static const char *order_path(const FileSet *set, Path *path) {
    return path_format(path, "%s/order", set->root);
}

/* Returns false for anything but a regular file with the extension. */
static bool read_entry(DIR *folder, const char *name, const char *extension, SaveEntry *entry) {
    const char *dot = strrchr(name, '.');
    if (dot == NULL || strcmp(dot, extension) != 0) {
        return false;
    }
    const size_t id_length = (size_t)(dot - name);
    struct stat status;
    if (id_length >= SAVE_ID_SIZE || fstatat(dirfd(folder), name, &status, 0) != 0 ||
        !S_ISREG(status.st_mode)) {
        return false;
    }
    string_copy(entry->id, id_length + 1, name);
    entry->modified = file_modified(&status);
    return true;
}

static void add_folder(const FileSet *set, const char *name, Listing *listing) {
    Path path;
    DIR *folder = opendir(path_format(&path, "%s/%s", set->root, name));
    if (folder == NULL) {
        return;
    }
    for (const struct dirent *file; (file = readdir(folder)) != NULL;) {
        SaveEntry entry = {.folder = name};
        if (!read_entry(folder, file->d_name, set->extension, &entry)) {
            continue;
        }
        listing->entries =
            grow_array(listing->entries, listing->count + 1, &listing->capacity, sizeof entry);
        listing->entries[listing->count++] = entry;
    }
    closedir(folder);
}

static int compare_names(const void *left, const void *right) {
    const SaveEntry *a = left;
    const SaveEntry *b = right;
    const int order = strcmp(a->folder, b->folder);
    return order != 0 ? order : strcmp(a->id, b->id);
}

static int compare_newest_first(const void *left, const void *right) {
    const SaveEntry *a = left;
    const SaveEntry *b = right;
    if (a->rank != b->rank) {
        return a->rank < b->rank ? -1 : 1;
    }
    if (a->modified != b->modified) {
        return a->modified > b->modified ? -1 : 1;
    }
    return compare_names(a, b);
}

bool entry_is_newer(const SaveEntry *entry, const SaveEntry *other) {
    return compare_newest_first(entry, other) < 0;
}

static bool parse_order_line(char *line, void *context) {
    Listing *listing = context;
    SaveEntry wanted = {.folder = next_field(&line, '/')};
    if (line == NULL) {
        return false;
    }
    string_copy(wanted.id, sizeof wanted.id, trim(line));
    SaveEntry *entry =
        bsearch(&wanted, listing->entries, listing->count, sizeof wanted, compare_names);
    listing->lines_read++;
    if (entry != NULL && entry->rank == UNLISTED_NEWER) {
        entry->rank = listing->lines_read;
    }
    return true;
}

/* Moves the older unlisted files, which end the sorted listing, in among the listed ones. Each
 * takes the rank of the first listed file with an earlier modification time, and so sorts just
 * before it. None goes before the file that was saved last. */
static void rank_unlisted_by_time(Listing *listing) {
    if (listing->entries[listing->count - 1].rank != UNLISTED_OLDER) {
        return;
    }
    const SaveEntry *listed = listing->entries;
    for (size_t i = 0; i < listing->count; i++) {
        SaveEntry *entry = &listing->entries[i];
        if (entry->rank != UNLISTED_OLDER) {
            continue;
        }
        while (listed->rank != UNLISTED_OLDER &&
               (listed->rank <= 1 || listed->modified >= entry->modified)) {
            listed++;
        }
        entry->rank = listed->rank;
    }
    qsort(listing->entries, listing->count, sizeof(SaveEntry), compare_newest_first);
}

/* Sorts newest first. Only its modification time can place a file that is not listed, such as one
 * that was copied in. If the order file cannot be read, every file is unlisted. */
static void sort_listing(const FileSet *set, Listing *listing) {
    Path path;
    struct stat status;
    if (listing->count == 0) {
        return;
    }
    order_path(set, &path);
    qsort(listing->entries, listing->count, sizeof(SaveEntry), compare_names);
    ledger_read(&order_format, path.text, &(LedgerReader){parse_order_line, listing, 0}, NULL);
    const int64_t order_modified = stat(path.text, &status) == 0 ? file_modified(&status) : 0;
    for (size_t i = 0; i < listing->count; i++) {
        SaveEntry *entry = &listing->entries[i];
        if (entry->rank == UNLISTED_NEWER && entry->modified < order_modified) {
            entry->rank = UNLISTED_OLDER;
        }
    }
    qsort(listing->entries, listing->count, sizeof(SaveEntry), compare_newest_first);
    rank_unlisted_by_time(listing);
}

static size_t list_files(const FileSet *set, const char *folder, SaveEntry **entries) {
    Listing listing = {0};
    add_folder(set, folder, &listing);
    sort_listing(set, &listing);
    *entries = listing.entries;
    return listing.count;
}

static bool file_starts_with(const char *path, const Text *start) {
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return false;
    }
    char *bytes = allocate(start->length, 1);
    const bool same = read(fd, bytes, start->length) == (ssize_t)start->length &&
                      memcmp(bytes, start->data, start->length) == 0;
    free(bytes);
    close(fd);
    return same;
}

static void add_line(const SaveEntry *entry, Text *text) {
    text_printf(text, "%s/%s\n", entry->folder, entry->id);
}

static bool ignore_line(char *line, void *context) {
    (void)line;
    (void)context;
    return true;
}

/* Returns whether the file has a valid header, but a version that this release cannot read. */
static bool is_newer_format(const char *path) {
    const Ledger any_version = {order_format.magic, INT32_MAX, ""};
    LedgerReader reader = {.parse_line = ignore_line};
    return !ledger_read(&order_format, path, &reader, NULL) &&
           ledger_read(&any_version, path, &reader, NULL);
}

/* Appends every file but `first` to `text`, and replaces the order file with the result. That adds
 * new files, drops deleted ones, and repairs any damage. Returns false if the file could not be
 * written. */
static bool write_order(const FileSet *set, const char *path, const SaveEntry *first, Text *text) {
    /* The replacement begins before anything is read, so that no other process's change is lost. */
    Replacement replacement;
    if (!replacement_begin(&replacement, path, ORDER_LOCK_TIMEOUT, NULL)) {
        return false;
    }
    Listing listing = {0};
    for (size_t i = 0; i < COUNT_OF(set->folders) && set->folders[i] != NULL; i++) {
        add_folder(set, set->folders[i], &listing);
    }
    sort_listing(set, &listing);
    for (size_t i = 0; i < listing.count; i++) {
        if (compare_names(&listing.entries[i], first) != 0) {
            add_line(&listing.entries[i], text);
        }
    }
    free(listing.entries);
    return replacement_finish(&replacement, text->data, text->length, NULL);
}

/* A confined process may change the times only of a file that it has opened. */
static void touch(const char *path) {
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd >= 0) {
        futimens(fd, NULL);
        close(fd);
    }
}

/* Makes an existing file the newest, which is cheap if it already is. An order file in a newer
 * format is left alone. */
static void put_first(const FileSet *set, const char *folder, const char *id) {
    Path path;
    Text text = {0};
    SaveEntry first = {.folder = folder};
    string_copy(first.id, sizeof first.id, id);
    text_printf(&text, "%s %d\n", order_format.magic, order_format.version);
    add_line(&first, &text);
    if (file_starts_with(order_path(set, &path), &text)) {
        /* Touching the order file also puts this file ahead of any unlisted ones. */
        touch(path.text);
    } else if (!is_newer_format(path.text) && !write_order(set, path.text, &first, &text)) {
        unlink(path.text); /* modification times are better than a stale order */
    }
    text_free(&text);
}

size_t ordered_folder_list(const char *path, const char *extension, SaveEntry **entries) {
    return list_files(&(FileSet){path, {"."}, extension}, ".", entries);
}

void ordered_folder_put_first(const char *path, const char *extension, const char *id) {
    put_first(&(FileSet){path, {"."}, extension}, ".", id);
}

enum { QUICK_EXIT_TIMEOUT = 100, TAKEOVER_TIMEOUT = 1000, HOST_NAME_SIZE = 256, LOCK_ATTEMPTS = 4 };

/* A new id ends in 48 random bits, written as twelve hexadecimal digits. */
enum { ID_RANDOM_BITS = 48 };

static const char *const dir_names[] = {
    [SAVE_DIR_UNFINISHED] = "games", [SAVE_DIR_FINISHED] = "finished"};
static const char save_extension[] = ".save";

static const char *dir_path(Path *path, const Store *store, SaveDir dir) {
    return path_format(path, "%s/%s", store->folder.text, dir_names[dir]);
}

static const char *save_path(Path *path, const Store *store, SaveDir dir, const char *id) {
    return path_format(path, "%s/%s/%s%s", store->folder.text, dir_names[dir], id, save_extension);
}

static const char *lock_path(Path *path, const SaveSlot *slot) {
    return path_format(path, "%s/%s/%s.lock", slot->store->folder.text,
                       dir_names[SAVE_DIR_UNFINISHED], slot->id);
}

static FileSet save_files(const Store *store) {
    return (FileSet){store->folder.text,
                     {dir_names[SAVE_DIR_UNFINISHED], dir_names[SAVE_DIR_FINISHED]},
                     save_extension};
}

size_t store_list(const Store *store, SaveDir dir, SaveEntry **entries) {
    const FileSet saves = save_files(store);
    *entries = NULL;
    return store_has_home(store) ? list_files(&saves, dir_names[dir], entries) : 0;
}

bool store_has(const Store *store, SaveDir dir, const char *id) {
    Path path;
    return access(save_path(&path, store, dir, id), F_OK) == 0;
}

bool store_read(const Store *store, SaveDir dir, const char *id, Session *session, Error *error) {
    Path path;
    Text text = {0};
    if (!read_text_file(save_path(&path, store, dir, id), MAX_SAVE_SIZE, &text, error)) {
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

void store_for_each(const Store *store, SaveDir dir, size_t max_count, SaveCallback *visit,
                    void *context) {
    SaveEntry *entries;
    const size_t count = store_list(store, dir, &entries);
    bool wants_more = true;
    for (size_t i = 0; i < count && i < max_count && wants_more; i++) {
        Session session;
        if (store_read(store, dir, entries[i].id, &session, NULL)) {
            wants_more = visit(&session, &entries[i], context);
            session_free(&session);
        }
    }
    free(entries);
}

/* Signals the process that holds the lock, and returns false if there is none on this host. The
 * lock file names its holder's host, because in a shared home folder a process id may be another
 * host's. */
static bool signal_holder(int fd, const char *host, int signal_number) {
    char holder_host[HOST_NAME_SIZE] = {0};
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

/* Asks the lock's holder to save and exit, and kills it if it does not. */
static void evict_holder(int fd, const char *host) {
    if (!signal_holder(fd, host, SIGNAL_TAKEOVER) || file_lock(fd, QUICK_EXIT_TIMEOUT)) {
        return;
    }
    /* The holder may have been stopped by Ctrl-Z. */
    if (!signal_holder(fd, host, SIGCONT) || file_lock(fd, TAKEOVER_TIMEOUT)) {
        return;
    }
    if (signal_holder(fd, host, SIGKILL)) {
        file_lock(fd, TAKEOVER_TIMEOUT);
    }
}

static bool take_lock(SaveSlot *slot, Error *error) {
    Path path;
    char host[HOST_NAME_SIZE] = {0};
    gethostname(host, sizeof host - 1);
    lock_path(&path, slot);
    /* A holder removes the lock file when it exits, so a lock that was waited for may be stale. */
    for (int32_t attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
        const int fd =
            open(path.text, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR);
        if (fd < 0) {
            return fail(error, "%s: %s", path.text, error_string(errno));
        }
        const bool is_held = !file_lock(fd, 0);
        if (is_held && slot->store->evict != NULL) {
            slot->store->evict(slot->id);
        } else if (is_held) {
            evict_holder(fd, host);
        }
        if (file_lock(fd, 0) && fd_matches_path(fd, path.text)) {
            /* On a full disk the host's name is not written, which only prevents a takeover. */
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

static bool make_dir(const Store *store, SaveDir dir, Error *error) {
    Path path;
    return make_folders(dir_path(&path, store, dir), error);
}

static bool check_quota(const Store *store, SaveDir dir, Error *error) {
    const int32_t limit =
        dir == SAVE_DIR_FINISHED ? store->quota.finished : store->quota.unfinished;
    SaveEntry *entries = NULL;
    const bool is_full = limit > 0 && store_list(store, dir, &entries) >= (size_t)limit;
    free(entries);
    if (is_full && dir == SAVE_DIR_FINISHED) {
        return fail(error, _("at most %d finished games are kept"), limit);
    }
    return !is_full ||
           fail(error, _("at most %d unfinished games are kept; finish or delete one"), limit);
}

static bool write_within_quota(const SaveSlot *slot, SaveDir dir, const Text *text, Error *error) {
    const StoreQuota *quota = &slot->store->quota;
    const FileSet saves = save_files(slot->store);
    Path path;
    const bool is_new = !store_has(slot->store, dir, slot->id);
    if (quota->kib > 0 && text->length > (size_t)quota->kib * 1024) {
        return fail(error, _("a game is kept up to %d KiB"), quota->kib);
    }
    if (is_new && !check_quota(slot->store, dir, error)) {
        return false;
    }
    /* The order is updated first, so that a crash between the two writes cannot leave the game
     * behind older ones. A new file can wait, because an unlisted new file sorts first anyway. */
    if (!is_new) {
        put_first(&saves, dir_names[dir], slot->id);
    }
    if (!file_replace(save_path(&path, slot->store, dir, slot->id), text->data, text->length,
                      error)) {
        return false;
    }
    if (is_new) {
        put_first(&saves, dir_names[dir], slot->id);
    }
    return true;
}

static bool write_to_dir(const SaveSlot *slot, SaveDir dir, const Session *session, Error *error) {
    assert(slot->lock >= 0);
    if (!make_dir(slot->store, dir, error)) {
        return false;
    }
    Text text = {0};
    save_format(session, &text);
    const bool written = write_within_quota(slot, dir, &text, error);
    text_free(&text);
    return written;
}

const char *slot_ensure_id(SaveSlot *slot) {
    if (slot->id[0] == '\0') {
        char day[DATE_SIZE];
        snprintf(slot->id, sizeof slot->id, "%s-%012llx", zoned_date_format(slot->began, day),
                 (unsigned long long)(rng_entropy() >> (64 - ID_RANDOM_BITS)));
    }
    return slot->id;
}

bool slot_write(SaveSlot *slot, const Session *session, Error *error) {
    const Store *store = slot->store;
    if (!store_has_home(store)) {
        return fail(error, _("there is no home folder"));
    }
    slot_ensure_id(slot);
    /* The lock file is in the unfinished folder even for a finished game. */
    if (!make_dir(store, SAVE_DIR_UNFINISHED, error)) {
        return false;
    }
    if (slot->lock < 0 && !take_lock(slot, error)) {
        return false;
    }
    const bool finished = session_finished(session) && !session->table.unseen;
    const SaveDir dir = finished ? SAVE_DIR_FINISHED : SAVE_DIR_UNFINISHED;
    const SaveDir other_dir = finished ? SAVE_DIR_UNFINISHED : SAVE_DIR_FINISHED;
    if (!write_to_dir(slot, dir, session, error)) {
        return false;
    }
    /* Finishing a game, or undoing its last move, leaves an older copy in the other folder. */
    Path path;
    if (unlink(save_path(&path, store, other_dir, slot->id)) == 0) {
        sync_parent_folder(path.text);
    }
    return true;
}

bool slot_delete(SaveSlot *slot, Error *error) {
    Path path;
    if (unlink(save_path(&path, slot->store, SAVE_DIR_UNFINISHED, slot->id)) != 0 &&
        errno != ENOENT) {
        return fail(error, "%s: %s", path.text, error_string(errno));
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
