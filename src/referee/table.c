/* The rules of a table: seats, moves, requests and rematches. */
#include "table.h"

#include "base/rng.h"
#include "storage.h"

#include <stdlib.h>
#include <string.h>

/* A game's id has 48 random bits, which are twelve hex digits. */
enum { ID_BITS_DROPPED = 16 };

int64_t table_generate_id(void) {
    return max64((int64_t)(rng_entropy() >> ID_BITS_DROPPED), 1);
}

Table *table_create(Session session) {
    Table *table = allocate(1, sizeof *table);
    table->session = session;
    table->invited = NO_USER;
    table->absentee = table->no_show = NO_ABSENTEE;
    table->absence_charged_until = table->waiting_charged_until = table->watchers_due = NEVER;
    if (!session_is_at_table(&session)) {
        table->session.table.id = table_generate_id();
    }
    return table;
}

void table_destroy(Table *table) {
    session_free(&table->session);
    text_free(&table->start_file);
    text_free(&table->last_summary);
    free(table);
}

Presence table_presence(const Table *table, Side side) {
    const Seat *seat = &table->seats[side];
    if (!seat->is_taken) {
        return SEAT_FREE;
    }
    return seat->peer != NULL && !seat->is_frozen ? SEAT_PRESENT : SEAT_AWAY;
}

void table_clear_requests(Table *table) {
    table->request = REQUEST_NONE;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        memset(table->seats[side].asked, 0, sizeof table->seats[side].asked);
    }
}

static void disconnect_seat(Seat *seat, Refusal reason) {
    if (seat->peer != NULL) {
        peer_disconnect(seat->peer, reason, 0);
        seat->peer->table = NULL;
        seat->peer = NULL;
    }
}

void table_close(Table *table, Refusal reason) {
    disconnect_seat(&table->seats[SIDE_BLACK], reason);
    disconnect_seat(&table->seats[SIDE_WHITE], reason);
    table->is_kept = false;
    table->absence_charged_until = table->waiting_charged_until = NEVER;
    table_mark_changed(table);
}

void table_call_off(Table *table, NoticeKind why) {
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        if (table_presence(table, side) == SEAT_AWAY) {
            table->seats[side].notice = why;
        }
    }
    table_close(table, why == NOTICE_DECLINED ? REFUSAL_CHALLENGE_DECLINED : REFUSAL_ABORTED);
}

void table_note_activity(const Referee *referee, Table *table, Side side) {
    Seat *seat = &table->seats[side];
    table->needs_broadcast |= seat->is_frozen;
    seat->is_frozen = false;
    seat->last_heard = referee->now;
    table_update_time(table, referee->now);
}

bool table_would_rate(Referee *referee, const Table *table, Identity guest) {
    const Session *session = &table->session;
    const int64_t host = identity_member(table->seats[session->table.host_side].identity);
    return table->wants_rating &&
           time_control_limits_both(time_control_of(session->type, session->setup)) &&
           host != NO_MEMBER && identity_member(guest) != NO_MEMBER && host != guest.member &&
           results_may_rate(&referee->database, host, guest.member, session->table.tournament);
}

/* A random start is drawn only once the guest has arrived, or the host could study it. A
 * tournament's game cannot be aborted, so it has started from this moment. */
static void begin_game(Referee *referee, Table *table) {
    Session *session = &table->session;
    session->table.began = clock_wall();
    session->table.waited = 0;
    session->table.started = table_is_in_tournament(table);
    table->is_kept |= table_is_slow(table);
    session->table.rated =
        table_would_rate(referee, table, table->seats[table_guest_side(table)].identity);
    if (session->type->table->play_random_start != NULL) {
        session->type->table->play_random_start(session, text_string(&table->start_file));
    }
    table_mark_changed(table);
}

/* A database that cannot be read keeps nobody out. */
static bool is_kept_out(Database *database, int64_t member) {
    return !member_may_come(database, member) && database->failure == 0;
}

