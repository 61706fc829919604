/* NBoard's protocol, version 2. The caller does the input and output, through an NboardLink. */
#ifndef LOGICA_ENGINE_NBOARD_H
#define LOGICA_ENGINE_NBOARD_H

#include "base/text.h"
#include "logica/engine/engine_clock.h"
#include "logica/engine/player.h"
#include "logica/rules/rules.h"

enum { NBOARD_LINE_LIMIT = 64 * 1024, NBOARD_DEFAULT_DEPTH = 12 };

typedef struct {
    void (*send)(const char *lines, void *context);
    /* Called now and then during a search, which it ends by returning true. */
    bool (*is_interrupted)(void *context);
    void *context;
} NboardLink;

/* A game as NBoard counts it: a forced pass is a move, and is made only when the board says so. */
typedef struct {
    Position positions[MAX_VARIATION_LENGTH + 1];
    int32_t count;         /* the index of the present position */
    EngineClock clocks[2]; /* by Side */
} NboardGame;

/* One session with a board. */
typedef struct {
    NboardLink link;
    Player player;
    int32_t depth;
    NboardGame game;
    /* Why the board's game or move was refused, or "". Until the next game, the engine does not
     * know the board's position, and repeats this in place of any answer. */
    Error refusal;
    bool quit;
} Nboard;

void nboard_start(Nboard *nboard, NboardLink link, int32_t threads);

/* Runs one command to its end, and skips a line that it does not know. `line` is modified. Returns
 * false if the session cannot go on. */
bool nboard_command(Nboard *nboard, char *line, Error *error);

/* Returns the length of the command's `name` if the line starts with it as a whole word, or else 0.
 */
size_t nboard_match(const char *line, const char *name);

#endif
