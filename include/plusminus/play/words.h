/* +- in words. Each describe_ function adds whole sentences to `out`. */
#ifndef PLUSMINUS_PLAY_WORDS_H
#define PLUSMINUS_PLAY_WORDS_H

#include "plusminus/rules/game.h"
#include "term/keymap.h"

/* The game's own name, which no language changes. */
#define PLUS_TITLE "+- Mais ou Menos"

/* Steps and direction keys come in the same order. */
static inline Step step_for(Action direction) {
    return (Step)(direction - ACTION_UP);
}

static inline Action direction_for(Step step) {
    return (Action)(ACTION_UP + step);
}

const char *plus_step_name(Step step);

/* Of a game that is over: why, and its score. */
void plus_describe_cause(const PlusMinus *game, Text *out);
void plus_describe_score(const PlusMinus *game, Text *out);
void plus_describe_hint(const PlusMinus *game, Step step, Text *out);

/* For a player's first game: one idea in each of its first rounds, and then nothing. */
void plus_describe_lesson(const PlusMinus *game, bool with_tiles, Text *out);

/* For a screen reader, which cannot take in a grid at a glance. */
void plus_describe_standing(const PlusMinus *game, Text *out);
void plus_describe_surroundings(const PlusMinus *game, bool with_keys, Text *out);
void plus_list_neighbours(const PlusMinus *game, bool with_keys, Text *out);
void plus_describe_rows(const PlusMinus *game, Text *out);

/* A row or one cell, named as `2` or `2.5`. */
bool plus_describe_cells(const PlusMinus *game, const char *name, Text *out, Error *error);

#endif
