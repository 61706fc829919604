/* One player's clock under GTP: main time, with an increment or followed by Canadian byo-yomi, in
 * which each period must do for so many moves. We keep it ourselves, since some controllers never
 * send time_left. */
#ifndef LOGICA_ENGINE_GTP_CLOCK_H
#define LOGICA_ENGINE_GTP_CLOCK_H

#include "base/clock.h"

typedef struct {
    Millis main_time;
    Millis increment;
    Millis period; /* 0 for no byo-yomi */
    int32_t period_moves;
} TimeSettings;

/* From the arguments of time_settings. The standard takes a period for no moves to mean no limit.
 * Othello's controllers mean an increment by it, or the time for each move where there is no main
 * time. Keeping to such a limit is safe under either reading. */
TimeSettings gtp_time_settings(Millis main_time, Millis period, int32_t period_moves);

/* Starts as {0}, which is no limit. */
typedef struct {
    TimeSettings settings;
    bool limited;
    Millis left;
    int32_t moves_left;     /* in this period; 0 in main time */
    bool is_period_guessed; /* main time ran out by our count, and no time_left has come since */
} GtpClock;

/* As at the start of a game. */
GtpClock gtp_clock_full(TimeSettings settings);

/* What the controller says of it. */
void gtp_clock_set(GtpClock *clock, Millis left, int32_t moves_left);

/* Counts one move. */
void gtp_clock_charge(GtpClock *clock, Millis spent);

/* The time for the next of `moves_to_play`: at least 1, or 0 for no limit. */
Millis gtp_clock_share(const GtpClock *clock, int32_t moves_to_play);

#endif