/* A member who is removed or banned cannot return. Their opponent may claim a live game at once,
 * and need not come to claim a slow one. */
static void handle_if_kept_out(Referee *referee, Table *table, Side side) {
    const int64_t member = identity_member(table->seats[side].identity);
    if (member == NO_MEMBER || session_finished(&table->session) ||
        !is_kept_out(&referee->database, member)) {
        return;
    }
    if (table_is_slow(table) && table->session.table.started) {
        session_forfeit(&table->session, FORFEIT_AWAY, side);
        table->session.table.waited = 0;
        table_clear_requests(table);
        table_mark_changed(table);
    } else if (table_is_slow(table)) {
        table_call_off(table, NOTICE_NOT_STARTED);
    } else if (table->session.table.started) {
        table->absentee = table_is_in_tournament(table) ? table->absentee : (int32_t)side;
        table->session.table.players[side].away = table->session.table.allowance;
    }
}

/* The host's lobby names the member, who may have been renamed, removed or banned. */
static void follow_challenged_member(Referee *referee, Table *table) {
    if (table->challenged == NO_MEMBER || table_is_full(table) || !table->is_kept) {
        return;
    }
    table->must_relist = true;
    if (is_kept_out(&referee->database, table->challenged)) {
        table_call_off(table, NOTICE_NOT_STARTED);
    }
}

void table_refresh_players(Referee *referee, Table *table) {
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        if (table->seats[side].is_taken) {
            identity_name(&referee->database, table->seats[side].identity,
                          table->session.table.players[side].name);
            handle_if_kept_out(referee, table, side);
        }
    }
    follow_challenged_member(referee, table);
    table->waits_for_server = table->needs_server && !server_is_serving(referee);
    table->needs_broadcast = true;
}

void table_sit(Referee *referee, Table *table, Side side, Peer *peer) {
    Seat *seat = &table->seats[side];
    const bool is_new_guest = !seat->is_taken && side == table_guest_side(table);
    disconnect_seat(seat, REFUSAL_REPLACED);
    /* An old connection may have been frozen, so its silence is charged as time away. */
    table_update_time(table, referee->now);
    if (!seat->is_taken) {
        *seat = (Seat){.is_taken = true, .identity = peer->identity};
        table_mark_changed(table);
    }
    seat->peer = peer;
    peer->role = ROLE_PLAYER;
    peer->table = table;
    if (table_is_slow(table) && peer->is_confined && !table->needs_server) {
        table->needs_server = table->is_unsaved = true;
    }
    table_refresh_players(referee, table);
    if (is_new_guest || (table_is_in_tournament(table) && table->is_kept &&
                         !table->session.table.started && table_both_present(table))) {
        table->seats[side_other(side)].last_heard = referee->now; /* no heartbeat was due before */
        begin_game(referee, table);
    }
    table_note_activity(referee, table, side);
}

/* Returns the table to waiting for a guest. The next guest must not see this guest's chat, nor get
 * a start that the host has seen. */
static void abort_game(Table *table) {
    const Side guest = table_guest_side(table);
    const TableRules *rules = table->session.type->table;
    if (rules->prepare_next_game != NULL) {
        rules->prepare_next_game(table->session.setup, 0);
    }
    table->first_chat_of_guest = table->chat.count;
    disconnect_seat(&table->seats[guest], REFUSAL_ABORTED);
    table->seats[guest] = (Seat){0};
    table->session.table.players[guest] = (TablePlayer){0};
    table->session.table.rated = false;
    session_seek(&table->session, 0);
    session_drop_undone(&table->session);
    table_mark_changed(table);
}

void table_settle(Table *table, Outcome for_black) {
    table->session.table.rated = false;
    if (for_black == OUTCOME_DRAW) {
        session_agree_draw(&table->session);
    } else {
        session_forfeit(&table->session, FORFEIT_AWAY,
                        for_black == OUTCOME_WIN ? SIDE_WHITE : SIDE_BLACK);
    }
    table_clear_requests(table);
    table_mark_changed(table);
}

