/* All that time does at a table: heartbeats, the clocks, the allowances for being away, and a slow
 * game's time for each move. */
#include "table.h"

/* Running clocks are saved this often, so that killing the referee gives little time back. */
enum { TIME_SAVE_INTERVAL = 5 * SECOND, SLOW_SAVE_INTERVAL = 15 * MINUTE };

/* How long a slow game's table waits for a guest, or for its players to see the result. */
static const Millis longest_wait = (Millis)30 * DAY;

/* When the player will count as away unless they send something, or NEVER. */
static Millis heartbeat_deadline(const Table *table, Side side) {
    const Millis interval = heartbeat_interval(&table->session);
    return interval != NEVER && table_is_present(table, side)
               ? table->seats[side].last_heard + interval + HEARTBEAT_TIMEOUT
               : NEVER;
}

static Millis waiting_limit(const Table *table) {
    return table_is_full(table) && !session_finished(&table->session)
               ? table->session.table.move_time
               : longest_wait;
}

/* All slow games are saved at the same moments, so that they share a transaction. */
static Millis slow_game_deadline(const Table *table) {
    const Millis since = table->waiting_charged_until;
    return since == NEVER ? NEVER
                          : min64(since + waiting_limit(table) - table->session.table.waited,
                                  (since / SLOW_SAVE_INTERVAL + 1) * SLOW_SAVE_INTERVAL);
}

/* When an absent player loses a tournament's game, or NEVER. */
static Millis absence_deadline(const Table *table) {
    return table_is_in_tournament(table) && table->absence_charged_until != NEVER
               ? table->absence_charged_until +
                     allowance_left(&table->session.table, (Side)table->absentee)
               : NEVER;
}

Millis table_next_deadline(const Table *table) {
    return min64(
        min64(heartbeat_deadline(table, SIDE_BLACK), heartbeat_deadline(table, SIDE_WHITE)),
        min64(slow_game_deadline(table), absence_deadline(table)));
}

/* A frozen connection is noticed some seconds late, by when the player's time may have run out. So
 * a clock is charged only up to the player's last message, and a loss on time happens at the first
 * heartbeat after it is due. Silence that the allowance cannot cover is charged to the clock
 * anyway, or it would be free thinking time. */
static void charge_clocks(Table *table, bool run, Millis now) {
    const Clocks before = table->clocks;
    const Millis charge_until = max64(table->seats[before.side].last_heard,
                                      now - allowance_left(&table->session.table, before.side));
    const Millis until = before.running ? max64(before.since, charge_until) : now;
    if (clocks_update(&table->clocks, &table->session, run, until)) {
        table_clear_requests(table);
        table_mark_changed(table);
    }
    if (table->clocks.side != before.side) {
        table->clocks.since = now;
    }
}

/* Returns the Side whose allowance is to run, or NO_ABSENTEE. Usually that is a player who left
 * while the other stayed. A tournament cannot wait, so there it is anyone whose opponent is
 * present. */
static int32_t find_absentee(const Table *table) {
    const bool is_black_present = table_is_present(table, SIDE_BLACK);
    const Side missing = is_black_present ? SIDE_WHITE : SIDE_BLACK;
    const int32_t lone_absentee =
        is_black_present != table_is_present(table, SIDE_WHITE) ? (int32_t)missing : NO_ABSENTEE;
    if (table_is_in_tournament(table)) {
        return table->is_kept && !session_finished(&table->session) ? lone_absentee : NO_ABSENTEE;
    }
    if (!table_in_progress(table) || table_is_slow(table)) {
        return NO_ABSENTEE;
    }
    if (table->were_both_present) {
        return lone_absentee;
    }
    return table->absentee != NO_ABSENTEE && !table_is_present(table, (Side)table->absentee)
               ? table->absentee
               : NO_ABSENTEE;
}

/* A game that has not started leaves no result but the tournament's. */
static void forfeit_by_absence(Table *table, Side loser) {
    if (table->session.table.started) {
        session_forfeit(&table->session, FORFEIT_AWAY, loser);
        table_mark_changed(table);
    } else {
        table->no_show = (int32_t)loser;
        table->is_kept = false;
        table_mark_changed(table);
    }
}

/* A player who has just left is charged from their last message. */
static void charge_absence(Table *table, Millis now) {
    const int32_t before = table->absentee;
    const bool is_overdue = now >= absence_deadline(table);
    if (table->absence_charged_until != NEVER) {
        table->session.table.players[before].away += now - table->absence_charged_until;
    }
    if (is_overdue && !table_is_present(table, (Side)before)) {
        forfeit_by_absence(table, (Side)before);
    }
    table->absentee = find_absentee(table);
    const Millis from = table->absentee != NO_ABSENTEE && table->were_both_present
                            ? table->seats[table->absentee].last_heard
                            : now;
    const bool is_waited_for = table->absentee != NO_ABSENTEE && !table->is_stalled &&
                               table_is_present(table, side_other((Side)table->absentee));
    table->absence_charged_until = is_waited_for ? from : NEVER;
    table->is_unsaved |= table->absentee != before;
    table->were_both_present = table_both_present(table);
}

/* A game that has started is lost on time. In any other state the table just closes. */
static void end_waiting(Table *table) {
    Session *session = &table->session;
    session->table.waited = 0;
    if (table_in_progress(table)) {
        session_forfeit(session, FORFEIT_TIME, session_to_move(session));
        table_clear_requests(table);
    } else if (session_finished(session)) {
        table->is_kept = false;
    } else {
        table_call_off(table, table_is_full(table) ? NOTICE_NOT_STARTED : NOTICE_NO_GUEST);
    }
    table_mark_changed(table);
}

/* Charges a slow game's time, which runs whether or not anyone is at the table. */
static void charge_waiting(Table *table, Millis now) {
    if (table->waiting_charged_until != NEVER) {
        table->session.table.waited += now - table->waiting_charged_until;
        if (table->session.table.waited >= waiting_limit(table)) {
            end_waiting(table);
        }
    }
    const bool runs =
        table_is_slow(table) && table->is_kept && !table->is_stalled && !table->waits_for_server;
    table->waiting_charged_until = runs ? now : NEVER;
}

/* Whether any time is counting down, and so needs saving from time to time. */
static bool is_time_running(const Table *table) {
    return table->clocks.running || table->waiting_charged_until != NEVER ||
           (table->absence_charged_until != NEVER &&
            allowance_left(&table->session.table, (Side)table->absentee) > 0);
}

void table_update_time(Table *table, Millis now) {
    const bool was_time_running = is_time_running(table);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        if (now >= heartbeat_deadline(table, side)) {
            table->seats[side].is_frozen = table->needs_broadcast = true;
        }
    }
    if (!table_takes_moves(table)) {
        table_clear_requests(table);
    }
    charge_clocks(table,
                  table_in_progress(table) && table_both_present(table) && !table->is_stalled, now);
    charge_absence(table, now);
    charge_waiting(table, now);
    table->is_unsaved |= was_time_running &&
                         (!is_time_running(table) || now - table->saved_at >= TIME_SAVE_INTERVAL);
}
