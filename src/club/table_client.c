/* The client's side of a table: it sends the player's commands, replaces the session with each
 * state that the referee sends, and reconnects when the connection is lost. */
#include "club/table_client.h"

#include "base/i18n.h"
#include "base/unicode.h"
#include "game/save.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RETRY_INTERVAL = 400, BRIEF_TIMEOUT = SECOND, MAX_ATTEMPTS = 5 };

TableClient *table_client_create(const Club *club, const GameType *const *types) {
    TableClient *table = allocate(1, sizeof *table);
    table->club = club;
    table->types = types;
    table->retry_at = table->reply_due = NEVER;
    connection_open(&table->connection, -1);
    return table;
}

void table_client_destroy(TableClient *table) {
    connection_close(&table->connection);
    free(table);
}

/* Parses the save at the end of a `state` line. Another account's
 * referee is not trusted, so this sets both players to be people, and takes the host's name from
 * the socket's owner. */
static bool parse_game(const TableClient *table, char *save, Session *session) {
    if (!save_parse_line(save, table->types, session)) {
        return false;
    }
    TableGame *game = &session->table;
    if (!session_is_at_table(session) || game->is_old) {
        session_free(session);
        return false;
    }
    session_set_two_humans(session);
    string_copy(game->host, sizeof game->host, table->host);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        const TablePlayer given = game->players[side];
        const bool is_other_host = table->host[0] != '\0' && side == game->host_side;
        club_display_name(table->club, table->host, is_other_host ? table->host : given.name,
                          game->players[side].name);
    }
    return true;
}

/* Replaces the session with one from the referee, keeping what only the player's copy records. */
static void replace_game(TableClient *table, Session *session, Session received) {
    const bool is_same_game = received.table.id == session->table.id;
    const bool had_seen_end = is_same_game && session_finished(session) && !session->table.unseen;
    received.scored = is_same_game && session->scored;
    received.table.unseen = session_finished(&received) && !had_seen_end &&
                            table->state.presence[received.table.side] == SEAT_AWAY;
    if (!is_same_game || received.cursor != session->cursor || !table_is_running(table)) {
        memset(table->asked, 0, sizeof table->asked);
    }
    if (received.table.began != session->table.began) {
        /* The pending command was meant for a game against an earlier guest. */
        table->pending.kind = PENDING_NONE;
    }
    table->events |= TABLE_NEW_STATE;
    table->events |= !is_same_game && session_is_at_table(session) ? TABLE_NEW_GAME : 0U;
    session_free(session);
    *session = received;
}

/* A reply to another command leaves a move that is still to be resent. */
static void finish_command(TableClient *table) {
    table->awaiting_reply = false;
    if (table->pending.is_sent) {
        table->pending.kind = PENDING_NONE;
    }
}

/* Handles a `state` or `done` line. Returns false if it is malformed. */
static bool handle_state(TableClient *table, Session *session, Message *line, bool is_reply) {
    TableState state;
    Session received;
    state.presence[SIDE_BLACK] = (Presence)message_choice(line, presence_words);
    state.presence[SIDE_WHITE] = (Presence)message_choice(line, presence_words);
    state.request = (Request)message_choice(line, request_words);
    state.requester = (Side)message_choice(line, side_names);
    const bool is_waiting = message_flag(line);
    state.watchers = message_int32(line, 0, INT32_MAX);
    const int32_t rating = message_int32(line, -INT32_MAX, INT32_MAX);
    const int32_t rating_change = message_int32(line, -INT32_MAX, INT32_MAX);
    if (line->is_bad || !parse_game(table, line->rest, &received)) {
        return false;
    }
    if (session->type != NULL && received.type != session->type) {
        session_free(&received);
        return false;
    }
    table->awaiting_reply = table->awaiting_reply && table->has_state;
    table->pending.is_sent = table->pending.is_sent && table->has_state;
    if (is_reply) {
        finish_command(table);
    }
    /* A state that was sent before our answer arrived must not bring the request back. */
    if (table->awaiting_reply && table->state.request == REQUEST_NONE) {
        state.request = REQUEST_NONE;
    }
    const Side absentee = state.presence[SIDE_BLACK] == SEAT_AWAY ? SIDE_BLACK : SIDE_WHITE;
    state.is_slow = game_is_slow(&received.table);
    table->absence =
        (Clocks){.running = is_waiting && !state.is_slow, .side = absentee, .since = clock_now()};
    table->move_timer = (Clocks){.running = is_waiting && state.is_slow, .since = clock_now()};
    table->state = state;
    received.table.rating = rating;
    received.table.rating_change = rating_change;
    table->has_state = table->has_had_state = table->connected = table->should_reconnect = true;
    table->is_stalled = false;
    replace_game(table, session, received);
    return true;
}

