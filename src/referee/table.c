#include "table.h"

#include "base/rng.h"
#include "members.h"
#include "results.h"

#include <stdlib.h>
#include <string.h>

/* It leaves twelve hex digits. */
enum { ID_BITS_DROPPED = 16 };

/* Running time is saved this often, so a referee that is killed gives little of it back. */
enum { TIME_SAVE_INTERVAL = 5 * SECOND };

static int64_t invent_id(void) {
    return max64((int64_t)(rng_entropy() >> ID_BITS_DROPPED), 1);
}

Table *table_create(Session session) {
    Table *table = allocate(1, sizeof *table);
    table->session = session;
    table->invited = NO_USER;
    table->absentee = NO_ABSENTEE;
    table->absence_charged_until = table->watchers_due = NEVER;
    if (!session_is_at_table(&session)) {
        table->session.table.id = invent_id();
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

static bool is_present(const Table *table, Side side) {
    return table_presence(table, side) == SEAT_PRESENT;
}

static bool are_together(const Table *table) {
    return is_present(table, SIDE_BLACK) && is_present(table, SIDE_WHITE);
}

static void mark_changed(Table *table) {
    table->is_unsaved = table->needs_telling = true;
}

/* Each new position ends any request, and lets both players ask again. */
static void forget_requests(Table *table) {
    table->request = REQUEST_NONE;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        memset(table->seats[side].asked, 0, sizeof table->seats[side].asked);
    }
}

static Millis freezes_at(const Table *table, Side side) {
    const Millis interval = heartbeat_interval(&table->session);
    return interval != NEVER && is_present(table, side)
               ? table->seats[side].heard + interval + SILENCE_TIMEOUT
               : NEVER;
}

Millis table_next_deadline(const Table *table) {
    return min64(freezes_at(table, SIDE_BLACK), freezes_at(table, SIDE_WHITE));
}

/* A frozen link is noticed only some seconds after it froze, and by then a flag may have fallen. So
 * a player's clock is charged only up to their latest sign of life, and a flag falls at the first
 * heartbeat past its time. Silence that their allowance cannot pay for is charged all the same, or
 * it would be free time to think. */
static void charge_clocks(Table *table, bool run, Millis now) {
    const Clocks before = table->clocks;
    const Millis charge_until = max64(table->seats[before.side].heard,
                                      now - allowance_left(&table->session.table, before.side));
    const Millis until = before.running ? max64(before.since, charge_until) : now;
    if (clocks_update(&table->clocks, &table->session, run, until)) {
        forget_requests(table);
        mark_changed(table);
    }
    if (table->clocks.side != before.side) {
        table->clocks.since = now;
    }
}

/* Only one who leaves while the other stays is charged, from their latest sign of life. */
static void charge_absence(Table *table, Millis now) {
    const bool together = are_together(table);
    const int32_t before = table->absentee;
    Millis from = now;
    if (table->absence_charged_until != NEVER) {
        table->session.table.players[before].away += now - table->absence_charged_until;
    }
    if (!table_is_under_way(table) || (before != NO_ABSENTEE && is_present(table, (Side)before))) {
        table->absentee = NO_ABSENTEE;
    }
    if (table_is_under_way(table) && table->were_together && !together) {
        table->absentee = is_present(table, SIDE_BLACK) ? SIDE_WHITE : SIDE_BLACK;
        from = table->seats[table->absentee].heard;
        if (!is_present(table, side_other((Side)table->absentee))) {
            table->absentee = NO_ABSENTEE;
        }
    }
    const bool is_waited_for = table->absentee != NO_ABSENTEE && !table->is_stalled &&
                               is_present(table, side_other((Side)table->absentee));
    table->absence_charged_until = is_waited_for ? from : NEVER;
    table->is_unsaved |= table->absentee != before;
    table->were_together = together;
}

/* An allowance that has run out has nothing more to save. */
static bool is_time_running(const Table *table) {
    return table->clocks.running ||
           (table->absence_charged_until != NEVER &&
            allowance_left(&table->session.table, (Side)table->absentee) > 0);
}

void table_update_time(Table *table, Millis now) {
    const bool was_time_running = is_time_running(table);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        if (now >= freezes_at(table, side)) {
            table->seats[side].is_frozen = table->needs_telling = true;
        }
    }
    if (!are_together(table)) {
        forget_requests(table);
    }
    charge_clocks(table, table_is_under_way(table) && are_together(table) && !table->is_stalled,
                  now);
    charge_absence(table, now);
    table->is_unsaved |= was_time_running &&
                         (!is_time_running(table) || now - table->saved_at >= TIME_SAVE_INTERVAL);
}

void table_note_sign_of_life(const Referee *referee, Table *table, Side side) {
    Seat *seat = &table->seats[side];
    table->needs_telling |= seat->is_frozen;
    seat->is_frozen = false;
    seat->heard = referee->now;
    table_update_time(table, referee->now);
}

