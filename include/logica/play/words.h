/* Lógica Chinesa in words. Each describe_ function adds whole sentences to `out`. */
#ifndef LOGICA_PLAY_WORDS_H
#define LOGICA_PLAY_WORDS_H

#include "app/app.h"
#include "logica/engine/engine.h"
#include "logica/game/game_type.h"
#include "logica/records/record.h"

/* The console's names for its two games, which no language changes. */
#define STANDARD_TITLE "Lógica Chinesa"
#define DIRECTIONAL_TITLE "Lógica Chinesa Direcional"

const char *rule_title(Rule rule);

/* With `squares`, names each army captured. */
void describe_ply(const Logica *game, int32_t index, bool squares, Text *out);

/* Adds nothing unless the position after `plies` has a name. */
void describe_opening(const Logica *game, int32_t plies, Text *out);

/* The moves of --xot. */
void describe_drawn_opening(const Logica *game, Text *out);

/* The legal moves. */
void describe_choices(Position position, Rule rule, Text *out);

/* Why the game ended, who won, and the two together. */
void describe_cause(const Logica *game, Text *out);
void describe_outcome(const Logica *game, Text *out);
void describe_ending(const Logica *game, Text *out);

void describe_best_move(Board board, const Answer *values, Text *out);
void describe_values(Board board, const Answer *values, Text *out);

void describe_armies(Position position, Text *out);

/* What stands on a square, or along a row or a column, named as `d4`, `4` or `d`. */
bool describe_squares(const Logica *game, int32_t shown, const char *name, Text *out, Error *error);

#define LOOK_AT_SQUARES_NAMES                                                                      \
    LOOK_NAMES, .example = "d4", .help = N_("say what is on a square, in row 4 or in column d")

/* The machine's level or time. */
typedef struct {
    char text[32];
} StrengthText;
StrengthText strength_text(const LogicaSetup *setup);

/* For a record of a local game: "" for a person. */
void player_name(const LogicaSetup *setup, Side side, char out[RECORD_TEXT]);

/* A LogicaSetup in a few words. */
void logica_name_setup(const void *logica_setup, Text *out);

/* Line mode's board block, after `shown` plies. Scripts rely on it. A screen reader gets only the
 * count. */
void say_board(const App *app, const Logica *game, int32_t shown);

#endif
