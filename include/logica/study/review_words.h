/* A review in words, as far as it has got. */
#ifndef LOGICA_STUDY_REVIEW_WORDS_H
#define LOGICA_STUDY_REVIEW_WORDS_H

#include "base/text.h"
#include "logica/engine/study.h"

/* How many of each side's moves are called its worst. */
enum { WORST_MOVES = 3 };

void describe_mistake(const Review *review, int32_t ply, Text *out);

/* A row for each move, and then each side's worst. */
void describe_review(const Review *review, Text *out);

#endif
