/* The clock that the engine keeps when another program runs the game, and each move's share of it.
 */
#ifndef LOGICA_ENGINE_ENGINE_CLOCK_H
#define LOGICA_ENGINE_ENGINE_CLOCK_H

#include "base/clock.h"
#include "logica/rules/board.h"

/* Main time, either with an increment or followed by Canadian byo-yomi, in which each period must
 * last for a number of moves. */
typedef struct {
    Millis main_time;
    Millis increment;
    Millis period; /* 0 for no byo-yomi */
    int32_t period_moves;
} TimeSettings;

/* One side's clock. The engine keeps it, since some controllers never send time_left. {0} means no
 * limit. */
typedef struct {
    TimeSettings settings;
    bool limited;
    Millis left;
    int32_t moves_left;     /* in this period; 0 in main time */
    bool is_period_guessed; /* main time ran out by our count, and no time_left has come since */
} EngineClock;

/* Returns the clock as it is at the start of a game. */
EngineClock engine_clock_start(TimeSettings settings);

/* Corrects the clock from the arguments of GTP's time_left. */
void engine_clock_set(EngineClock *clock, Millis left, int32_t moves_left);

/* Charges the time of one move to the clock. */
void engine_clock_charge(EngineClock *clock, Millis spent);

/* Returns how many more moves the side to move has, if nobody passes. */
static inline int32_t moves_left_to_play(Board board) {
    return (squares_count(board_empty(board)) + 1) / 2;
}

/* Returns the time to spend on the next of `moves_to_play` moves: at least 1, or 0 for no limit. */
Millis engine_clock_budget(const EngineClock *clock, int32_t moves_to_play);

#endif
