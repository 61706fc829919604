#include "logica/engine/gtp_clock.h"

enum {
    RESERVE = 100, /* milliseconds that are never spent: the answer has to reach the controller */
    SOLVED_MOVES = 9, /* a side's last moves are solved in next to no time */
    SPARE_MOVES = 2   /* for when they are not, or the opponent has to pass */
};

TimeSettings gtp_time_settings(Millis main_time, Millis period, int32_t period_moves) {
    if (period == 0) {
        return (TimeSettings){.main_time = main_time};
    }
    if (period_moves == 0 && main_time > 0) {
        return (TimeSettings){.main_time = main_time, .increment = period};
    }
    return (TimeSettings){
        .main_time = main_time, .period = period, .period_moves = max32(period_moves, 1)};
}

static bool has_byo_yomi(TimeSettings settings) {
    return settings.period > 0;
}

static void start_period(GtpClock *clock) {
    clock->left = clock->settings.period;
    clock->moves_left = clock->settings.period_moves;
}

void gtp_clock_set(GtpClock *clock, Millis left, int32_t moves_left) {
    clock->limited = true;
    clock->is_period_guessed = false;
    clock->left = left;
    clock->moves_left = moves_left;
    if (moves_left > 0 || !has_byo_yomi(clock->settings)) {
        return;
    }
    if (left == 0) {
        start_period(clock);
    } else if (clock->settings.main_time == 0) {
        /* There is no main time that this could be. */
        clock->moves_left = clock->settings.period_moves;
    }
}

GtpClock gtp_clock_full(TimeSettings settings) {
    GtpClock clock = {.settings = settings};
    if (settings.main_time > 0 || has_byo_yomi(settings)) {
        gtp_clock_set(&clock, settings.main_time, 0);
    }
    return clock;
}

void gtp_clock_charge(GtpClock *clock, Millis spent) {
    const bool byo_yomi = has_byo_yomi(clock->settings);
    if (clock->moves_left == 0 && byo_yomi && spent >= clock->left) {
        spent -= clock->left;
        clock->is_period_guessed = true;
        start_period(clock);
    }
    clock->left += clock->settings.increment - min64(spent, clock->left);
    if (clock->moves_left > 0) {
        clock->moves_left--;
        if (clock->moves_left == 0 && byo_yomi) {
            start_period(clock);
        }
    }
}

static Millis share_of(Millis time, int32_t moves) {
    return max64(time - RESERVE, 0) / moves;
}

static Millis next_share(const GtpClock *clock, int32_t moves_to_play) {
    const TimeSettings settings = clock->settings;
    const int32_t slow_moves = max32(moves_to_play - SOLVED_MOVES, 0) + SPARE_MOVES;
    if (clock->moves_left > 0) {
        const Millis share = share_of(clock->left, min32(clock->moves_left, slow_moves));
        /* We may be out of step with the controller's periods, so take no more than an even share.
         */
        return clock->is_period_guessed
                   ? min64(share, share_of(settings.period, settings.period_moves))
                   : share;
    }
    const Millis share = share_of(clock->left, slow_moves);
    /* Running out of main time then loses nothing, and each move is owed its part of a period. */
    if (has_byo_yomi(settings)) {
        return share + share_of(settings.period, settings.period_moves);
    }
    /* An increment comes only after the move. */
    return min64(share + settings.increment, share_of(clock->left, 1));
}

Millis gtp_clock_share(const GtpClock *clock, int32_t moves_to_play) {
    return clock->limited ? max64(next_share(clock, moves_to_play), 1) : 0;
}
