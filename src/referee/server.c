/* The referee's event loop. It accepts peers, dispatches their lines, enforces timeouts and rate
 * limits, and never blocks on any one peer. */
#include "server.h"

#include "base/async.h"
#include "base/i18n.h"
#include "notices.h"
#include "race_protocol.h"
#include "race_report.h"
#include "race_upkeep.h"
#include "storage.h"
#include "tournaments.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    GREETING_TIMEOUT = 3 * SECOND,
    FIRST_CLIENT_TIMEOUT = 3 * SECOND,
    SEND_TIMEOUT = 10 * SECOND,     /* for a peer that is not a player to read what is queued */
    CHECKPOINT_DELAY = 500,         /* after a change, so that the players are sent it first */
    SLOW_ITERATION = 250,           /* an iteration that takes longer is not charged to any clock */
    MAX_UNSENT = 64 << 20,          /* bytes queued for a trusted peer */
    MAX_UNSENT_TO_OTHERS = 1 << 20, /* bytes queued for any other peer */
    MAX_ONLOOKERS = 500,            /* lobbies and watchers of all other users together */
    MAX_IDLE_PEERS = 64             /* other users' connections that have not requested anything */
};

/* A peer that is not trusted is disconnected if it sends lines faster than this. */
static const RateLimit line_limit = {.burst = 200, .interval = 5};

void peer_send_reason(Peer *peer, const char *verb, Refusal reason, int32_t detail) {
    connection_queue(&peer->connection, "%s %s %d\n", verb, refusal_word(reason), detail);
}

void peer_disconnect(Peer *peer, Refusal reason, int32_t detail) {
    peer_send_reason(peer, "bye", reason, detail);
    peer->connection.broken = true;
}

int server_commit(Referee *referee) {
    const int failure = database_commit(&referee->database);
    if (failure != 0 && strcmp(referee->database.error.text, referee->logged_failure.text) != 0) {
        referee->logged_failure = referee->database.error;
        club_log(referee->folder.text, "%s", referee->logged_failure.text);
    }
    return failure;
}

static bool open_database(Referee *referee, const char *path, Error *error) {
    Database *database = &referee->database;
    Path kiosk;
    if (!database_open(database, path, error)) {
        return false;
    }
    if (database->is_new && !migrate(referee, error)) {
        return false;
    }
    if (database_commit(database) != 0) {
        return fail(error, "%s", database->error.text);
    }
    if (database->is_new &&
        access(path_format(&kiosk, "%s/kiosk", referee->folder.text), F_OK) == 0) {
        club_log(referee->folder.text, "%s was missing, so a new one was made", path);
    }
    return true;
}

Referee *server_create(const char *folder, const char *database_path, const GameType *const *types,
                       Error *error) {
    Referee *referee = allocate(1, sizeof *referee);
    Error cause;
    referee->types = types;
    referee->next_save = referee->next_checkpoint = NEVER;
    path_format(&referee->folder, "%s", folder);
    if (!open_database(referee, database_path, &cause)) {
        club_log(referee->folder.text, "%s", cause.text);
        server_destroy(referee);
        fail(error, "%s", cause.text);
        return NULL;
    }
    games_delete_abandoned(&referee->database);
    signups_delete_old(&referee->database);
    server_commit(referee);
    race_upkeep_load(referee);
    slow_games_reopen(referee);
    tournaments_resume(referee);
    referee->real_time = clock_now();
    referee->next_publish = referee->now;
    return referee;
}

static void free_peer(Peer *peer) {
    connection_flush(&peer->connection);
    connection_close(&peer->connection);
    text_free(&peer->queued_login);
    free(peer);
}

/* The players are not treated as having left, so their games stay in the database unchanged. */
void server_destroy(Referee *referee) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        free_peer(referee->peers[i]);
    }
    for (size_t i = 0; i < referee->table_count; i++) {
        table_destroy(referee->tables[i]);
    }
    race_upkeep_unload(referee);
    database_close(&referee->database);
    free(referee->timetables);
    free(referee->peers);
    free(referee);
}

/* Drops other users' oldest connections that are not players, so that they cannot crowd a player
 * out. */
