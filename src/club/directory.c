/* Subscribes to every referee on this host, and merges their listings into one sorted array. */
#include "club/directory.h"

#include "base/i18n.h"
#include "base/unicode.h"
#include "game/clocks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_LIST_TIMEOUT = 250 };

/* A connection to another account's referee is reopened only if it lasted this long. Otherwise a
 * referee that always hangs up would keep the lobby in a busy loop. */
enum { MIN_AGE_TO_RECONNECT = 5 * SECOND };

/* The account's own referee is tried again at intervals within these limits. */
enum { MIN_RETRY_INTERVAL = 400, MAX_RETRY_INTERVAL = MINUTE };

/* Another account's referee is dropped if it sends lines faster than this. */
static const RateLimit line_limit = {.burst = 4 * MAX_TABLES, .interval = 1};

struct Subscription {
    Address address;
    char host[USER_NAME_SIZE]; /* from club_host_of() */
    size_t listing_count;
    Millis connected_at;
    bool has_sent_list;
    Millis line_rate; /* the state of line_limit */
    Connection connection;
};

static bool is_own(const Subscription *referee) {
    return referee->host[0] == '\0';
}

static Subscription *own_subscription(const TableDirectory *directory) {
    for (size_t i = 0; i < directory->referee_count; i++) {
        if (is_own(directory->referees[i])) {
            return directory->referees[i];
        }
    }
    return NULL;
}

static Subscription *subscription_to(const TableDirectory *directory, const Address *address) {
    for (size_t i = 0; i < directory->referee_count; i++) {
        if (address_equals(&directory->referees[i]->address, address)) {
            return directory->referees[i];
        }
    }
    return NULL;
}

static void subscribe(TableDirectory *directory, const Address *address) {
    if (subscription_to(directory, address) != NULL) {
        return;
    }
    Subscription *referee = allocate(1, sizeof *referee);
    if (directory->referee_count == MAX_REFEREES ||
        !club_connect_to(directory->club, address, &referee->connection)) {
        free(referee);
        return;
    }
    referee->address = *address;
    referee->connected_at = clock_now();
    club_host_of(directory->club, address, referee->host);
    connection_queue(&referee->connection, "list\n");
    connection_flush(&referee->connection);
    directory->referees[directory->referee_count++] = referee;
}

static void subscribe_to_own(TableDirectory *directory) {
    Address address = {.path = "/"}; /* a guest's broker knows the real one */
    if (!directory->club->is_confined &&
        !referee_of_account(directory->club->folder.text, &address)) {
        return;
    }
    /* If we found it before it had made its symlink, we greeted it as another account's. That
     * connection is dropped, and the next retry makes a proper one. */
    Subscription *earlier = subscription_to(directory, &address);
    if (earlier == NULL) {
        subscribe(directory, &address);
    } else if (!is_own(earlier)) {
        earlier->connection.broken = true;
    }
}

/* The account's own referee comes first, so that other users' sockets cannot crowd it out. A guest
 * can reach no other. */
static void subscribe_to_all(TableDirectory *directory) {
    Address found[MAX_REFEREES];
    subscribe_to_own(directory);
    const size_t count = directory->club->is_confined ? 0 : referees_list(NO_USER, found);
    for (size_t i = 0; i < count; i++) {
        subscribe(directory, &found[i]);
    }
}

/* Removes the referee's table called `name`, or all of its tables if `name` is NULL. */
static void remove_listings(TableDirectory *directory, Subscription *referee, const char *name) {
    size_t kept = 0;
    for (size_t i = 0; i < directory->count; i++) {
        const Listing *listing = &directory->listings[i];
        if ((name != NULL && strcmp(listing->name, name) != 0) ||
            !address_equals(&listing->referee, &referee->address)) {
            directory->listings[kept++] = *listing;
        }
    }
    referee->listing_count -= directory->count - kept;
    directory->count = kept;
}

