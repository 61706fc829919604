/* The scores in words. */
#ifndef APP_SCORE_TEXT_H
#define APP_SCORE_TEXT_H

#include "app/score_table.h"

/* For a person: a table, with each variant by its name. */
void scores_write_table(const ScoreTable *table, Text *out);

/* For a script: each variant by its flags. */
void scores_write_list(const ScoreTable *table, Text *out);

/* A player's record in one variant, in sentences. */
void tally_describe(const Tally *tally, Text *out);

/* How the player stands in the variant of `score`, which has just been added if `is_new`. */
void scores_standing(const App *app, const Score *score, bool is_new, Text *out);

#endif
