/* The Go Text Protocol, version 2, as Othello programs speak it. No input or output of its own. */
#ifndef LOGICA_ENGINE_GTP_H
#define LOGICA_ENGINE_GTP_H

#include "base/text.h"
#include "logica/engine/player.h"
#include "logica/rules/rules.h"

enum { GTP_LINE_LIMIT = 4096, GTP_HISTORY = 2 * SQUARE_COUNT + 2, GTP_LEVEL = 8 };

typedef struct {
    Rule rule;
    Skill skill; /* with no level and no time: the controller's clock, or else GTP_LEVEL */
    Player player;
    Position history[GTP_HISTORY];
    int32_t count;
    Millis time_left[2]; /* 0 when unknown */
    int32_t moves_left[2];
    bool quit;
} Gtp;

void gtp_start(Gtp *gtp, Rule rule, Skill skill, int32_t threads);

/* Adds the whole response to `reply`, or nothing for an empty line. `line` is cut up in place. */
void gtp_command(Gtp *gtp, char *line, Text *reply);

#endif