static void make_room_for_other(const Referee *referee) {
    size_t onlookers = 0;
    size_t idle_peers = 0;
    for (size_t i = referee->peer_count; i-- > 0;) {
        Peer *peer = referee->peers[i];
        if (peer->identity.uid != geteuid() && peer->role != ROLE_PLAYER &&
            !peer->connection.broken) {
            peer->connection.broken = peer->role <= ROLE_GREETED ? ++idle_peers >= MAX_IDLE_PEERS
                                                                 : ++onlookers >= MAX_ONLOOKERS;
        }
    }
}

void server_add_peer(Referee *referee, int fd, uid_t uid) {
    Peer *peer = allocate(1, sizeof *peer);
    connection_open(&peer->connection, fd);
    peer->identity.uid = uid;
    peer->since = referee->now;
    peer->connection.broken = uid == NO_USER;
    if (uid != geteuid()) {
        make_room_for_other(referee);
    }
    referee->peers = reallocate(referee->peers, referee->peer_count + 1, sizeof(Peer *));
    referee->peers[referee->peer_count++] = peer;
}

void server_drop_lobbies(const Referee *referee) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        referee->peers[i]->connection.broken |= referee->peers[i]->role == ROLE_LOBBY;
    }
}

bool server_has_other_clients(const Referee *referee, const Peer *besides) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        if (referee->peers[i] != besides && referee->peers[i]->role != ROLE_LOBBY) {
            return true;
        }
    }
    return false;
}

bool server_is_serving(const Referee *referee) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        if (referee->peers[i]->is_server) {
            return true;
        }
    }
    return false;
}

void server_announce_change(const Referee *referee) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        if (referee->peers[i]->follows_changes) {
            connection_queue(&referee->peers[i]->connection, "change\n");
        }
    }
}

void server_list_events(Referee *referee, Peer *lobby) {
    if (lobby->identity.is_own) {
        connection_queue(&lobby->connection, "events\n");
        race_report_to_lobby(referee, lobby);
        tournaments_list_for_lobby(referee, lobby);
        notices_send(&referee->database, lobby);
    }
}

static void relist_events(Referee *referee) {
    for (size_t i = 0; i < referee->peer_count && referee->must_relist_events; i++) {
        if (referee->peers[i]->role == ROLE_LOBBY) {
            server_list_events(referee, referee->peers[i]);
        }
    }
    referee->must_relist_events = false;
    server_commit(referee);
}

/* A login that was admitted before its member's code was replaced must not go on afterwards. */
static bool names_code_of(Database *database, int64_t member, Message *line) {
    for (const char *code; (code = next_word(&line->rest)) != NULL;) {
        if (member_with_code(database, code) == member) {
            return true;
        }
    }
    return false;
}

/* After an upgrade, a referee with no other clients exits so that the new version can start. */
static void handle_hello(Referee *referee, Peer *peer, Message *line) {
    enum { OTHER, OWN, CONFINED, SERVER };
    const bool is_same_user = peer->identity.uid == geteuid();
    const int32_t version = message_int32(line, 1, INT32_MAX);
    if (!line->is_bad && version != PROTOCOL_VERSION) {
        referee->must_exit |=
            is_same_user && version > PROTOCOL_VERSION && !server_has_other_clients(referee, peer);
        peer_disconnect(peer, REFUSAL_VERSION, PROTOCOL_VERSION);
        return;
    }
    const int32_t claim =
        message_choice(line, (const char *const[]){"other", "own", "confined", "server", NULL});
    peer->identity.is_own = claim != OTHER && is_same_user;
    peer->is_confined = claim == CONFINED;
    peer->is_server = claim == SERVER && is_same_user;
    referee->must_resend_all |= peer->is_server;
    peer->identity.member = message_number(line, 0, INT64_MAX);
    string_copy(peer->origin.address, IP_ADDRESS_SIZE, message_text(line));
    string_copy(peer->origin.key, KEY_SIZE, message_text(line));
    peer->role = ROLE_GREETED;
    const int64_t member = identity_member(peer->identity);
    if (member == NO_MEMBER) {
        return;
    }
    const bool is_known = member_exists(&referee->database, member);
    const bool is_banned = member_is_banned(&referee->database, member);
    const bool has_code = !peer->is_confined || names_code_of(&referee->database, member, line);
    const int failure = server_commit(referee);
    if (!is_known || failure != 0) {
        peer_disconnect(peer, failure != 0 ? REFUSAL_DISK : REFUSAL_REMOVED, failure);
    } else if (is_banned) {
        peer_disconnect(peer, REFUSAL_BANNED, 0);
    } else if (!has_code) {
        peer_disconnect(peer, REFUSAL_RECODED, 0);
    }
    server_announce_change(referee);
}