/* Adds or replaces a listing. A table is left out if this program lacks its game. */
static void handle_listing(TableDirectory *directory, Subscription *referee, Message *line) {
    Listing listing = {.referee = referee->address, .is_own = is_own(referee)};
    const char *name = message_word(line);
    remove_listings(directory, referee, name);
    listing.type = game_type_find(directory->types, message_word(line));
    listing.host_side = (Side)message_choice(line, side_names);
    listing.host_presence = (Presence)message_choice(line, presence_words);
    listing.guest_presence = (Presence)message_choice(line, presence_words);
    listing.access = (Access)message_choice(line, access_words);
    listing.over = message_flag(line);
    listing.rated = message_flag(line);
    const char *host = message_text(line);
    club_display_name(directory->club, referee->host, listing.is_own ? host : referee->host,
                      listing.host);
    club_display_name(directory->club, referee->host, message_text(line), listing.guest);
    utf8_sanitize(listing.options, sizeof listing.options, message_text(line));
    listing.seat = (Side)message_choice(line, side_names);
    listing.days = message_int32(line, 0, MAX_DAYS_A_MOVE);
    listing.is_our_move = message_flag(line);
    listing.tournament = message_number(line, 0, INT64_MAX);
    if (line->is_bad || !table_name_valid(name, NULL) || listing.type == NULL ||
        listing.type->table == NULL || referee->listing_count == MAX_TABLES) {
        return;
    }
    string_copy(listing.name, sizeof listing.name, name);
    user_name(referee->address.owner, listing.user);
    directory->listings = reallocate(directory->listings, directory->count + 1, sizeof listing);
    directory->listings[directory->count++] = listing;
    referee->listing_count++;
}

static void handle_event(TableDirectory *directory, Message *line) {
    EventListing event;
    if (event_listing_parse(line, directory->types, &event)) {
        const EventListing given = event;
        club_display_name(directory->club, "", given.organiser, event.organiser);
        directory->events = reallocate(directory->events, directory->event_count + 1, sizeof event);
        directory->events[directory->event_count++] = event;
    }
}

static void handle_notice(TableDirectory *directory, Message *line) {
    Notice notice = {.game = message_number(line, 1, INT64_MAX)};
    notice.kind = (NoticeKind)message_choice(line, notice_words);
    club_display_name(directory->club, "", message_text(line), notice.other_player);
    if (!line->is_bad && directory->notice_count < MAX_NOTICES_SENT) {
        directory->notices[directory->notice_count++] = notice;
    }
}

static void forget_events(TableDirectory *directory, const Subscription *referee) {
    if (is_own(referee)) {
        directory->event_count = directory->notice_count = 0;
    }
}

/* A list from the own referee outdates the reason for which we had given up on it. */
static void note_end_of_list(TableDirectory *directory, Subscription *referee) {
    referee->has_sent_list = true;
    if (is_own(referee) && directory->has_given_up) {
        directory->has_given_up = false;
        directory->error.text[0] = '\0';
    }
}

/* Handles the lines that have arrived from one referee. Returns whether there were any. */
static bool handle_lines(TableDirectory *directory, Subscription *referee) {
    enum { OK, LISTING, CLOSED, EVENTS, EVENT, CALLED_OFF, BYE };
    static const char *const verbs[] = {"ok",    "listing",    "closed", "events",
                                        "event", "called-off", "bye",    NULL};
    bool has_read = false;
    for (Message line; connection_next_line(&referee->connection, &line); has_read = true) {
        const int32_t verb = message_choice(&line, verbs);
        referee->connection.broken |=
            !is_own(referee) && !rate_limit_allows(line_limit, &referee->line_rate, clock_now());
        if (verb == LISTING) {
            handle_listing(directory, referee, &line);
        } else if (verb == CLOSED) {
            remove_listings(directory, referee, message_word(&line));
        } else if (verb == EVENTS) {
            forget_events(directory, referee);
        } else if (verb == EVENT && is_own(referee)) {
            handle_event(directory, &line);
        } else if (verb == CALLED_OFF && is_own(referee)) {
            handle_notice(directory, &line);
        } else if (verb == BYE) {
            refusal_parse(&line, referee->host, &directory->error);
            directory->has_given_up |= is_own(referee);
        } else {
            note_end_of_list(directory, referee);
        }
    }
    return has_read;
}

