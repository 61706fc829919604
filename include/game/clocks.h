/* Chess clocks for a two-player game, whose GameType must have TableRules. */
#ifndef GAME_CLOCKS_H
#define GAME_CLOCKS_H

#include "game/session.h"

enum { CLOCK_MAX_MINUTES = 99, CLOCK_MAX_INCREMENT = 99, MAX_DAYS_A_MOVE = 14 };

typedef struct {
    int32_t minutes[2]; /* by Side; 0 or less means no limit */
    int32_t increment;  /* seconds added after each move */
} TimeControl;

/* An option that holds a TimeControl, written as MINUTES[,MINUTES][+SECONDS]. */
extern const OptionType option_clocks;

/* An option that holds Millis, written as MINUTES[:SECONDS]. */
extern const OptionType option_minutes;

static inline TimeControl *time_control_of(const GameType *type, void *setup) {
    return (TimeControl *)((char *)setup + type->table->clock_offset);
}

static inline bool time_control_has_limit(const TimeControl *control) {
    return control->minutes[SIDE_BLACK] > 0 || control->minutes[SIDE_WHITE] > 0;
}

static inline bool time_control_limits_both(const TimeControl *control) {
    return control->minutes[SIDE_BLACK] > 0 && control->minutes[SIDE_WHITE] > 0;
}

static inline TimeControl time_control_swapped(TimeControl control) {
    return (TimeControl){{control.minutes[SIDE_WHITE], control.minutes[SIDE_BLACK]},
                         control.increment};
}

static inline bool session_is_timed(const Session *session) {
    return time_control_has_limit(time_control_of(session->type, session->setup));
}

/* Which of the two clocks is running, and since when. The time used is in Session.spent, so that it
 * is saved. */
typedef struct {
    bool running;
    Side side;
    Millis since;
} Clocks;

/* Charges the time since the last call to the running clock. Then, if `run` is true, starts the
 * clock of the side to move. It never ends the game, so it suits a client's copy of the referee's
 * clocks. */
void clocks_advance(Clocks *clocks, Session *session, bool run, Millis now);

/* Calls clocks_advance(). If the side to move is out of time, ends the game and returns true. */
bool clocks_update(Clocks *clocks, Session *session, bool run, Millis now);

/* Returns a side's remaining time, or NEVER if it has no limit. */
Millis clocks_left(const Session *session, Side side);

/* Returns when a countdown with `left` to go reaches zero or, with `each_second`, when its display
 * next changes. Returns NEVER if it is not running. */
Millis clocks_next_change(const Clocks *clocks, Millis left, bool each_second);

typedef struct {
    Millis left[2];
} ClockReading;

/* Undoing moves takes back their increments, which could lose the game on time at once. So call
 * clocks_read() before an undo and clocks_ensure_minimum() after it, which leaves each side ten
 * seconds, or what it had if that was less. */
ClockReading clocks_read(const Session *session);
void clocks_ensure_minimum(Session *session, ClockReading before);

/* Formats a time as "4:05", rounded up to a second. */
MoveText clock_text(Millis left);

/* Formats a slow game's time as "2 days 23 h", "5 hours" or "20 minutes". It is
 * rounded down, so that it never promises more time than there is. */
DateText long_time_text(Millis left);

#endif
