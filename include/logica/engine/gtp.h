/* The Go Text Protocol, version 2, as Othello programs speak it, with the commands by which GoGui
 * learns the rules. The caller does the input and output. */
#ifndef LOGICA_ENGINE_GTP_H
#define LOGICA_ENGINE_GTP_H

#include "base/text.h"
#include "logica/engine/engine_clock.h"
#include "logica/engine/player.h"
#include "logica/rules/rules.h"

/* Interprets the arguments of time_settings. In the standard, a period for zero moves means no
 * limit. Othello controllers use it for an increment, or for the time per move if there is no main
 * time. Keeping to that limit is safe under either reading. */
TimeSettings gtp_time_settings(Millis main_time, Millis period, int32_t period_moves);

enum { GTP_LINE_LIMIT = 4096, GTP_HISTORY_SIZE = 2 * SQUARE_COUNT + 2, GTP_DEFAULT_LEVEL = 8 };

/* One session with a controller. */
typedef struct {
    Rule rule;
    Skill skill; /* with no level or time, the clock decides, or else GTP_DEFAULT_LEVEL */
    Player player;
    Position history[GTP_HISTORY_SIZE];
    /* For each position, the passes that left it as it was: those out of turn or after the end. */
    int64_t idle_passes[GTP_HISTORY_SIZE];
    int32_t count;         /* the index of the present position in `history` */
    EngineClock clocks[2]; /* by Side */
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
