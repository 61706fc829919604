/* The check of the reasons that a review gives for mistakes. */
#ifndef TOOLS_BENCH_BENCH_REASONS_H
#define TOOLS_BENCH_BENCH_REASONS_H

#include "logica/engine/review.h"

/* Of some pairs of lines, how many each kind of reason holds for. */
typedef struct {
    int32_t pairs;
    int32_t holds[REASON_COUNT]; /* at REASON_NONE, those that any reason holds for */
} ReasonCounts;

/* Initialise as {0}. The arrays have their totals at REASON_NONE. */
typedef struct {
    ReasonCounts mistakes;
    ReasonCounts swapped;            /* a control: the better move, as if it were the mistake */
    ReasonCounts good_moves;         /* a control: a second move within a disc of the best */
    int32_t given[REASON_COUNT];     /* the reason that the review shows */
    int32_t estimated[REASON_COUNT]; /* of those given, the ones whose lines are not exact */
    int32_t upheld[REASON_COUNT];    /* of those, the ones that hold with far deeper lines */
} ReasonCheck;

/* Adds a review, which must be done. */
void reason_check_add(ReasonCheck *check, const Review *review, Engine *engine);
void reason_check_print(const ReasonCheck *check);

#endif