/* That is stored only where it decides how long the referee must stay. */
void table_note_result_seen(Table *table, Side side) {
    Seat *seat = &table->seats[side];
    if (!table->has_stored_result || seat->has_result) {
        return;
    }
    seat->has_result = true;
    table->is_unsaved |= !seat->identity.is_own || table->is_kept;
    table->is_kept &= !table->seats[side_other(side)].has_result;
}

void table_leave(Referee *referee, Table *table, Side side) {
    table->seats[side].peer = NULL;
    table->needs_broadcast = true;
    table_update_time(table, referee->now);
    if (table_is_slow(table) || table_is_in_tournament(table)) {
        return;
    }
    if (!table->session.table.started) {
        abort_game(table);
    } else if (table->absentee != NO_ABSENTEE && table->absentee != (int32_t)side) {
        table->absentee = NO_ABSENTEE; /* both have left, so the game waits for both */
        table_mark_changed(table);
    }
}

/* The players swap sides, and each keeps their own time limit. */
static void start_rematch(Referee *referee, Table *table) {
    Session *session = &table->session;
    const GameType *type = session->type;
    const TableGame last = session->table;
    const Seat black = table->seats[SIDE_BLACK];
    Session next;
    TimeControl *control = time_control_of(type, session->setup);
    *control = time_control_swapped(*control);
    if (type->table->prepare_next_game != NULL) {
        type->table->prepare_next_game(session->setup, last.number);
    }
    session_start(&next, type, session->setup, "", NULL);
    session_free(session);
    *session = next;
    session->table = (TableGame){.id = table_generate_id(),
                                 .number = last.number + 1,
                                 .host_side = side_other(last.host_side),
                                 .allowance = last.allowance,
                                 .move_time = last.move_time};
    string_copy(session->table.name, TABLE_NAME_SIZE, last.name);
    table->seats[SIDE_BLACK] = table->seats[SIDE_WHITE];
    table->seats[SIDE_WHITE] = black;
    table->seats[SIDE_BLACK].has_result = table->seats[SIDE_WHITE].has_result = false;
    table->has_stored_result = false;
    table_refresh_players(referee, table);
    begin_game(referee, table);
}

static void take_back(Session *session, Side side) {
    const ClockReading reading = clocks_read(session);
    session_seek(session, session_last_move_of(session, side));
    clocks_ensure_minimum(session, reading);
    session_drop_undone(session);
    session->marks |= MARK_UNDO;
    session->table.waited = 0;
}

static bool is_possible(const Table *table, Side side, Request request) {
    switch (request) {
    case REQUEST_UNDO:
        return !session_finished(&table->session) &&
               session_last_move_of(&table->session, side) >= 0;
    case REQUEST_DRAW:
    case REQUEST_ADJOURN:
        return table_in_progress(table);
    case REQUEST_REMATCH:
        /* A slow game must be stored as closed before another takes its table. */
        return table->has_stored_result &&
               !(table_is_slow(table) && (table->is_kept || table->is_unsaved));
    case REQUEST_NONE:
    case REQUEST_COUNT:
        break;
    }
    return false;
}

/* Carries out the open request. The players learn what changed from the save in the next state. */
static void grant_request(Referee *referee, Table *table) {
    const Request request = table->request;
    table_clear_requests(table);
    table_mark_changed(table);
    switch (request) {
    case REQUEST_UNDO:
        take_back(&table->session, table->requester);
        break;
    case REQUEST_DRAW:
        session_agree_draw(&table->session);
        table->session.table.waited = 0;
        break;
    case REQUEST_ADJOURN:
        disconnect_seat(&table->seats[SIDE_BLACK], REFUSAL_ADJOURNED);
        disconnect_seat(&table->seats[SIDE_WHITE], REFUSAL_ADJOURNED);
        break;
    case REQUEST_REMATCH:
        start_rematch(referee, table);
        break;
    case REQUEST_NONE:
    case REQUEST_COUNT:
        break;
    }
}

