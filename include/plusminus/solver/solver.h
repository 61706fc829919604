/* The solver for games of +- with dots, and the reviews and hints that are built on it.
 * docs/puzzles.md explains the methods. */
#ifndef PLUSMINUS_SOLVER_SOLVER_H
#define PLUSMINUS_SOLVER_SOLVER_H

#include "base/clock.h"
#include "base/text.h"
#include "plusminus/rules/rules.h"

#include <stdatomic.h>

/* A field that is zero sets no limit, but either `time` or `effort` must be set. */
typedef struct {
    Millis time;
    int64_t effort; /* in positions examined; unlike `time`, it gives a repeatable result */
    int32_t memory; /* in MiB; at most 200, which is the default */
    const atomic_bool *stop;                    /* another thread may set it to end the search */
    void (*report)(double done, int32_t score); /* gets the progress, from 0 to 1 */
} SolveLimits;

typedef struct {
    Text keys; /* STEP_KEYS that play the game to its end */
    int32_t score;
    bool proven; /* no better score is possible */
} Solution;

/* Finds the best way to play on. The score is checked by playing the keys through the rules. The
 * caller frees `solution->keys`. */
void plus_solve(const PlusMinus *game, SolveLimits limits, Solution *solution);

typedef struct {
    Solution best;
    int32_t score;         /* the player's */
    int32_t first_mistake; /* the round whose step first gave points away, or 0 */
    bool hindsight;        /* the best path uses what the player could not know */
} PlusReview;

/* Compares the player's `keys` with the best path from `start`. The caller frees
 * `review->best.keys`. */
void plus_review(const PlusMinus *start, const char *keys, SolveLimits limits, PlusReview *review);

/* The first part of a hint: something that is true of the position, and leads to the hinted step. A
 * hint gives the first clue in this list that applies. */
typedef enum {
    CLUE_CUT_OFF,     /* on a --solvable board, `cell` can no longer be reached */
    CLUE_UNCLEARABLE, /* a --solvable board can no longer be cleared, for another reason */
    CLUE_WAIT,        /* a step onto a dot keeps the player's value */
    CLUE_DEAD_END,    /* `cell` has only one other neighbour, so it must be taken now or last */
    CLUE_NEEDS_VALUE, /* to take `cell` next round, the value must be from `low` to `high` */
    CLUE_TRAP,        /* `cell` is safe, but no step after it is */
    CLUE_SPLITS,      /* taking `cell` would split the other numbers into groups */
    CLUE_FEWEST_NEIGHBOURS, /* the best safe cell has the fewest neighbours left */
    CLUE_ROOM,              /* the best result leaves the most room for the next operator */
    CLUE_MIDDLE,            /* the best result is nearest the middle of the range */
    CLUE_SAFE_NUMBERS       /* the numbers from `low` to `high` are safe now */
} Clue;

typedef struct {
    Step step; /* STEP_COUNT if no step is safe, and then there is no clue */
    Clue clue;
    int32_t cell; /* the one that the clue is about, or NO_CELL */
    int32_t low;
    int32_t high;
} PlusHint;

/* Hints are for a game that is not over, and use only what the player can know. plus_hint() gives
 * just a safe step, or STEP_COUNT if there is none. */
Step plus_hint(const PlusMinus *game);
PlusHint plus_full_hint(const PlusMinus *game);

#endif