bool table_would_rate(Referee *referee, const Table *table, Person guest) {
    const Session *session = &table->session;
    const int32_t *minutes = time_control_in(session->type, session->setup)->minutes;
    const int64_t host = person_member(table->seats[session->table.host_side].person);
    return table->wants_rating && minutes[SIDE_BLACK] > 0 && minutes[SIDE_WHITE] > 0 &&
           host != NO_MEMBER && person_member(guest) != NO_MEMBER && host != guest.member &&
           results_may_rate(&referee->database, host, guest.member);
}

/* An opening is not drawn before the guest has come, or the host could prepare it. */
static void begin_game(Referee *referee, Table *table) {
    Session *session = &table->session;
    session->table.began = clock_wall();
    session->table.rated =
        table_would_rate(referee, table, table->seats[table_guests_side(table)].person);
    if (session->type->table->play_random_start != NULL) {
        session->type->table->play_random_start(session, text_string(&table->start_file));
    }
    mark_changed(table);
}

static void send_away(Seat *seat, Refusal reason) {
    if (seat->peer != NULL) {
        peer_send_away(seat->peer, reason, 0);
        seat->peer->table = NULL;
        seat->peer = NULL;
    }
}

/* A member who was removed will never be back, so their opponent may claim at once. */
static void give_up_waiting_for_removed(Referee *referee, Table *table, Side side) {
    const int64_t member = person_member(table->seats[side].person);
    if (table_is_under_way(table) && member != NO_MEMBER &&
        !members_have(&referee->database, member) && referee->database.failure == 0) {
        table->absentee = (int32_t)side;
        table->session.table.players[side].away = table->session.table.allowance;
    }
}

void table_refresh_players(Referee *referee, Table *table) {
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        if (table->seats[side].is_taken) {
            person_name(&referee->database, table->seats[side].person,
                        table->session.table.players[side].name);
            give_up_waiting_for_removed(referee, table, side);
        }
    }
    table->needs_telling = true;
}

void table_sit(Referee *referee, Table *table, Side side, Peer *peer) {
    Seat *seat = &table->seats[side];
    const bool is_new_guest = !seat->is_taken && side == table_guests_side(table);
    if (seat->peer != NULL) {
        send_away(seat, REFUSAL_REPLACED);
        table_update_time(table, referee->now); /* as for a drop, since that link may have frozen */
    }
    if (!seat->is_taken) {
        *seat = (Seat){.is_taken = true, .person = peer->person};
        mark_changed(table);
    }
    seat->peer = peer;
    peer->role = ROLE_PLAYER;
    peer->table = table;
    table_refresh_players(referee, table);
    if (is_new_guest) {
        begin_game(referee, table);
    }
    table_note_sign_of_life(referee, table, side);
}

/* The table goes back to waiting for a guest, who must not hear what was said to this one, nor get
 * an opening that the host has seen. */
static void abort_game(Table *table) {
    const Side guest = table_guests_side(table);
    const TableRules *rules = table->session.type->table;
    if (rules->prepare_next_game != NULL) {
        rules->prepare_next_game(table->session.setup, 0);
    }
    table->first_chat_of_guest = table->chat.count;
    send_away(&table->seats[guest], REFUSAL_ABORTED);
    table->seats[guest] = (Seat){0};
    table->session.table.players[guest] = (TablePlayer){0};
    table->session.table.rated = false;
    session_seek(&table->session, 0);
    session_drop_undone(&table->session);
    mark_changed(table);
}

void table_leave(Referee *referee, Table *table, Side side) {
    table->seats[side].peer = NULL;
    table->needs_telling = true;
    table_update_time(table, referee->now);
    if (!table->session.table.started) {
        abort_game(table);
    } else if (table->absentee != NO_ABSENTEE && table->absentee != (int32_t)side) {
        table->absentee = NO_ABSENTEE; /* both have left, so the game waits for both */
        mark_changed(table);
    }
}

/* The players change sides, and each keeps their own minutes. */
static void start_rematch(Referee *referee, Table *table) {
    Session *session = &table->session;
    const GameType *type = session->type;
    const TableGame last = session->table;
    const Seat black = table->seats[SIDE_BLACK];
    Session next;
    TimeControl *control = time_control_in(type, session->setup);
    *control = time_control_swapped(*control);
    if (type->table->prepare_next_game != NULL) {
        type->table->prepare_next_game(session->setup, last.number);
    }
    session_start(&next, type, session->setup, "", NULL);
    session_free(session);
    *session = next;
    session->table = (TableGame){.id = invent_id(),
                                 .number = last.number + 1,
                                 .host_side = side_other(last.host_side),
                                 .allowance = last.allowance};
    string_copy(session->table.name, TABLE_NAME, last.name);
    table->seats[SIDE_BLACK] = table->seats[SIDE_WHITE];
    table->seats[SIDE_WHITE] = black;
    table->has_stored_result = table->guest_has_result = false;
    table_refresh_players(referee, table);
    begin_game(referee, table);
}

