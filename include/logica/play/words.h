/* Lógica Chinesa in words. Each describe_ function adds whole sentences to `out`. */
#ifndef LOGICA_PLAY_WORDS_H
#define LOGICA_PLAY_WORDS_H

#include "logica/engine/engine.h"
#include "logica/rules/game.h"

/* The console's names for its two games, which no language changes. */
#define STANDARD_TITLE "Lógica Chinesa"
#define DIRECTIONAL_TITLE "Lógica Chinesa Direcional"

const char *rule_title(Rule rule);

/* With `squares`, names each army captured. */
void describe_ply(const Logica *game, int32_t index, bool squares, Text *out);
void describe_ending(const Logica *game, Text *out);
void describe_best_move(Board board, const Answer *values, Text *out);
void describe_values(Board board, const Answer *values, Text *out);
void describe_rules(Text *out);

/* Line mode's board block, after `shown` plies. Scripts rely on it. */
void say_board(const Logica *game, int32_t shown);

/* m:ss, rounded up. */
MoveText clock_text(Millis left);

#endif