static void handle_chat(TableClient *table, Message *line) {
    char name[PLAYER_NAME_SIZE];
    const bool by_watcher = message_choice(line, (const char *const[]){"player", "watcher", NULL});
    club_display_name(table->club, table->host, message_text(line), name);
    chat_add(&table->chat, by_watcher, name, message_text(line));
}

static void handle_refusal(TableClient *table, Refusal reason) {
    table->events |= TABLE_REFUSAL;
    table->is_stalled |= reason == REFUSAL_DISK || reason == REFUSAL_DAMAGED;
    table->absence.running &= !table->is_stalled;
    table->move_timer.running &= !table->is_stalled;
}

/* Whether the pending command is a move for the position that the game is still in. */
static bool is_pending_move_current(const TableClient *table, const Session *session) {
    return table->pending.kind == PENDING_MOVE && table->pending.ply == session->cursor &&
           !session_finished(session);
}

/* Whether a refusal is of a move that arrived while the game was paused, as when the opponent's
 * connection had just dropped. Before the game has started, that aborts it instead. */
static bool was_move_refused_for_pause(const TableClient *table, const Session *session) {
    return table->has_state && table->pending.is_sent && session->table.started &&
           !table_is_running(table) && is_pending_move_current(table, session);
}

static void handle_line(TableClient *table, Session *session, Message *line) {
    enum { STATE, DONE, CHAT, BEAT, REFUSED, NOTICE, BYE };
    static const char *const verbs[] = {"state",   "done",   "chat", "beat",
                                        "refused", "notice", "bye",  NULL};
    const int32_t verb = message_choice(line, verbs);
    if (line->is_bad || (verb <= DONE && !handle_state(table, session, line, verb == DONE))) {
        table->disconnect_reason = REFUSAL_PROTOCOL;
        fail(&table->last_error, "%s", refusal_message(REFUSAL_PROTOCOL));
    } else if (verb == CHAT) {
        handle_chat(table, line);
    } else if (verb == REFUSED && was_move_refused_for_pause(table, session)) {
        table->awaiting_reply = table->pending.is_sent = false;
        return;
    } else if (verb >= REFUSED) {
        Error error;
        const Refusal reason = refusal_parse(line, table->host, &error);
        if (verb == BYE || (verb == REFUSED && !table->has_state)) {
            table->disconnect_reason = reason;
            table->last_error = error;
        } else if (!table->is_stalled) {
            handle_refusal(table, reason);
            table->last_error = error;
        }
    }
    if (verb == REFUSED) {
        finish_command(table);
    }
}

/* Forgets the parts of the state that cannot be relied on while the referee is unreachable. */
static void mark_unreachable(TableClient *table) {
    table->connected = table->absence.running = table->move_timer.running = false;
    table->state.request = REQUEST_NONE;
    table->reply_due = NEVER;
}

/* A user has one referee for each state folder, so the host may have several. Each call connects to
 * the next of them. Returns false when all have been tried. */