static void take_back(Session *session, Side side) {
    const ClockReading reading = clocks_read(session);
    session_seek(session, session_last_move_of(session, side));
    clocks_spare(session, reading);
    session_drop_undone(session);
    session->marks |= MARK_UNDO;
}

static bool is_possible(const Table *table, Side side, Request request) {
    if (request == REQUEST_REMATCH) {
        return table->has_stored_result;
    }
    if (request == REQUEST_UNDO) {
        return !session_finished(&table->session) &&
               session_last_move_of(&table->session, side) >= 0;
    }
    return request != REQUEST_NONE && table_is_under_way(table);
}

/* To adjourn is for both to leave at once. */
static void grant(Referee *referee, Table *table) {
    const Request request = table->request;
    forget_requests(table);
    mark_changed(table);
    if (request == REQUEST_REMATCH) {
        start_rematch(referee, table);
    } else if (request == REQUEST_DRAW) {
        session_agree_draw(&table->session);
    } else if (request == REQUEST_ADJOURN) {
        send_away(&table->seats[SIDE_BLACK], REFUSAL_ADJOURNED);
        send_away(&table->seats[SIDE_WHITE], REFUSAL_ADJOURNED);
    } else {
        take_back(&table->session, table->requester);
    }
}

/* An answer names its request and ply, so that a late yes to an undo cannot accept a draw. */
static bool answer(Referee *referee, Table *table, Side side, const Order *order) {
    if (table->request == REQUEST_NONE || table->requester == side ||
        order->request != table->request || order->ply != table->session.cursor) {
        return false;
    }
    if (order->kind == ORDER_YES) {
        grant(referee, table);
    } else {
        peer_tell(table->seats[table->requester].peer, "notice", REFUSAL_DECLINED, 0);
        table->request = REQUEST_NONE;
    }
    return true;
}

/* A player may ask for each thing once in a position, so that asking cannot be used to pester. Two
 * offers that cross are an agreement. */
static bool ask(Referee *referee, Table *table, Side side, Request request) {
    if (request != REQUEST_UNDO && table->request == request && table->requester != side) {
        grant(referee, table);
        return true;
    }
    if (!are_together(table) || !is_possible(table, side, request) ||
        table->request != REQUEST_NONE || table->seats[side].asked[request]) {
        return false;
    }
    table->request = request;
    table->requester = side;
    table->seats[side].asked[request] = true;
    return true;
}

/* A move names its ply, so that one sent before an undo cannot land after it. */
static bool move(const Referee *referee, Table *table, Side side, const Order *order) {
    Session *session = &table->session;
    if (!are_together(table) || order->ply != session->cursor || session_to_move(session) != side ||
        !session_play(session, order->move, NULL)) {
        return false;
    }
    if (!session->table.started &&
        (session_last_move_of(session, side_other(side)) >= 0 || session_finished(session))) {
        session->table.started = true;
        table->seats[side_other(side)].heard = referee->now; /* no heartbeat was owed before */
    }
    return true;
}

static bool may_claim(const Table *table, Side side) {
    return table->absentee == (int32_t)side_other(side) &&
           allowance_left(&table->session.table, side_other(side)) == 0;
}

/* Returns whether the game has changed. */
static bool change_game(const Referee *referee, Table *table, Side side, const Order *order) {
    Session *session = &table->session;
    if (order->kind == ORDER_MOVE) {
        return move(referee, table, side, order);
    }
    if (order->kind == ORDER_CLAIM) {
        return may_claim(table, side) && session_forfeit(session, FORFEIT_AWAY, side_other(side));
    }
    if (session->table.started) {
        return order->kind == ORDER_RESIGN && session_forfeit(session, FORFEIT_RESIGN, side);
    }
    if (!table->seats[table_guests_side(table)].is_taken) {
        return false;
    }
    abort_game(table); /* which is also all that resigning can do so early */
    return true;
}

bool table_obey(Referee *referee, Table *table, Side side, const Order *order) {
    bool is_done = order->kind == ORDER_BACK;
    if (order->kind == ORDER_ASK) {
        is_done = ask(referee, table, side, order->request);
    } else if (order->kind == ORDER_YES || order->kind == ORDER_NO) {
        is_done = answer(referee, table, side, order);
    } else if (!is_done && change_game(referee, table, side, order)) {
        is_done = true;
        forget_requests(table);
        mark_changed(table);
    }
    table->needs_telling |= is_done;
    table_update_time(table, referee->now);
    return is_done;
}
