#include "logica/engine/gtp_clock.h"

static bool has_byo_yomi(TimeSettings settings) {
    return settings.period > 0 && settings.period_moves > 0;
}

static void start_period(GtpClock *clock) {
    clock->left = clock->settings.period;
    clock->moves_left = clock->settings.period_moves;
}

void gtp_clock_set(GtpClock *clock, Millis left, int32_t moves_left) {
    clock->limited = true;
    clock->left = left;
    clock->moves_left = moves_left;
    if (left == 0 && moves_left == 0 && has_byo_yomi(clock->settings)) {
        start_period(clock);
    }
}

/* A period for no moves is the protocol's way to say that there is no limit. */
GtpClock gtp_clock_full(TimeSettings settings) {
    GtpClock clock = {.settings = settings};
    if (has_byo_yomi(settings) || (settings.period == 0 && settings.main_time > 0)) {
        gtp_clock_set(&clock, settings.main_time, 0);
    }
    return clock;
}

void gtp_clock_charge(GtpClock *clock, Millis spent) {
    const bool byo_yomi = has_byo_yomi(clock->settings);
    if (clock->moves_left == 0 && byo_yomi && spent >= clock->left) {
        spent -= clock->left;
        start_period(clock);
    }
    clock->left -= min64(spent, clock->left);
    if (clock->moves_left > 0) {
        clock->moves_left--;
        if (clock->moves_left == 0 && byo_yomi) {
            start_period(clock);
        }
    }
}

/* An even share, with one move to spare. */
static Millis share_of(Millis time, int32_t moves) {
    return time / (moves + 1);
}

Millis gtp_clock_share(const GtpClock *clock, int32_t moves_to_play) {
    if (!clock->limited) {
        return 0;
    }
    if (clock->moves_left > 0) {
        return share_of(clock->left, clock->moves_left) + 1;
    }
    Millis share = share_of(clock->left, moves_to_play);
    /* Running out of main time then loses nothing, and each move is owed its part of a period. */
    if (has_byo_yomi(clock->settings)) {
        share += share_of(clock->settings.period, clock->settings.period_moves);
    }
    return share + 1;
}
