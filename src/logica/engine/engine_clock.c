/* Counts a side's time, and shares what is left among the moves to come. */
#include "logica/engine/engine_clock.h"

enum {
    LATENCY_RESERVE = 100, /* milliseconds kept back for the response to reach the controller */
    SOLVED_MOVES = 9,      /* a side's last moves, which are solved almost at once */
    SPARE_MOVES = 2        /* in case solving is slow, or the opponent has to pass */
};

static bool has_byo_yomi(TimeSettings settings) {
    return settings.period > 0;
}

static void start_period(EngineClock *clock) {
    clock->left = clock->settings.period;
    clock->moves_left = clock->settings.period_moves;
}

void engine_clock_set(EngineClock *clock, Millis left, int32_t moves_left) {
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
        /* With no main time, `left` must belong to a period. */
        clock->moves_left = clock->settings.period_moves;
    }
}

EngineClock engine_clock_start(TimeSettings settings) {
    EngineClock clock = {.settings = settings};
    if (settings.main_time > 0 || has_byo_yomi(settings)) {
        engine_clock_set(&clock, settings.main_time, 0);
    }
    return clock;
}

void engine_clock_charge(EngineClock *clock, Millis spent) {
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

static Millis even_share(Millis time, int32_t moves) {
    return max64(time - LATENCY_RESERVE, 0) / moves;
}

static Millis time_for_move(const EngineClock *clock, int32_t moves_to_play) {
    const TimeSettings settings = clock->settings;
    const int32_t slow_moves = max32(moves_to_play - SOLVED_MOVES, 0) + SPARE_MOVES;
    if (clock->moves_left > 0) {
        const Millis budget = even_share(clock->left, min32(clock->moves_left, slow_moves));
        /* Our periods may be out of step with the controller's, so take at most an even share. */
        return clock->is_period_guessed
                   ? min64(budget, even_share(settings.period, settings.period_moves))
                   : budget;
    }
    const Millis budget = even_share(clock->left, slow_moves);
    /* With byo-yomi it is safe to run out of main time, so each move may also use its part of a
     * period. */
    if (has_byo_yomi(settings)) {
        return budget + even_share(settings.period, settings.period_moves);
    }
    /* The increment is added only after the move, so it cannot be spent in advance. */
    return min64(budget + settings.increment, even_share(clock->left, 1));
}

Millis engine_clock_budget(const EngineClock *clock, int32_t moves_to_play) {
    return clock->limited ? max64(time_for_move(clock, moves_to_play), 1) : 0;
}