static bool connect_to_next_referee(TableClient *table, const TableGame *game) {
    Address found[MAX_REFEREES];
    uid_t host;
    /* An old save goes first to the player's own referee, which has imported any result that an
     * older release left for them. */
    if (!table->has_tried_own_referee && (game->host[0] == '\0' || game->is_old)) {
        table->has_tried_own_referee = true;
        table->host[0] = '\0';
        const bool is_connected = club_connect(table->club, &table->connection, &table->last_error);
        table->own_referee_failed = !is_connected && game->host[0] == '\0';
        if (is_connected) {
            return true;
        }
    }
    const size_t count = game->host[0] != '\0' && user_find(game->host, &host, NULL)
                             ? referees_list(host, found)
                             : 0;
    while (table->next_referee < count) {
        const Address *address = &found[table->next_referee++];
        if (club_connect_to(table->club, address, &table->connection)) {
            club_host_of(table->club, address, table->host);
            return true;
        }
    }
    return false;
}

static void schedule_retry(TableClient *table) {
    table->has_tried_own_referee = false;
    table->next_referee = 0;
    table->retry_at = clock_now() + RETRY_INTERVAL;
}

/* Connects to the next referee, and asks for our place. If none is left, schedules a retry. */
static bool reconnect(TableClient *table, const TableGame *game) {
    if (!connect_to_next_referee(table, game)) {
        schedule_retry(table);
        return false;
    }
    if (table->is_player) {
        connection_queue(&table->connection, "return %" PRId64 " %d %s\n", game->id, game->number,
                         side_names[game->side]);
    } else {
        connection_queue(&table->connection, "watch %s %" PRId64 "\n", game->name, game->id);
    }
    table->retry_at = NEVER;
    return true;
}

/* Closes the connection, and decides whether to reconnect. The game's referee may be down while
 * another of the same user's answers, so `unknown-game` is not final for a player who has been at
 * the table since this program started. */
static void handle_disconnect(TableClient *table, const TableGame *game) {
    const bool was_refused = !table->has_state && table->disconnect_reason != REFUSAL_NONE;
    const bool refusal_is_not_final =
        game->host[0] != '\0' &&
        (table->host[0] == '\0' || (table->disconnect_reason == REFUSAL_UNKNOWN_GAME &&
                                    table->has_had_state && game->started));
    connection_close(&table->connection);
    mark_unreachable(table);
    table->has_state = table->is_stalled = false;
    if (!table->should_reconnect) {
        return;
    }
    if (table->disconnect_reason == REFUSAL_NONE) {
        schedule_retry(table);
    } else if (was_refused && (reconnect(table, game) || refusal_is_not_final ||
                               table->disconnect_reason == REFUSAL_CROWDED ||
                               table->disconnect_reason == REFUSAL_DISK)) {
        table->disconnect_reason = REFUSAL_NONE;
    }
}

static void handle_lines(TableClient *table, Session *session) {
    connection_receive(&table->connection);
    for (Message line; table->disconnect_reason == REFUSAL_NONE &&
                       connection_next_line(&table->connection, &line);) {
        table->reply_due = NEVER;
        table->connected = table->has_state;
        handle_line(table, session, &line);
    }
    if (table->connection.broken || table->disconnect_reason != REFUSAL_NONE) {
        handle_disconnect(table, &session->table);
    }
}

static bool await_state(TableClient *table, Session *session, Millis timeout) {
    const Millis deadline = clock_now() + timeout;
    while (table->connection.fd >= 0 && !table->connected && !table->is_stalled &&
           connection_wait(&table->connection, deadline)) {
        handle_lines(table, session);
    }
    return table->connected;
}

/* Sends a new connection's request to open, join or watch a table, and waits for the first state.
 * Once a state has arrived, the client reconnects by itself. */
static bool request_table(TableClient *table, const char *request, Session *session, Error *error) {
    table->disconnect_reason = REFUSAL_NONE;
    connection_queue(&table->connection, "%s\n", request);
    fail(&table->last_error, _("The referee does not answer."));
    await_state(table, session, HEARTBEAT_TIMEOUT);
    table->events = 0;
    return (table->has_had_state && table->disconnect_reason == REFUSAL_NONE) ||
           fail(error, "%s", table->last_error.text);
}

