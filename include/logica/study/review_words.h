/* A review in words, as far as it has got. */
#ifndef LOGICA_STUDY_REVIEW_WORDS_H
#define LOGICA_STUDY_REVIEW_WORDS_H

#include "base/text.h"
#include "logica/engine/review.h"

/* Up to `most` moves of a line from `board`, with spaces between them. */
void describe_line(Board board, const Variation *line, int32_t most, Text *out);

/* Its cost, the reason if there is one, and the better line. */
void describe_mistake(const Review *review, int32_t ply, Text *out);

/* A row for each move, and then each side's mistakes, the worst first. A screen reader would spell
 * the bars out. */
void describe_review(const Review *review, bool with_bars, Text *out);

#endif
