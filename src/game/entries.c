#include "game/entries.h"

#include "base/clock.h"
#include "game/ledger.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 64, LOCK_TIMEOUT = SECOND };

/* It has a ledger's header and is read as one, but it is replaced whole. No error is ever shown. */
static const Ledger format = {"tabuleiro-order", ORDER_VERSION, ""};

/* The places of files that the order does not list, by whether they are newer than it. */
#define UNLISTED_NEWER 0
#define UNLISTED_OLDER INT64_MAX

typedef struct {
    SaveEntry *entries;
    size_t count;
    size_t capacity;
    int64_t lines_read; /* of the order file */
} Listing;

static const char *order_path(const EntrySet *set, Path *path) {
    return path_format(path, "%s/order", set->home);
}

/* False for anything in the folder that is not one of the set. */
static bool read_entry(DIR *folder, const char *name, const char *ending, SaveEntry *entry) {
    const char *dot = strrchr(name, '.');
    if (dot == NULL || strcmp(dot, ending) != 0) {
        return false;
    }
    const size_t id_length = (size_t)(dot - name);
    struct stat status;
    if (id_length >= SAVE_ID || fstatat(dirfd(folder), name, &status, 0) != 0 ||
        !S_ISREG(status.st_mode)) {
        return false;
    }
    string_copy(entry->id, id_length + 1, name);
    entry->modified = file_modified(&status);
    return true;
}

static void add_folder(const EntrySet *set, const char *name, Listing *listing) {
    Path path;
    DIR *folder = opendir(path_format(&path, "%s/%s", set->home, name));
    if (folder == NULL) {
        return;
    }
    for (const struct dirent *file; (file = readdir(folder)) != NULL;) {
        SaveEntry entry = {.folder = name};
        if (!read_entry(folder, file->d_name, set->ending, &entry)) {
            continue;
        }
        if (listing->count == listing->capacity) {
            listing->capacity = 2 * listing->capacity + FIRST_CAPACITY;
            listing->entries = reallocate(listing->entries, listing->capacity, sizeof entry);
        }
        listing->entries[listing->count++] = entry;
    }
    closedir(folder);
}

static int by_name(const void *left, const void *right) {
    const SaveEntry *a = left;
    const SaveEntry *b = right;
    const int order = strcmp(a->folder, b->folder);
    return order != 0 ? order : strcmp(a->id, b->id);
}

static int newest_first(const void *left, const void *right) {
    const SaveEntry *a = left;
    const SaveEntry *b = right;
    if (a->place != b->place) {
        return a->place < b->place ? -1 : 1;
    }
    if (a->modified != b->modified) {
        return a->modified > b->modified ? -1 : 1;
    }
    return by_name(a, b);
}

bool entry_is_newer(const SaveEntry *entry, const SaveEntry *other) {
    return newest_first(entry, other) < 0;
}

static bool take_place(char *line, void *context) {
    Listing *listing = context;
    SaveEntry wanted = {.folder = next_field(&line, '/')};
    if (line == NULL) {
        return false;
    }
    string_copy(wanted.id, sizeof wanted.id, trim(line));
    SaveEntry *entry = bsearch(&wanted, listing->entries, listing->count, sizeof wanted, by_name);
    listing->lines_read++;
    if (entry != NULL && entry->place == UNLISTED_NEWER) {
        entry->place = listing->lines_read;
    }
    return true;
}

/* The listing is sorted, with the older unlisted files at its end. Each of them takes the place of
 * the first listed file that is older still, and its time then sorts it ahead of that one. None
 * goes ahead of the file that was written last. */
static void place_by_time(Listing *listing) {
    if (listing->entries[listing->count - 1].place != UNLISTED_OLDER) {
        return;
    }
    const SaveEntry *listed = listing->entries;
    for (size_t i = 0; i < listing->count; i++) {
        SaveEntry *entry = &listing->entries[i];
        if (entry->place != UNLISTED_OLDER) {
            continue;
        }
        while (listed->place != UNLISTED_OLDER &&
               (listed->place <= 1 || listed->modified >= entry->modified)) {
            listed++;
        }
        entry->place = listed->place;
    }
    qsort(listing->entries, listing->count, sizeof(SaveEntry), newest_first);
}

/* An unlisted file was copied in, or written by an older release, so only its time can place it.
 * False if the order file cannot be read, or there is nothing to sort. */
static bool sort_listing(const EntrySet *set, Listing *listing) {
    Path path;
    struct stat status;
    if (listing->count == 0) {
        return false;
    }
    order_path(set, &path);
    qsort(listing->entries, listing->count, sizeof(SaveEntry), by_name);
    const bool read =
        ledger_read(&format, path.text, &(LedgerReader){take_place, listing, 0}, NULL);
    const int64_t ordered = stat(path.text, &status) == 0 ? file_modified(&status) : 0;
    for (size_t i = 0; i < listing->count; i++) {
        SaveEntry *entry = &listing->entries[i];
        if (entry->place == UNLISTED_NEWER && entry->modified < ordered) {
            entry->place = UNLISTED_OLDER;
        }
    }
    qsort(listing->entries, listing->count, sizeof(SaveEntry), newest_first);
    place_by_time(listing);
    return read;
}

size_t entry_set_list(const EntrySet *set, const char *folder, SaveEntry **entries) {
    Listing listing = {0};
    add_folder(set, folder, &listing);
    sort_listing(set, &listing);
    *entries = listing.entries;
    return listing.count;
}

static bool starts_with(const char *path, const Text *start) {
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

/* Adds every other file to `text`, so that the order takes in new files and forgets deleted ones.
 * The replacement begins first, so that two logins do not drop each other's change. False
 * if it could not be written. One that cannot be read may be a newer release's, and is left. */
static bool write_order(const EntrySet *set, const char *path, const SaveEntry *first, Text *text) {
    Replacement replacement;
    Listing listing = {0};
    if (!replacement_begin(&replacement, path, LOCK_TIMEOUT, NULL)) {
        return false;
    }
    bool written = true;
    for (size_t i = 0; i < COUNT_OF(set->folders) && set->folders[i] != NULL; i++) {
        add_folder(set, set->folders[i], &listing);
    }
    if (sort_listing(set, &listing)) {
        for (size_t i = 0; i < listing.count; i++) {
            if (by_name(&listing.entries[i], first) != 0) {
                add_line(&listing.entries[i], text);
            }
        }
        written = replacement_finish(&replacement, text->data, text->length, NULL);
    } else {
        replacement_abandon(&replacement);
    }
    free(listing.entries);
    return written;
}

void entry_set_put_first(const EntrySet *set, const char *folder, const char *id) {
    Path path;
    Text text = {0};
    SaveEntry first = {.folder = folder};
    string_copy(first.id, sizeof first.id, id);
    text_printf(&text, "%s %d\n", format.magic, format.version);
    add_line(&first, &text);
    if (starts_with(order_path(set, &path), &text)) {
        /* This puts it ahead of any file that the order lacks, too. */
        utimensat(AT_FDCWD, path.text, NULL, 0);
    } else if (!write_order(set, path.text, &first, &text)) {
        unlink(path.text); /* the files' times are better than an order that is out of date */
    }
    text_free(&text);
}

size_t entries_list(const char *path, const char *ending, SaveEntry **entries) {
    return entry_set_list(&(EntrySet){path, {"."}, ending}, ".", entries);
}

void entries_put_first(const char *path, const char *ending, const char *id) {
    entry_set_put_first(&(EntrySet){path, {"."}, ending}, ".", id);
}
