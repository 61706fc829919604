#include "logica/table/directory.h"

#include "base/utf8.h"
#include "doorbell.h"
#include "protocol.h"
#include "socket.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ANSWER_PATIENCE = 250, MOST_KNOCKS = 3 };

typedef struct {
    Listing listing;
    Link link;
    int32_t knocks;
    bool is_full; /* it has told us how it stands, but has no room to keep us posted */
    Millis lines_until;
    char names[2][USER_NAME]; /* these two by Side, until a line says which is the host's */
    Presence presence[2];
} Entry;

/* An entry whose table has gone stays for as long as its socket does, so as not to knock again. */
struct Directory {
    Identity viewer;
    Doorbell bell;
    int64_t folder_changed;
    Entry *entries[TABLES_MAX];
    size_t count;
    const Listing *open[TABLES_MAX];
    size_t open_count;
};

/* A referee of PROTOCOL_FIRST says the same things to a watcher. */
static void knock(Entry *entry) {
    const TableAddress *address = &entry->listing.address;
    const int fd = table_connect(address);
    entry->knocks++;
    if (fd >= 0) {
        link_open(&entry->link, fd);
        link_send(&entry->link, "hello %d %s\n", (int)address->protocol,
                  address->protocol == PROTOCOL_SECOND ? "list - 0 0" : "watch -");
    }
}

static void entry_free(Entry *entry) {
    if (entry != NULL) {
        link_close(&entry->link);
        free(entry);
    }
}

/* Moves it out of the directory, or makes a new one. */
static Entry *take_entry(Directory *directory, const TableAddress *address) {
    for (size_t i = 0; i < directory->count; i++) {
        Entry *entry = directory->entries[i];
        if (entry != NULL && strcmp(entry->listing.address.file, address->file) == 0) {
            directory->entries[i] = NULL;
            return entry;
        }
    }
    Entry *entry = allocate(1, sizeof *entry);
    entry->listing = (Listing){.address = *address, .setup = logica_defaults, .invited = NO_USER};
    name_as_seen_by(&directory->viewer, address->user, "", entry->listing.host);
    entry->link.fd = -1;
    knock(entry);
    return entry;
}

static void free_entries(Directory *directory) {
    for (size_t i = 0; i < directory->count; i++) {
        entry_free(directory->entries[i]);
    }
    directory->count = 0;
}

static void scan(Directory *directory) {
    TableAddress found[TABLES_MAX];
    Entry *entries[TABLES_MAX];
    const size_t count = tables_list(found);
    for (size_t i = 0; i < count; i++) {
        entries[i] = take_entry(directory, &found[i]);
    }
    free_entries(directory);
    for (size_t i = 0; i < count; i++) {
        directory->entries[directory->count++] = entries[i];
    }
}

/* A table of an older release rings no bell, so it is found whenever something else wakes us. */
static bool has_folder_changed(Directory *directory) {
    struct stat status;
    const int64_t before = directory->folder_changed;
    directory->folder_changed = stat(tables_folder(), &status) == 0 ? file_modified(&status) : 0;
    return directory->folder_changed != before;
}

static void take_seats(const Directory *directory, Entry *entry, const char *host_word) {
    Listing *listing = &entry->listing;
    const Side host = word_index(side_words, host_word) == SIDE_WHITE ? SIDE_WHITE : SIDE_BLACK;
    listing->answered = true;
    listing->host_side = host;
    listing->guests_seat = entry->presence[side_other(host)];
    string_copy(listing->guest, USER_NAME, entry->names[side_other(host)]);
    name_as_seen_by(&directory->viewer, listing->address.user, entry->names[host], listing->host);
}