static void unsubscribe(TableDirectory *directory, size_t index) {
    Subscription *referee = directory->referees[index];
    remove_listings(directory, referee, NULL);
    forget_events(directory, referee);
    connection_close(&referee->connection);
    free(referee);
    directory->referees[index] = directory->referees[--directory->referee_count];
}

/* Slow games can be many, so those that need nothing from this user come last. */
static int32_t urgency(const Listing *listing) {
    enum { OTHERS_SLOW_GAME, OWN_SLOW_GAME, OPEN_TABLE, WAITING_FOR_US };
    if (listing->days == 0) {
        return listing->tournament != 0 && listing->access == ACCESS_YOURS ? WAITING_FOR_US
                                                                           : OPEN_TABLE;
    }
    if (listing->access == ACCESS_YOURS) {
        return listing->is_our_move || listing->over ? WAITING_FOR_US : OWN_SLOW_GAME;
    }
    return listing->access >= ACCESS_FREE ? OPEN_TABLE : OTHERS_SLOW_GAME;
}

static int by_urgency_user_and_name(const void *left, const void *right) {
    const Listing *a = left;
    const Listing *b = right;
    const int order = urgency(a) != urgency(b) ? urgency(b) - urgency(a) : strcmp(a->user, b->user);
    return order != 0 ? order : strcmp(a->name, b->name);
}

/* Reconnects to the account's own referee, and first restarts it if it was killed. Each pause is as
 * long as the whole wait so far. */
static void retry_own_referee(TableDirectory *directory, Millis now) {
    const Millis waited = directory_is_waiting(directory) ? now - directory->waiting_since : 0;
    directory->retry_at = now + min64(max64(waited, MIN_RETRY_INTERVAL), MAX_RETRY_INTERVAL);
    directory->has_given_up = !club_revive(directory->club, &directory->error);
    subscribe_to_own(directory);
}

static bool is_own_list_to_come(const TableDirectory *directory) {
    const Subscription *own = own_subscription(directory);
    return own != NULL ? !own->has_sent_list
                       : !directory->has_given_up && club_expects_referee(directory->club);
}

/* Returns whether the wait for the own referee's list has begun or ended. */
static bool update_waiting(TableDirectory *directory) {
    const bool was_waiting = directory_is_waiting(directory);
    const Millis now = clock_now();
    bool is_waiting = is_own_list_to_come(directory);
    if (is_waiting && own_subscription(directory) == NULL && now >= directory->retry_at) {
        retry_own_referee(directory, now);
        is_waiting = is_own_list_to_come(directory);
    }
    if (is_waiting == was_waiting) {
        return false;
    }
    directory->waiting_since = is_waiting ? now : NEVER;
    return true;
}

/* Reads from every referee, and drops those that have disconnected. Returns whether the listings
 * have changed, counting any change that the caller reports in `has_changed`. */
static bool read_all(TableDirectory *directory, bool has_changed) {
    for (size_t i = directory->referee_count; i-- > 0;) {
        Subscription *referee = directory->referees[i];
        connection_receive(&referee->connection);
        has_changed |= handle_lines(directory, referee) || referee->connection.broken;
        if (referee->connection.broken) {
            const Address address = referee->address;
            const bool may_reconnect =
                !is_own(referee) && clock_now() - referee->connected_at >= MIN_AGE_TO_RECONNECT;
            unsubscribe(directory, i);
            if (may_reconnect) {
                subscribe(directory, &address);
            }
        }
    }
    if (has_changed && directory->count > 0) {
        qsort(directory->listings, directory->count, sizeof(Listing), by_urgency_user_and_name);
    }
    return update_waiting(directory) || has_changed;
}

bool directory_update(TableDirectory *directory) {
    if (notify_socket_drain(&directory->notify)) {
        subscribe_to_all(directory);
    }
    return read_all(directory, false);
}

Millis directory_deadline(const TableDirectory *directory) {
    return directory_is_waiting(directory) && own_subscription(directory) == NULL
               ? directory->retry_at
               : NEVER;
}