/* Asks again if the referee exits, or is killed, before it answers. Its successor takes a live
 * table for closed until one of the players has returned to it. */
static bool request_own_table(TableClient *table, const char *request, Session *session,
                              Error *error) {
    for (int32_t attempt = 1; club_connect(table->club, &table->connection, error); attempt++) {
        if (request_table(table, request, session, error)) {
            return true;
        }
        const bool has_died = table->connection.fd < 0 && table->disconnect_reason == REFUSAL_NONE;
        const bool is_too_early = attempt > 1 && table->disconnect_reason == REFUSAL_CLOSED;
        if (attempt == MAX_ATTEMPTS || table->has_had_state || !(has_died || is_too_early)) {
            return false;
        }
        clock_sleep(is_too_early ? RETRY_INTERVAL : 0);
    }
    return false;
}

bool table_open(TableClient *table, const TableSettings *settings, const char *start_file,
                Session *session, Error *error) {
    const bool names_user = settings->guest[0] != '\0' && settings->challenged == NO_MEMBER;
    uid_t guest = NO_USER;
    char invited[sizeof "@-9223372036854775808"];
    Text request = {0};
    if (!table_name_valid(settings->name, error) ||
        (names_user && !user_find(settings->guest, &guest, error))) {
        return false;
    }
    if (settings->challenged != NO_MEMBER) {
        snprintf(invited, sizeof invited, "@%" PRId64, settings->challenged);
        string_copy(table->challenged, sizeof table->challenged, settings->guest);
    } else {
        snprintf(invited, sizeof invited, "%" PRIu32, (uint32_t)guest);
    }
    table->is_player = true;
    text_printf(&request, "%s %s %s %s %s %" PRId64 " %d %s\t",
                settings->days > 0 ? "open-slow" : "open", session->type->name, settings->name,
                side_names[settings->side], invited,
                settings->days > 0 ? (Millis)settings->days * DAY : settings->allowance,
                settings->rated, start_file);
    session_format_options(session, &request);
    const bool is_open = request_own_table(table, request.data, session, error);
    text_free(&request);
    if (table->disconnect_reason == REFUSAL_TABLE_NAME_IN_USE) {
        fail(error, _("a table named '%s' is already open"), settings->name);
    }
    return is_open;
}

bool table_enter(TableClient *table, const Address *referee, const char *name, bool as_player,
                 Session *session, Error *error) {
    char request[sizeof "watch  0" + TABLE_NAME_SIZE];
    table->is_player = as_player;
    snprintf(request, sizeof request, as_player ? "join %s" : "watch %s 0", name);
    if (referee == NULL) {
        return request_own_table(table, request, session, error);
    }
    club_host_of(table->club, referee, table->host);
    if (!club_connect_to(table->club, referee, &table->connection)) {
        return fail(error, "%s", refusal_message(REFUSAL_CLOSED));
    }
    return request_table(table, request, session, error);
}

void table_return(TableClient *table, Session *session) {
    table->is_player = table->should_reconnect = true;
    table->state.presence[session->table.side] = SEAT_PRESENT;
    table->state.presence[side_other(session->table.side)] = SEAT_AWAY;
    reconnect(table, &session->table);
    await_state(table, session, BRIEF_TIMEOUT);
}

void table_send_command(TableClient *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&table->connection.unsent, format, arguments);
    va_end(arguments);
    table->awaiting_reply = true;
    table->reply_due = min64(table->reply_due, clock_now() + HEARTBEAT_TIMEOUT);
    connection_queue(&table->connection, "\n");
    connection_flush(&table->connection);
}

static void send_pending(TableClient *table) {
    table->pending.is_sent = true;
    if (table->pending.kind == PENDING_MOVE) {
        table_send_command(table, "move %d %s", table->pending.ply, table->pending.move.text);
    } else {
        table_send_command(table, "resign");
    }
}