static void handle_line(Referee *referee, Peer *peer, Message *line) {
    const char *verb = message_word(line);
    if (peer->role != ROLE_NEW) {
        line->is_bad |= !table_protocol_handle(referee, peer, verb, line) &&
                        !race_protocol_handle(referee, peer, verb, line) &&
                        !kiosk_protocol_handle(referee, peer, verb, line);
        referee->has_had_own_client |= peer->identity.is_own && peer->role != ROLE_LOBBY;
    } else if (strcmp(verb, "hello") == 0) {
        handle_hello(referee, peer, line);
    } else {
        line->is_bad = true;
    }
    if (line->is_bad) {
        peer_disconnect(peer, REFUSAL_PROTOCOL, 0);
    }
}

/* Whether the line is a request that could be used to guess a code. The verb is found as
 * message_word() finds it, so that no spacing gets such a request past the queue. */
static bool is_login_attempt(const char *line) {
    const char *verb = line + strspn(line, WHITE_SPACE);
    return prefix_length(verb, "try") > 0 || prefix_length(verb, "enrol") > 0;
}

/* Lines that arrived before a hang-up are still handled, but none after the referee disconnects the
 * peer. A login attempt is queued for try_queued_logins(). */
static void handle_lines(Referee *referee, Peer *peer) {
    Connection *connection = &peer->connection;
    const bool has_hung_up = connection->broken;
    connection->broken = false;
    for (Message line; !connection->broken && connection_next_line(connection, &line);) {
        if (peer->queued_login.length > 0 ||
            (!peer_is_trusted(peer) &&
             !rate_limit_allows(line_limit, &peer->line_rate, referee->now))) {
            peer_disconnect(peer, REFUSAL_PROTOCOL, 0);
        } else if (peer->identity.is_own && is_login_attempt(line.rest)) {
            text_add(&peer->queued_login, line.rest);
        } else {
            handle_line(referee, peer, &line);
        }
    }
    connection->broken |= has_hung_up;
}

static bool is_last_guesser(const Referee *referee, const Peer *peer) {
    char network[IP_ADDRESS_SIZE];
    address_network(peer->origin.address, network);
    return strcmp(network, referee->last_guesser) == 0;
}

/* A right code waits as long as a wrong one, so the delay reveals nothing. Attempts from the
 * address of the last wrong code are tried after the others, or one guesser could lock everyone
 * out. */
static void try_queued_logins(Referee *referee, bool from_last_guesser) {
    for (size_t i = 0; i < referee->peer_count && referee->now >= referee->next_login; i++) {
        Peer *peer = referee->peers[i];
        if (peer->queued_login.length > 0 && !peer->connection.broken &&
            (from_last_guesser || !is_last_guesser(referee, peer))) {
            handle_line(referee, peer, &(Message){.rest = peer->queued_login.data});
            text_truncate(&peer->queued_login, 0);
        }
    }
}

/* When to drop the peer if nothing changes, or NEVER. */
static Millis peer_deadline(const Referee *referee, const Peer *peer) {
    const size_t unsent = peer->connection.unsent.length;
    if (peer->connection.broken ||
        unsent > (peer_is_trusted(peer) ? MAX_UNSENT : MAX_UNSENT_TO_OTHERS)) {
        return referee->now;
    }
    if (peer->role == ROLE_NEW || (peer->role == ROLE_GREETED && !peer->identity.is_own)) {
        return peer->since + GREETING_TIMEOUT;
    }
    return unsent > 0 && peer->role != ROLE_PLAYER ? peer->since + SEND_TIMEOUT : NEVER;
}

static void drop_expired_peers(Referee *referee) {
    for (size_t i = 0; i < referee->peer_count;) {
        Peer *peer = referee->peers[i];
        if (referee->now < peer_deadline(referee, peer)) {
            i++;
            continue;
        }
        table_protocol_drop_peer(referee, peer);
        race_protocol_drop_peer(referee, peer);
        if (identity_member(peer->identity) != NO_MEMBER) {
            server_announce_change(referee);
        }
        referee->must_resend_all |= peer->is_server;
        free_peer(peer);
        referee->peer_count--;
        memmove(referee->peers + i, referee->peers + i + 1,
                (referee->peer_count - i) * sizeof(Peer *));
    }
}

