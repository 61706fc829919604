/* Writes a review into a game's record, so that it can be exported. */
#ifndef LOGICA_VIEW_ANNOTATE_H
#define LOGICA_VIEW_ANNOTATE_H

#include "logica/engine/review.h"
#include "logica/records/record.h"

/* Returns a copy of `record` in which each move has its value, and each mistake a mark, a comment
 * and the better line. The record's own marks, comments and variations stay, and an earlier
 * review's marks and comments go. `review` must be a finished review of the main line. The caller
 * destroys the copy. */
Record *record_with_review(const Record *record, const Review *review);

#endif