const char *table_kept_move(const TableClient *table) {
    const bool is_kept = table->pending.kind == PENDING_MOVE && !table_is_running(table) &&
                         table->disconnect_reason == REFUSAL_NONE;
    return is_kept ? table->pending.move.text : NULL;
}

/* Resends a move or a resignation after a lost connection or a pause, unless the state shows that
 * it arrived. */
static void resend_pending(TableClient *table, const Session *session) {
    if (table->pending.kind == PENDING_NONE || table->awaiting_reply || !table->connected) {
        return;
    }
    const bool is_move = table->pending.kind == PENDING_MOVE;
    if (is_move ? !is_pending_move_current(table, session) : session_finished(session)) {
        table->pending.kind = PENDING_NONE;
    } else if (!is_move || table_is_running(table)) {
        send_pending(table);
    }
}

uint32_t table_update(TableClient *table, Session *session) {
    const Millis now = clock_now();
    if (table->absence.running) {
        session->table.players[table->absence.side].away += now - table->absence.since;
        table->absence.since = now;
    }
    if (table->move_timer.running) {
        session->table.waited += now - table->move_timer.since;
        table->move_timer.since = now;
    }
    if (table->connection.fd >= 0) {
        handle_lines(table, session);
    }
    if (now >= table->reply_due) {
        mark_unreachable(table);
    }
    if (now >= table_deadline(table)) {
        reconnect(table, &session->table);
    }
    resend_pending(table, session);
    connection_flush(&table->connection);
    const uint32_t events = table->events;
    table->events = 0;
    return events;
}

Millis table_deadline(const TableClient *table) {
    return table->disconnect_reason == REFUSAL_NONE ? min64(table->reply_due, table->retry_at)
                                                    : NEVER;
}

void table_move(TableClient *table, int32_t ply, const char *move) {
    table->pending = (PendingCommand){.kind = PENDING_MOVE, .ply = ply};
    string_copy(table->pending.move.text, sizeof table->pending.move.text, move);
    send_pending(table);
}

void table_resign(TableClient *table) {
    table->pending = (PendingCommand){.kind = PENDING_RESIGNATION};
    send_pending(table);
}

/* The referee handles commands in order, so it sees any earlier move before the abort. */
bool table_abort_and_wait(TableClient *table, Session *session) {
    const Millis deadline = clock_now() + BRIEF_TIMEOUT;
    if (!table->connected) {
        return false;
    }
    table_send_command(table, "abort");
    while (table->has_state && !table_has_no_game(table, session) && !session->table.started &&
           connection_wait(&table->connection, deadline)) {
        handle_lines(table, session);
    }
    return table->disconnect_reason == REFUSAL_ABORTED || table_has_no_game(table, session);
}

void table_ask(TableClient *table, Request request) {
    table->asked[request] = true;
    table_send_command(table, "ask %s", request_words[request]);
}

/* The request is cleared at once, or the next key could answer it again before a slow referee
 * replies. */
void table_answer(TableClient *table, int32_t ply, bool yes) {
    table_send_command(table, "%s %d %s", yes ? "yes" : "no", ply,
                       request_words[table->state.request]);
    table->state.request = REQUEST_NONE;
}

void table_say(TableClient *table, const char *text) {
    char clean[CHAT_SIZE];
    utf8_sanitize(clean, sizeof clean, text);
    connection_queue(&table->connection, "say %s\n", clean);
    connection_flush(&table->connection);
}

/* A player who is counted as away sends `back` as a command, so that their keys wait for the state
 * that shows them present. */
void table_send_heartbeat(TableClient *table, const Session *session) {
    if (table->state.presence[session->table.side] == SEAT_AWAY && !table->awaiting_reply) {
        table_send_command(table, "back");
        return;
    }
    table->reply_due = min64(table->reply_due, clock_now() + HEARTBEAT_TIMEOUT);
    connection_queue(&table->connection, "beat\n");
    connection_flush(&table->connection);
}

void table_confirm_result(TableClient *table) {
    connection_queue(&table->connection, "seen\n");
    connection_flush(&table->connection);
}
