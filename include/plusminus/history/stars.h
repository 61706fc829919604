/* How one try at a board ended, and what that is worth. */
#ifndef PLUSMINUS_HISTORY_STARS_H
#define PLUSMINUS_HISTORY_STARS_H

#include "base/common.h"

enum { STAR_FOR_POINTS = 1, STAR_FOR_CLEARING, STAR_FOR_NO_HELP, MOST_STARS = STAR_FOR_NO_HELP };

typedef struct {
    int32_t try_number; /* from 1; or 0, if there is no such try */
    int32_t points;
    int32_t target;
    bool helped; /* by undo, a hint, or the best path */
} TryResult;

static inline bool try_cleared(TryResult result) {
    return result.try_number > 0 && result.points == result.target;
}

/* Three quarters, rounded up. */
static inline int32_t points_for_a_star(int32_t target) {
    return target - target / 4;
}

static inline int32_t try_stars(TryResult result) {
    if (try_cleared(result)) {
        return result.helped ? STAR_FOR_CLEARING : STAR_FOR_NO_HELP;
    }
    const bool has_most =
        result.try_number > 0 && result.points >= points_for_a_star(result.target);
    return has_most ? STAR_FOR_POINTS : 0;
}

#endif
