/* What the solver's two searches share: a budget, and the best result so far. */
#ifndef PLUSMINUS_SOLVER_SEARCH_H
#define PLUSMINUS_SOLVER_SEARCH_H

#include "base/async.h"
#include "plusminus/solver/solver.h"

enum { NO_SCORE = INT32_MIN };

typedef struct {
    const PlusMinus *game;
    SolveLimits limits;
    Millis started;
    int64_t effort; /* spent so far */
    int32_t score;  /* the best so far, or NO_SCORE */
    bool proven;
    Text keys; /* the steps that reach `score` */
} Search;

/* Returns the share of the budget that is used, which is 1 or more when the search must end. It
 * also reports that progress to the caller of the solver. */
static inline double search_budget_used(const Search *search) {
    const SolveLimits *limits = &search->limits;
    if (stop_requested(limits->stop)) {
        return 1;
    }
    const double used = limits->time > 0
                            ? (double)(clock_now() - search->started) / (double)limits->time
                            : (double)search->effort / (double)limits->effort;
    if (limits->report != NULL) {
        limits->report(used, max32(search->score, 0));
    }
    return used;
}

/* For a game whose dots block the way. */
void beam_search(Search *search);

/* For a game whose dots can be crossed. */
void depth_first_search(Search *search);

#endif
