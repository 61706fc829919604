#include "club/directory.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_ANSWER_TIMEOUT = 250 };

/* A link that ends is made again only if it has lasted this long, or a referee that always hangs up
 * would keep the lobby busy. */
enum { RELINK_AGE = 5 * SECOND };

/* More lines than this from another account are a flood. */
static const RateLimit line_limit = {.burst = 4 * MOST_TABLES, .interval = 1};

struct RefereeLink {
    Address address;
    char host[USER_NAME]; /* as club_host_of() gives it */
    size_t listed;
    Millis linked_at;
    bool has_answered;
    Millis line_rate; /* for rate_allows() */
    Link link;
};

static void link_referee(Directory *directory, const Address *address) {
    for (size_t i = 0; i < directory->referee_count; i++) {
        if (address_is_same(&directory->referees[i]->address, address)) {
            return;
        }
    }
    RefereeLink *referee = allocate(1, sizeof *referee);
    if (directory->referee_count == MOST_REFEREES ||
        !club_connect_to(directory->club, address, &referee->link)) {
        free(referee);
        return;
    }
    referee->address = *address;
    referee->linked_at = clock_now();
    club_host_of(directory->club, address, referee->host);
    link_queue(&referee->link, "list\n");
    link_flush(&referee->link);
    directory->referees[directory->referee_count++] = referee;
}

/* The account's own comes first, so that other users' sockets cannot crowd it out. */
static void link_new_referees(Directory *directory) {
    Address found[MOST_REFEREES];
    if (referee_of_account(directory->club->folder.text, &found[0])) {
        link_referee(directory, &found[0]);
    }
    const size_t count = referees_list(NO_USER, found);
    for (size_t i = 0; i < count; i++) {
        link_referee(directory, &found[i]);
    }
}

/* With no `name`, all of that referee's. */
static void remove_listings(Directory *directory, RefereeLink *referee, const char *name) {
    size_t kept = 0;
    for (size_t i = 0; i < directory->count; i++) {
        const Listing *listing = &directory->listings[i];
        if ((name != NULL && strcmp(listing->name, name) != 0) ||
            !address_is_same(&listing->referee, &referee->address)) {
            directory->listings[kept++] = *listing;
        }
    }
    referee->listed -= directory->count - kept;
    directory->count = kept;
}

/* A table of a game that this program lacks is left out. */
static void take_listing(Directory *directory, RefereeLink *referee, Message *line) {
    Listing listing = {.referee = referee->address, .is_own = referee->host[0] == '\0'};
    const char *name = message_word(line);
    remove_listings(directory, referee, name);
    listing.type = game_type_named(directory->types, message_word(line));
    listing.host_side = (Side)message_choice(line, side_words);
    listing.hosts_seat = (Presence)message_choice(line, presence_words);
    listing.guests_seat = (Presence)message_choice(line, presence_words);
    listing.access = (Access)message_choice(line, access_words);
    listing.over = message_number(line, 0, 1) != 0;
    listing.rated = message_number(line, 0, 1) != 0;
    const char *host = message_text(line);
    club_shown_name(directory->club, referee->host, listing.is_own ? host : referee->host,
                    listing.host);
    club_shown_name(directory->club, referee->host, message_text(line), listing.guest);
    utf8_clean(listing.options, sizeof listing.options, message_text(line));
    if (line->is_bad || !table_name_valid(name, NULL) || listing.type == NULL ||
        listing.type->table == NULL || referee->listed == MOST_TABLES) {
        return;
    }
    string_copy(listing.name, sizeof listing.name, name);
    user_name(referee->address.owner, listing.user);
    directory->listings = reallocate(directory->listings, directory->count + 1, sizeof listing);
    directory->listings[directory->count++] = listing;
    referee->listed++;
}

/* Returns whether it had anything to say. */
static bool take_lines(Directory *directory, RefereeLink *referee) {
    enum { OK, LISTING, CLOSED, BYE };
    static const char *const verbs[] = {"ok", "listing", "closed", "bye", NULL};
    bool has_spoken = false;
    for (Message line; link_next(&referee->link, &line); has_spoken = true) {
        const int32_t verb = message_choice(&line, verbs);
        referee->link.broken |=
            referee->host[0] != '\0' && !rate_allows(line_limit, &referee->line_rate, clock_now());
        if (verb == LISTING) {
            take_listing(directory, referee, &line);
        } else if (verb == CLOSED) {
            remove_listings(directory, referee, message_word(&line));
        } else if (verb == BYE) {
            refusal_read(&line, referee->host, &directory->trouble);
        } else {
            referee->has_answered = true;
        }
    }
    return has_spoken;
}

