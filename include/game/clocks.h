/* The clocks of a game for two. Its GameType must have TableRules. */
#ifndef GAME_CLOCKS_H
#define GAME_CLOCKS_H

#include "game/session.h"

enum { CLOCK_MAX_MINUTES = 99, CLOCK_MAX_INCREMENT = 99 };

typedef struct {
    int32_t minutes[2]; /* by Side; 0 or less is no limit */
    int32_t increment;  /* seconds, after each move */
} TimeControl;

/* A TimeControl, written as MINUTES[,MINUTES][+SECONDS]. */
extern const OptionType option_clocks;

/* Millis, written as MINUTES[:SECONDS]. */
extern const OptionType option_minutes;

static inline TimeControl *time_control_in(const GameType *type, void *setup) {
    return (TimeControl *)((char *)setup + type->table->clock_offset);
}

static inline bool time_control_has_limit(const TimeControl *control) {
    return control->minutes[SIDE_BLACK] > 0 || control->minutes[SIDE_WHITE] > 0;
}

static inline TimeControl time_control_swapped(TimeControl control) {
    return (TimeControl){{control.minutes[SIDE_WHITE], control.minutes[SIDE_BLACK]},
                         control.increment};
}

static inline bool session_is_timed(const Session *session) {
    return time_control_has_limit(time_control_in(session->type, session->setup));
}

/* Two clocks, of which at most one runs. The time is kept in the session, so that it is saved. */
typedef struct {
    bool running;
    Side side;
    Millis since;
} Clocks;

/* Charges the time since the last call, then runs the clock of the side to move if `run`.
 * Returns true if that ended the game. */
bool clocks_update(Clocks *clocks, Session *session, bool run, Millis now);

/* The same for a copy of someone else's clocks, which may show zero but never calls time. */
void clocks_follow(Clocks *clocks, Session *session, bool run, Millis now);

/* NEVER for no limit. */
Millis clocks_left(const Session *session, Side side);

/* When a running countdown that has `left` next needs looking at: at its end, or with `each_second`
 * when the seconds on show change. NEVER if it stands still. */
Millis clocks_next_change(const Clocks *clocks, Millis left, bool each_second);

/* Going back takes away the increments of the moves undone, which could lose a game on the spot. So
 * the clocks are read before, and afterwards each is left a few seconds, if it had them. */
typedef struct {
    Millis left[2];
} ClockReading;

ClockReading clocks_read(const Session *session);
void clocks_spare(Session *session, ClockReading reading);

/* As 4:05, rounded up. */
MoveText clock_text(Millis left);

#endif