static void hear_line(const Directory *directory, Entry *entry, char *line) {
    enum { OPTIONS, SEAT, LISTED, STATE, BYE };
    static const char *const words[] = {[OPTIONS] = "options", [SEAT] = "seat", [LISTED] = "listed",
                                        [STATE] = "state",     [BYE] = "bye",   NULL};
    const int32_t word = word_index(words, next_word(&line));
    SeatLine seat;
    if (word == OPTIONS) {
        options_line_parse(line, &entry->listing.setup);
    } else if (word == SEAT && seat_line_parse(line, &seat)) {
        entry->presence[seat.side] = seat.presence;
        utf8_clean(entry->names[seat.side], USER_NAME, seat.name);
    } else if (word == LISTED) {
        take_seats(directory, entry, next_word(&line));
        user_parse(next_word(&line), &entry->listing.invited);
        entry->listing.over = strcmp(trim(line), "over") == 0;
    } else if (word == STATE) {
        next_word(&line); /* the game's number */
        take_seats(directory, entry, next_word(&line));
    } else if (word == BYE) {
        entry->is_full = word_index(farewell_names, next_word(&line)) == FAREWELL_FULL;
    }
}

/* Returns whether it had anything to say. A crowded referee may hang up before it has read us. */
static bool hear_entry(const Directory *directory, Entry *entry) {
    Link *link = &entry->link;
    bool heard = false;
    link_receive(link);
    for (char *line; (line = link_line(link)) != NULL; heard = true) {
        link->broken |= !pace_allows(LINES_PACE, &entry->lines_until, clock_now());
        hear_line(directory, entry, line);
    }
    if (!link->broken) {
        return heard;
    }
    link_close(link);
    if (!entry->is_full && entry->knocks < MOST_KNOCKS) {
        knock(entry);
    }
    return true;
}

bool directory_update(Directory *directory) {
    const bool rung = doorbell_take(&directory->bell);
    const size_t open_before = directory->open_count;
    bool changed = false;
    if (has_folder_changed(directory) || rung) {
        scan(directory);
    }
    directory->open_count = 0;
    for (size_t i = 0; i < directory->count; i++) {
        Entry *entry = directory->entries[i];
        if (entry->link.fd >= 0 && hear_entry(directory, entry)) {
            changed = true;
        }
        if (entry->link.fd >= 0 || entry->is_full) {
            directory->open[directory->open_count++] = &entry->listing;
        }
    }
    return changed || directory->open_count != open_before;
}

static void await_answers(Directory *directory) {
    const Millis deadline = clock_now() + ANSWER_PATIENCE;
    for (size_t i = 0; i < directory->count; i++) {
        Entry *entry = directory->entries[i];
        while (entry->link.fd >= 0 && !entry->listing.answered &&
               poll(&(struct pollfd){entry->link.fd, POLLIN, 0}, 1, clock_timeout(deadline)) > 0 &&
               clock_now() < deadline) {
            hear_entry(directory, entry);
        }
    }
}

/* The bell goes up first, so that no table opens unnoticed between the two. */
Directory *directory_open(const Identity *viewer) {
    Directory *directory = allocate(1, sizeof *directory);
    directory->viewer = *viewer;
    doorbell_open(&directory->bell);
    directory_update(directory);
    await_answers(directory);
    directory_update(directory);
    return directory;
}

void directory_close(Directory *directory) {
    doorbell_close(&directory->bell);
    free_entries(directory);
    free(directory);
}

size_t directory_sockets(const Directory *directory, int sockets[DIRECTORY_SOCKETS]) {
    sockets[0] = directory->bell.fd;
    for (size_t i = 0; i < directory->count; i++) {
        sockets[1 + i] = directory->entries[i]->link.fd;
    }
    return 1 + directory->count;
}

size_t directory_count(const Directory *directory) {
    return directory->open_count;
}

const Listing *directory_listing(const Directory *directory, size_t index) {
    return directory->open[index];
}

bool listing_has_seat(const Listing *listing) {
    return listing->answered && listing->guests_seat == SEAT_FREE &&
           (listing->invited == NO_USER || listing->invited == geteuid());
}

bool listing_invites_us(const Listing *listing) {
    return listing_has_seat(listing) && listing->invited != NO_USER;
}
