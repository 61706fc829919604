/* +- in words: the names of its variants, its lessons, and sentences about a game. All texts come
 * translated, and each plus_describe_ function adds whole sentences to `out`. */
#ifndef PLUSMINUS_PLAY_WORDS_H
#define PLUSMINUS_PLAY_WORDS_H

#include "app/command.h"
#include "app/tutorial.h"
#include "menu/new_game.h"
#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"
#include "plusminus/solver/solver.h"

/* The game's own name, which no language changes. */
#define PLUS_TITLE "+- Mais ou Menos"

/* Steps and the actions of the direction keys come in the same order. */
static inline Step step_for(Action direction) {
    return (Step)(direction - ACTION_UP);
}

static inline KeyName plus_step_key(Step step) {
    return direction_key((Action)(ACTION_UP + step));
}

const char *plus_step_name(Step step);

/* The variants that have names. */
extern const Preset plus_presets[];

/* Adds the name of a PlusSetup: that of its preset, or else a few words on its options. */
void plus_name_setup(const void *plus_setup, Text *out);

const char *chapter_title(Chapter chapter);

/* What a chapter of the journey teaches, in two lines at most. */
const char *chapter_idea(Chapter chapter);

/* The help pages' lessons, for the game itself, the daily board and first sums. */
extern const Tutorial plus_tutorial, daily_tutorial, sums_tutorial;

/* For a game that is over: why it ended, and its score. */
void plus_describe_ending(const PlusMinus *game, Text *out);
void plus_describe_score(const PlusMinus *game, Text *out);

/* The two parts of a hint: its clue, and then its step. */
void plus_describe_clue(const PlusMinus *game, const PlusHint *hint, Text *out);
void plus_describe_hint(const PlusMinus *game, Step step, Text *out);

/* For a player's first game: explains one idea in each of the first three rounds. */
void plus_describe_first_rounds(const PlusMinus *game, bool with_tiles, Text *out);

/* These give the board in words, for line mode and above all for a screen reader. */
void plus_describe_position(const PlusMinus *game, Text *out);
void plus_describe_surroundings(const PlusMinus *game, bool with_keys, Text *out);
void plus_list_neighbours(const PlusMinus *game, bool with_keys, Text *out);
void plus_describe_rows(const PlusMinus *game, Text *out);

/* Describes the row or the cell that `name` gives, as `2` or `2.5`. */
bool plus_describe_cells(const PlusMinus *game, const char *name, Text *out, Error *error);

#endif
