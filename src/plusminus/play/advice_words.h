#ifndef PLUSMINUS_PLAY_ADVICE_WORDS_H
#define PLUSMINUS_PLAY_ADVICE_WORDS_H

#include "base/text.h"
#include "plusminus/solver/advice.h"

/* The first part of a hint, in sentences. */
void advice_describe_notice(const PlusMinus *game, const Advice *advice, Text *out);

#endif
