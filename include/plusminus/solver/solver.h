/* The solver for games with dots, and the hints and reviews built on it. */
#ifndef PLUSMINUS_SOLVER_SOLVER_H
#define PLUSMINUS_SOLVER_SOLVER_H

#include "base/clock.h"
#include "base/text.h"
#include "plusminus/rules/rules.h"

#include <stdatomic.h>

/* Zero is no limit, but one of the first two must be set. */
typedef struct {
    Millis time;
    int64_t effort; /* positions examined: a limit that repeats exactly */
    int32_t memory; /* in MiB; at most, and by default, 200 */
    const atomic_bool *stop;
    void (*report)(double done, int32_t score);
} SolveLimits;

typedef struct {
    Text keys; /* STEP_KEYS that play the game to its end */
    int32_t score;
    bool proven;
} Solution;

/* The keys have been played through the rules, and the score is what the rules gave.
 * The caller frees `solution->keys`. */
void plus_solve(const PlusMinus *game, SolveLimits limits, Solution *solution);

/* A game that looks the same to the player, with all that the player cannot know drawn from
 * `seed` instead. Hints see a game only through this. */
void plus_imagine(const PlusMinus *game, uint32_t seed, PlusMinus *imagined);

/* For a game that is not over. It is a step that the player can tell is safe, or STEP_COUNT. */
Step plus_hint(const PlusMinus *game);

typedef struct {
    Solution best;
    int32_t score;
    int32_t first_slip; /* the round whose step first gave points away, or 0 */
    bool hindsight;     /* the best path rests on what the player could not know */
} PlusReview;

/* `keys` are the player's, from `start`. The caller frees `review->best.keys`. */
void plus_review(const PlusMinus *start, const char *keys, SolveLimits limits, PlusReview *review);

#endif
