#include "server.h"

#include "base/i18n.h"
#include "base/signals.h"
#include "games.h"
#include "members.h"
#include "migration.h"
#include "tables.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    GREETING_TIMEOUT = 3 * SECOND,
    FIRST_CLIENT_TIMEOUT = 3 * SECOND,
    STALL_TIMEOUT = 10 * SECOND,
    CHECKPOINT_DELAY = 500, /* after a change, so that the players are told of it first */
    LONG_TURN = 250,        /* work that takes longer is charged to nobody's clock */
    MOST_UNSENT = 64 << 20, /* to a program of the account's own; to another's, far less */
    MOST_UNSENT_TO_OTHERS = 1 << 20,
    MOST_ONLOOKERS = 500, /* lobbies and watchers, from all other users together */
    MOST_STRANGERS = 64   /* their links that have yet to ask for anything */
};

/* More lines than this from another account are a flood. */
static const RateLimit line_limit = {.burst = 200, .interval = 5};

Referee *server_create(const char *folder, const GameType *const *types, Error *error) {
    Referee *referee = allocate(1, sizeof *referee);
    Database *database = &referee->database;
    Path path;
    referee->types = types;
    referee->next_save = referee->next_publish = referee->next_checkpoint = NEVER;
    path_format(&referee->folder, "%s", folder);
    const bool is_ready =
        database_open(database, path_format(&path, "%s/club.db", folder), error) &&
        (!database->is_new || migrate(referee, error));
    const int failure = is_ready ? database_commit(database) : 0;
    if (!is_ready || failure != 0) {
        if (is_ready) {
            fail(error, "%s: %s", path.text, error_words(failure));
        }
        server_destroy(referee);
        return NULL;
    }
    games_sweep(database);
    database_commit(database);
    referee->read_at = clock_now();
    return referee;
}

static void free_peer(Peer *peer) {
    link_flush(&peer->link);
    link_close(&peer->link);
    text_free(&peer->held_line);
    free(peer);
}

/* The players have not left, so their tables stay in the database as they are. */
void server_destroy(Referee *referee) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        free_peer(referee->peers[i]);
    }
    for (size_t i = 0; i < referee->table_count; i++) {
        table_destroy(referee->tables[i]);
    }
    database_close(&referee->database);
    free(referee->peers);
    free(referee);
}

/* Other users' idle links cannot keep a player out: the oldest makes room. */
static void make_room_for_other(const Referee *referee) {
    size_t onlookers = 0;
    size_t strangers = 0;
    for (size_t i = referee->peer_count; i-- > 0;) {
        Peer *peer = referee->peers[i];
        if (peer->person.uid != geteuid() && peer->role != ROLE_PLAYER && !peer->link.broken) {
            peer->link.broken = peer->role <= ROLE_GREETED ? ++strangers >= MOST_STRANGERS
                                                           : ++onlookers >= MOST_ONLOOKERS;
        }
    }
}

void server_admit(Referee *referee, int fd, uid_t uid) {
    Peer *peer = allocate(1, sizeof *peer);
    link_open(&peer->link, fd);
    peer->person.uid = uid;
    peer->since = referee->now;
    peer->link.broken = uid == NO_USER;
    if (uid != geteuid()) {
        make_room_for_other(referee);
    }
    referee->peers = reallocate(referee->peers, referee->peer_count + 1, sizeof(Peer *));
    referee->peers[referee->peer_count++] = peer;
}

void server_drop_lobbies(const Referee *referee) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        referee->peers[i]->link.broken |= referee->peers[i]->role == ROLE_LOBBY;
    }
}

static bool has_other_clients(const Referee *referee, const Peer *besides) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        if (referee->peers[i] != besides && referee->peers[i]->role != ROLE_LOBBY) {
            return true;
        }
    }
    return false;
}

/* After an upgrade, a referee that only waits makes way for the new program's. */
static void greet(Referee *referee, Peer *peer, Message *line) {
    const bool is_same_user = peer->person.uid == geteuid();
    const int32_t version = message_int32(line, 1, INT32_MAX);
    if (!line->is_bad && version != PROTOCOL_VERSION) {
        referee->must_leave |=
            is_same_user && version > PROTOCOL_VERSION && !has_other_clients(referee, peer);
        peer_send_away(peer, REFUSAL_VERSION, PROTOCOL_VERSION);
        return;
    }
    const bool claims_own = message_choice(line, (const char *const[]){"other", "own", NULL});
    peer->person.is_own = claims_own && is_same_user;
    peer->person.member = message_number(line, 0, INT64_MAX);
    peer->role = ROLE_GREETED;
    const int64_t member = person_member(peer->person);
    const bool is_known = member == NO_MEMBER || members_have(&referee->database, member);
    const int failure = database_commit(&referee->database);
    if (!is_known) {
        peer_send_away(peer, failure != 0 ? REFUSAL_DISK : REFUSAL_REMOVED, failure);
    }
}

static void take_line(Referee *referee, Peer *peer, Message *line) {
    const char *verb = message_word(line);
    if (peer->role != ROLE_STRANGER) {
        line->is_bad |= !tables_take_line(referee, peer, verb, line) &&
                        !members_take_line(referee, peer, verb, line);
        referee->has_had_own_client |= peer->person.is_own && peer->role != ROLE_LOBBY;
    } else if (strcmp(verb, "hello") == 0) {
        greet(referee, peer, line);
    } else {
        line->is_bad = true;
    }
    if (line->is_bad) {
        peer_send_away(peer, REFUSAL_PROTOCOL, 0);
    }
}

