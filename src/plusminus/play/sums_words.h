/* First sums in words that a child can follow, or have read out. */
#ifndef PLUSMINUS_PLAY_SUMS_WORDS_H
#define PLUSMINUS_PLAY_SUMS_WORDS_H

#include "sums_state.h"

/* What has just happened, and what to do now. */
void sums_describe(const Sums *sums, const PlusMinus *game, Text *out);

/* The sum of the moment, with as much of its answer as there is. */
void sums_format(const Sums *sums, const PlusMinus *game, Text *out);

#endif
