/* What the two searches share: their budget, and the best result so far. */
#ifndef PLUSMINUS_SOLVER_SEARCH_H
#define PLUSMINUS_SOLVER_SEARCH_H

#include "plusminus/solver/solver.h"

enum { NO_SCORE = INT32_MIN };

typedef struct {
    const PlusMinus *game;
    SolveLimits limits;
    Millis started;
    int64_t effort;
    int32_t score; /* NO_SCORE until there is one */
    bool proven;
    Text keys;
} Search;

/* The share of the budget that is used: 1 or more when it is time to end. It is also reported to
 * whoever asked for progress. */
double search_spent(const Search *search);

/* For blocked dots: a score that no path can beat, since it has only one end. */
int32_t search_ceiling(const PlusMinus *game);

/* For blocked dots: a beam search over paths. */
void beam_search(Search *search);

/* For -r: a depth-first search over the order in which numbers are taken. */
void roam_search(Search *search);

#endif