/* Lines that came before a hang-up are still acted on, but none after the peer is sent away. */
static void take_lines(Referee *referee, Peer *peer) {
    Link *link = &peer->link;
    const bool has_hung_up = link->broken;
    link->broken = false;
    for (Message line; !link->broken && link_next(link, &line);) {
        if (peer->held_line.length > 0 ||
            (!peer->person.is_own && !rate_allows(line_limit, &peer->line_rate, referee->now))) {
            peer_send_away(peer, REFUSAL_PROTOCOL, 0);
        } else if (peer->person.is_own && strncmp(line.rest, "try ", strlen("try ")) == 0) {
            text_add(&peer->held_line, line.rest);
        } else {
            take_line(referee, peer, &line);
        }
    }
    link->broken |= has_hung_up;
}

/* A right code waits as long as a wrong one, so the wait tells nothing. Tries from the address of
 * the last wrong one go after the others, or one guesser could keep everyone out. */
static void try_held_codes(Referee *referee, bool from_last_guesser) {
    for (size_t i = 0; i < referee->peer_count && referee->now >= referee->next_code_try; i++) {
        Peer *peer = referee->peers[i];
        if (peer->held_line.length > 0 && !peer->link.broken &&
            (from_last_guesser || strstr(peer->held_line.data, referee->last_guesser) == NULL)) {
            take_line(referee, peer, &(Message){.rest = peer->held_line.data});
            text_cut(&peer->held_line, 0);
        }
    }
}

static Millis peer_deadline(const Referee *referee, const Peer *peer) {
    const size_t unsent = peer->link.unsent.length;
    if (peer->link.broken || unsent > (peer->person.is_own ? MOST_UNSENT : MOST_UNSENT_TO_OTHERS)) {
        return referee->now;
    }
    if (peer->role == ROLE_STRANGER || (peer->role == ROLE_GREETED && !peer->person.is_own)) {
        return peer->since + GREETING_TIMEOUT;
    }
    return unsent > 0 && peer->role != ROLE_PLAYER ? peer->since + STALL_TIMEOUT : NEVER;
}

static void drop_lost_peers(Referee *referee) {
    for (size_t i = 0; i < referee->peer_count;) {
        Peer *peer = referee->peers[i];
        if (referee->now < peer_deadline(referee, peer)) {
            i++;
            continue;
        }
        tables_drop_peer(referee, peer);
        free_peer(peer);
        referee->peer_count--;
        memmove(referee->peers + i, referee->peers + i + 1,
                (referee->peer_count - i) * sizeof(Peer *));
    }
}

/* The referee's time leaves out its own hold-ups, so no clock runs while it cannot take a move. */
static void pass_time(Referee *referee, Millis longest_expected) {
    const Millis real = clock_now();
    const bool was_held_up =
        signals_take(SIGNALLED_CONTINUE) || real - referee->read_at > longest_expected;
    if (was_held_up) {
        referee->must_resend_all = true; /* the players' own clocks have run on */
        referee->next_publish = referee->now;
    } else {
        referee->now += real - referee->read_at;
    }
    referee->read_at = real;
}

/* Returns when the next is due. */
static Millis checkpoint_if_due(Referee *referee) {
    if (referee->now >= referee->next_checkpoint) {
        database_checkpoint(&referee->database);
        referee->next_checkpoint = NEVER;
    } else if (database_needs_checkpoint(&referee->database)) {
        referee->next_checkpoint = min64(referee->next_checkpoint, referee->now + CHECKPOINT_DELAY);
    }
    return referee->next_checkpoint;
}

void server_turn(Referee *referee, struct pollfd *others, size_t other_count, Millis timeout) {
    Millis due = timeout != NEVER ? referee->now + timeout : NEVER;
    const size_t count = referee->peer_count;
    struct pollfd *fds = allocate(other_count + count, sizeof *fds);
    for (size_t i = 0; i < count; i++) {
        Peer *peer = referee->peers[i];
        const bool has_unsent = peer->link.unsent.length > 0;
        fds[i] = (struct pollfd){peer->link.fd, (short)(POLLIN | (has_unsent ? POLLOUT : 0)), 0};
        due = min64(due, peer_deadline(referee, peer));
        due = min64(due, peer->held_line.length > 0 ? referee->next_code_try : NEVER);
    }
    for (size_t i = 0; i < other_count; i++) {
        fds[count + i] = others[i];
    }
    due = min64(due, checkpoint_if_due(referee));
    pass_time(referee, LONG_TURN);
    due = min64(due, referee->next_publish);
    const Millis wait = due != NEVER ? max64(due - referee->now, 0) : NEVER;
    poll(fds, (nfds_t)(count + other_count),
         clock_timeout(wait != NEVER ? clock_now() + wait : NEVER));
    pass_time(referee, wait != NEVER ? wait + SECOND : NEVER);

    for (size_t i = 0; i < other_count; i++) {
        others[i].revents = fds[count + i].revents;
    }
    for (size_t i = 0; i < count; i++) {
        Peer *peer = referee->peers[i];
        if (fds[i].events == POLLIN && (peer->person.is_own || peer->role > ROLE_GREETED)) {
            peer->since = referee->now;
        }
        if ((fds[i].revents & ~POLLOUT) != 0 && !peer->link.broken) {
            link_receive(&peer->link);
            take_lines(referee, peer);
        }
    }
    free(fds);
    try_held_codes(referee, false);
    try_held_codes(referee, true);
    drop_lost_peers(referee);
    referee->next_publish = tables_publish(referee);
}

Millis server_needed_for(Referee *referee) {
    if (has_other_clients(referee, NULL) || referee->table_count > 0) {
        return NEVER;
    }
    const Millis owed_for = games_owed_until(&referee->database) - clock_wall();
    const Millis until =
        max64(referee->next_code_try, referee->has_had_own_client ? 0 : FIRST_CLIENT_TIMEOUT);
    database_commit(&referee->database);
    return max64(max64(owed_for, until - referee->now), 0);
}