static void await_list(TableDirectory *directory, Subscription *referee, Millis deadline) {
    do {
        connection_receive(&referee->connection);
        handle_lines(directory, referee);
    } while (!referee->has_sent_list && !referee->connection.broken &&
             connection_wait(&referee->connection, deadline));
}

/* The own referee may be replaced meanwhile, and then its successor's list is awaited. */
static void await_lists(TableDirectory *directory, Millis timeout) {
    const Millis deadline = clock_now() + timeout;
    do {
        if (directory_deadline(directory) != NEVER) {
            clock_sleep(max64(min64(directory_deadline(directory), deadline) - clock_now(), 0));
        }
        for (size_t i = 0; i < directory->referee_count; i++) {
            await_list(directory, directory->referees[i], deadline);
        }
        read_all(directory, true);
    } while (directory_is_waiting(directory) && clock_now() < deadline);
}

/* The notify socket is opened before the search for referees, so that a referee that starts between
 * the two steps is not missed. */
TableDirectory *directory_open(const Club *club, const GameType *const *types) {
    TableDirectory *directory = allocate(1, sizeof *directory);
    directory->club = club;
    directory->types = types;
    directory->notify = club->is_confined ? (NotifySocket){.fd = -1} : notify_socket_open();
    directory->waiting_since = NEVER;
    subscribe_to_all(directory);
    await_lists(directory, FIRST_LIST_TIMEOUT);
    return directory;
}

void directory_close(TableDirectory *directory) {
    notify_socket_close(&directory->notify);
    while (directory->referee_count > 0) {
        unsubscribe(directory, 0);
    }
    free(directory->listings);
    free(directory->events);
    free(directory);
}

size_t directory_sockets(const TableDirectory *directory, int sockets[DIRECTORY_SOCKETS]) {
    sockets[0] = directory->notify.fd;
    for (size_t i = 0; i < directory->referee_count; i++) {
        sockets[1 + i] = directory->referees[i]->connection.fd;
    }
    return 1 + directory->referee_count;
}

void directory_decline(TableDirectory *directory, const Listing *listing) {
    Subscription *referee = subscription_to(directory, &listing->referee);
    if (referee != NULL) {
        connection_queue(&referee->connection, "decline %s\n", listing->name);
        connection_flush(&referee->connection);
    }
}

void directory_confirm_notices(TableDirectory *directory) {
    Subscription *referee = own_subscription(directory);
    if (referee == NULL) {
        return;
    }
    for (size_t i = 0; i < directory->notice_count; i++) {
        connection_queue(&referee->connection, "noticed %" PRId64 "\n", directory->notices[i].game);
    }
    connection_flush(&referee->connection);
}

const char *directory_problem(const TableDirectory *directory) {
    if (directory_is_waiting(directory)) {
        return _("Waiting for the referee.");
    }
    return directory->error.text[0] != '\0' ? directory->error.text : NULL;
}

const Listing *directory_lookup(const TableDirectory *directory, const GameType *type,
                                const char *wanted, Error *error) {
    const Listing *found = NULL;
    for (size_t i = 0; i < directory->count; i++) {
        const Listing *listing = &directory->listings[i];
        char full[USER_NAME_SIZE + TABLE_NAME_SIZE];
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
    if (found == NULL && error != NULL && directory_problem(directory) != NULL) {
        fail(error, "%s. %s", error->text, directory_problem(directory));
    }
    return found;
}

/* It waits for a slow referee only if the quick ones do not have the table. */
bool directory_find(const Club *club, const GameType *const *types, const GameType *type,
                    const char *wanted, Listing *found, Error *error) {
    TableDirectory *directory = directory_open(club, types);
    if (directory_lookup(directory, type, wanted, NULL) == NULL) {
        await_lists(directory, HEARTBEAT_TIMEOUT);
    }
    const Listing *listing = directory_lookup(directory, type, wanted, error);
    const bool is_found = listing != NULL;
    if (is_found) {
        *found = *listing;
    }
    directory_close(directory);
    return is_found;
}
