/* The Go Text Protocol, version 2, as Othello programs speak it, and its time control. The caller
 * does the input and output. */
#ifndef LOGICA_ENGINE_GTP_H
#define LOGICA_ENGINE_GTP_H

#include "base/text.h"
#include "logica/engine/player.h"
#include "logica/rules/rules.h"

/* Main time, either with an increment or followed by Canadian byo-yomi, in which each period must
 * last for a number of moves. */
typedef struct {
    Millis main_time;
    Millis increment;
    Millis period; /* 0 for no byo-yomi */
    int32_t period_moves;
} TimeSettings;

/* Interprets the arguments of time_settings. In the standard, a period for zero moves means no
 * limit. Othello controllers use it for an increment, or for the time per move if there is no main
 * time. Keeping to that limit is safe under either reading. */
TimeSettings gtp_time_settings(Millis main_time, Millis period, int32_t period_moves);

/* One side's clock. The engine keeps it, since some controllers never send time_left. {0} means no
 * limit. */
typedef struct {
    TimeSettings settings;
    bool limited;
    Millis left;
    int32_t moves_left;     /* in this period; 0 in main time */
    bool is_period_guessed; /* main time ran out by our count, and no time_left has come since */
} GtpClock;

/* Returns the clock as it is at the start of a game. */
GtpClock gtp_clock_start(TimeSettings settings);

/* Corrects the clock from the arguments of time_left. */
void gtp_clock_set(GtpClock *clock, Millis left, int32_t moves_left);

/* Charges the time of one move to the clock. */
void gtp_clock_charge(GtpClock *clock, Millis spent);

/* Returns the time to spend on the next of `moves_to_play` moves: at least 1, or 0 for no limit. */
Millis gtp_clock_budget(const GtpClock *clock, int32_t moves_to_play);

enum { GTP_LINE_LIMIT = 4096, GTP_HISTORY_SIZE = 2 * SQUARE_COUNT + 2, GTP_DEFAULT_LEVEL = 8 };

/* One session with a controller. */
typedef struct {
    Rule rule;
    Skill skill; /* with no level or time, the clock decides, or else GTP_DEFAULT_LEVEL */
    Player player;
    Position history[GTP_HISTORY_SIZE];
    int32_t count;      /* the index of the present position in `history` */
    GtpClock clocks[2]; /* by Side */
    bool quit;
} Gtp;

void gtp_start(Gtp *gtp, Rule rule, Skill skill, int32_t threads);

/* Returns how to play the next move of `side`. The clock can only shorten the time or the level's
 * search that the user chose. */
Skill gtp_skill(const Gtp *gtp, Side side);

/* Runs one command, and appends its response to `reply`. An empty line gets no response. `line` is
 * modified. */
void gtp_command(Gtp *gtp, char *line, Text *reply);

#endif