/* Advances `now`, unless the process was suspended or took longer than expected. So no player's
 * clock runs while the referee cannot accept a move. */
static void advance_time(Referee *referee, Millis longest_expected) {
    const Millis real = clock_now();
    const bool was_held_up =
        signals_take(SIGNALLED_CONTINUE) || real - referee->real_time > longest_expected;
    if (was_held_up) {
        referee->must_resend_all = true; /* the clients' clocks have run ahead */
        referee->next_publish = referee->now;
    } else {
        referee->now += real - referee->real_time;
    }
    referee->real_time = real;
}

/* Returns the time of the next checkpoint, or NEVER. */
static Millis checkpoint_if_due(Referee *referee) {
    if (referee->now >= referee->next_checkpoint) {
        database_checkpoint(&referee->database);
        referee->next_checkpoint = NEVER;
    } else if (database_needs_checkpoint(&referee->database)) {
        referee->next_checkpoint = min64(referee->next_checkpoint, referee->now + CHECKPOINT_DELAY);
    }
    return referee->next_checkpoint;
}

void server_poll(Referee *referee, struct pollfd *others, size_t other_count, Millis timeout) {
    Millis due = timeout != NEVER ? referee->now + timeout : NEVER;
    const size_t count = referee->peer_count;
    struct pollfd *fds = allocate(other_count + count, sizeof *fds);
    for (size_t i = 0; i < count; i++) {
        Peer *peer = referee->peers[i];
        const bool has_unsent = peer->connection.unsent.length > 0;
        fds[i] =
            (struct pollfd){peer->connection.fd, (short)(POLLIN | (has_unsent ? POLLOUT : 0)), 0};
        due = min64(due, peer_deadline(referee, peer));
        due = min64(due, peer->queued_login.length > 0 ? referee->next_login : NEVER);
    }
    for (size_t i = 0; i < other_count; i++) {
        fds[count + i] = others[i];
    }
    due = min64(due, checkpoint_if_due(referee));
    advance_time(referee, SLOW_ITERATION);
    due = min64(due, referee->next_publish);
    const Millis wait = due != NEVER ? max64(due - referee->now, 0) : NEVER;
    poll(fds, (nfds_t)(count + other_count),
         clock_timeout(wait != NEVER ? clock_now() + wait : NEVER));
    advance_time(referee, wait != NEVER ? wait + SECOND : NEVER);

    for (size_t i = 0; i < other_count; i++) {
        others[i].revents = fds[count + i].revents;
    }
    for (size_t i = 0; i < count; i++) {
        Peer *peer = referee->peers[i];
        if (fds[i].events == POLLIN && (peer->identity.is_own || peer->role > ROLE_GREETED)) {
            peer->since = referee->now;
        }
        if ((fds[i].revents & ~POLLOUT) != 0 && !peer->connection.broken) {
            connection_receive(&peer->connection);
            handle_lines(referee, peer);
        }
    }
    free(fds);
    try_queued_logins(referee, false);
    try_queued_logins(referee, true);
    drop_expired_peers(referee);
    const Millis races_due = race_upkeep_publish(referee);
    referee->next_publish = min64(races_due, table_protocol_publish(referee));
    referee->next_publish = min64(referee->next_publish, tournaments_update(referee));
    relist_events(referee);
}

/* A table that is only waiting for people can be opened again by the next referee. */
static bool has_busy_table(const Referee *referee) {
    for (size_t i = 0; i < referee->table_count; i++) {
        if (referee->tables[i]->is_unsaved || table_next_deadline(referee->tables[i]) != NEVER) {
            return true;
        }
    }
    return false;
}

Millis server_needed_for(Referee *referee) {
    if (server_has_other_clients(referee, NULL) || has_busy_table(referee) ||
        race_upkeep_needs_referee(referee)) {
        return NEVER;
    }
    const Millis owed_for = games_owed_until(&referee->database) - clock_wall();
    const Millis until =
        max64(referee->next_login, referee->has_had_own_client ? 0 : FIRST_CLIENT_TIMEOUT);
    server_commit(referee);
    return max64(max64(owed_for, until - referee->now), 0);
}