/* An answer names its request and ply, so that a late yes to an undo cannot accept a draw. */
static bool answer_request(Referee *referee, Table *table, Side side,
                           const PlayerCommand *command) {
    if (table->request == REQUEST_NONE || table->requester == side ||
        command->request != table->request || command->ply != table->session.cursor) {
        return false;
    }
    if (command->kind == PLAYER_YES) {
        grant_request(referee, table);
        return true;
    }
    Peer *requester = table->seats[table->requester].peer;
    if (requester != NULL) { /* in a slow game they may have left */
        peer_send_reason(requester, "notice", REFUSAL_DECLINED, 0);
    }
    table->request = REQUEST_NONE;
    return true;
}

/* A player may make each request once per position, so that they cannot pester the opponent. If
 * both players make the same offer, it is granted. */
static bool make_request(Referee *referee, Table *table, Side side, Request request) {
    if (request != REQUEST_UNDO && table->request == request && table->requester != side) {
        grant_request(referee, table);
        return true;
    }
    if (!table_takes_moves(table) || !request_is_allowed(&table->session.table, request, NULL) ||
        !is_possible(table, side, request) || table->request != REQUEST_NONE ||
        table->seats[side].asked[request]) {
        return false;
    }
    table->request = request;
    table->requester = side;
    table->seats[side].asked[request] = true;
    return true;
}

/* A move names its ply, so that a move sent before an undo is not played after it. */
static bool play_move(const Referee *referee, Table *table, Side side,
                      const PlayerCommand *command) {
    Session *session = &table->session;
    if (!table_takes_moves(table) || command->ply != session->cursor ||
        session_to_move(session) != side || !session_play(session, command->move, NULL)) {
        return false;
    }
    if (!session->table.started &&
        (session_last_move_of(session, side_other(side)) >= 0 || session_finished(session))) {
        session->table.started = true;
        table->seats[side_other(side)].last_heard = referee->now; /* no heartbeat was due before */
    }
    return true;
}

static bool may_claim(const Table *table, Side side) {
    return table->absentee == (int32_t)side_other(side) &&
           allowance_left(&table->session.table, side_other(side)) == 0;
}

/* Handles a move, a claim, a resignation or an abort. Returns whether the game has changed. */
static bool change_game(const Referee *referee, Table *table, Side side,
                        const PlayerCommand *command) {
    Session *session = &table->session;
    if (command->kind == PLAYER_MOVE) {
        return play_move(referee, table, side, command);
    }
    if (command->kind == PLAYER_CLAIM) {
        return may_claim(table, side) && session_forfeit(session, FORFEIT_AWAY, side_other(side));
    }
    if (session->table.started) {
        return command->kind == PLAYER_RESIGN && session_forfeit(session, FORFEIT_RESIGN, side);
    }
    /* A stranger who sits down at a slow table can only free the seat again. */
    if (table_is_slow(table) &&
        (side == session->table.host_side || table->challenged != NO_MEMBER)) {
        table_call_off(table, NOTICE_ABORTED);
        return true;
    }
    if (!table_is_full(table) || table_is_in_tournament(table)) {
        return false;
    }
    abort_game(table); /* before both have moved, resigning also aborts */
    return true;
}

bool table_execute(Referee *referee, Table *table, Side side, const PlayerCommand *command) {
    bool is_done = command->kind == PLAYER_BACK;
    if (command->kind == PLAYER_ASK) {
        is_done = make_request(referee, table, side, command->request);
    } else if (command->kind == PLAYER_YES || command->kind == PLAYER_NO) {
        is_done = answer_request(referee, table, side, command);
    } else if (!is_done && change_game(referee, table, side, command)) {
        is_done = true;
        table->session.table.waited = 0;
        table_clear_requests(table);
        table_mark_changed(table);
    }
    table->needs_broadcast |= is_done;
    table->is_unsaved |= is_done && table_is_slow(table); /* its open request is stored too */
    table_update_time(table, referee->now);
    return is_done;
}