static void drop_referee(Directory *directory, size_t index) {
    RefereeLink *referee = directory->referees[index];
    remove_listings(directory, referee, NULL);
    link_close(&referee->link);
    free(referee);
    directory->referees[index] = directory->referees[--directory->referee_count];
}

static int by_user_and_name(const void *left, const void *right) {
    const Listing *a = left;
    const Listing *b = right;
    const int order = strcmp(a->user, b->user);
    return order != 0 ? order : strcmp(a->name, b->name);
}

/* Returns whether the listings have changed. */
static bool hear_referees(Directory *directory, bool has_changed) {
    for (size_t i = directory->referee_count; i-- > 0;) {
        RefereeLink *referee = directory->referees[i];
        link_receive(&referee->link);
        has_changed |= take_lines(directory, referee) || referee->link.broken;
        if (referee->link.broken) {
            const Address address = referee->address;
            const bool may_relink = clock_now() - referee->linked_at >= RELINK_AGE;
            drop_referee(directory, i);
            if (may_relink) {
                link_referee(directory, &address);
            }
        }
    }
    if (has_changed && directory->count > 0) {
        qsort(directory->listings, directory->count, sizeof(Listing), by_user_and_name);
    }
    return has_changed;
}

bool directory_update(Directory *directory) {
    if (doorbell_take(&directory->bell)) {
        link_new_referees(directory);
    }
    return hear_referees(directory, false);
}

static void await_answers(Directory *directory, Millis timeout) {
    const Millis deadline = clock_now() + timeout;
    for (size_t i = 0; i < directory->referee_count; i++) {
        RefereeLink *referee = directory->referees[i];
        do {
            link_receive(&referee->link);
            take_lines(directory, referee);
        } while (!referee->has_answered && !referee->link.broken &&
                 link_await(&referee->link, deadline));
    }
    hear_referees(directory, true);
}

/* The bell goes up first, so that no referee starts unnoticed between the two. */
Directory *directory_open(const Club *club, const GameType *const *types) {
    Directory *directory = allocate(1, sizeof *directory);
    directory->club = club;
    directory->types = types;
    directory->bell = doorbell_open();
    link_new_referees(directory);
    await_answers(directory, FIRST_ANSWER_TIMEOUT);
    return directory;
}

void directory_close(Directory *directory) {
    doorbell_close(&directory->bell);
    while (directory->referee_count > 0) {
        drop_referee(directory, 0);
    }
    free(directory->listings);
    free(directory);
}

size_t directory_sockets(const Directory *directory, int sockets[DIRECTORY_SOCKETS]) {
    sockets[0] = directory->bell.fd;
    for (size_t i = 0; i < directory->referee_count; i++) {
        sockets[1 + i] = directory->referees[i]->link.fd;
    }
    return 1 + directory->referee_count;
}

const Listing *directory_lookup(const Directory *directory, const GameType *type,
                                const char *wanted, Error *error) {
    const Listing *found = NULL;
    for (size_t i = 0; i < directory->count; i++) {
        const Listing *listing = &directory->listings[i];
        char full[USER_NAME + TABLE_NAME];
        snprintf(full, sizeof full, "%s/%s", listing->user, listing->name);
        if ((type != NULL && listing->type != type) ||
            (strcmp(wanted, full) != 0 && strcmp(wanted, listing->name) != 0)) {
            continue;
        }
        if (found != NULL && strcmp(found->user, listing->user) != 0) {
            fail(error, _("more than one table has that name; give USER/NAME, as %s/%s or %s/%s"),
                 found->user, found->name, listing->user, listing->name);
            return NULL;
        }
        found = listing;
    }
    if (found == NULL) {
        fail(error, _("no table named '%s' is open"), excerpt(wanted).text);
    }
    if (found == NULL && error != NULL && directory->trouble.text[0] != '\0') {
        fail(error, "%s. %s", error->text, directory->trouble.text);
    }
    return found;
}

/* A referee that is slow is waited for only if the others lack the table. */
bool directory_find(const Club *club, const GameType *const *types, const GameType *type,
                    const char *wanted, Listing *found, Error *error) {
    Directory *directory = directory_open(club, types);
    if (directory_lookup(directory, type, wanted, NULL) == NULL) {
        await_answers(directory, SILENCE_TIMEOUT);
    }
    const Listing *listing = directory_lookup(directory, type, wanted, error);
    const bool is_found = listing != NULL;
    if (is_found) {
        *found = *listing;
    }
    directory_close(directory);
    return is_found;
}
