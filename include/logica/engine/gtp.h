/* The Go Text Protocol, version 2, as Othello programs speak it. No input or output of its own. */
#ifndef LOGICA_ENGINE_GTP_H
#define LOGICA_ENGINE_GTP_H

#include "base/text.h"
#include "logica/engine/gtp_clock.h"
#include "logica/engine/player.h"
#include "logica/rules/rules.h"

enum { GTP_LINE_LIMIT = 4096, GTP_HISTORY = 2 * SQUARE_COUNT + 2, GTP_LEVEL = 8 };

typedef struct {
    Rule rule;
    Skill skill; /* with no level and no time: the controller's clock, or else GTP_LEVEL */
    Player player;
    Position history[GTP_HISTORY];
    int32_t count;
    GtpClock clocks[2];
    bool quit;
} Gtp;

void gtp_start(Gtp *gtp, Rule rule, Skill skill, int32_t threads);

/* For the next move of `side`. The controller's clock can only shorten what the user chose, be it
 * a time or a level. */
Skill gtp_skill(const Gtp *gtp, Side side);

/* Adds the whole response to `reply`, or nothing for an empty line. `line` is cut up in place. */
void gtp_command(Gtp *gtp, char *line, Text *reply);

#endif
