/* What the endgame solver looks at to order moves. It tries the cheapest move first. A move's cost
 * is the sum of a few entries of a table, which tools/train fits. */
#ifndef LOGICA_ENGINE_MOVE_COST_H
#define LOGICA_ENGINE_MOVE_COST_H

#include "logica/engine/geometry.h"

/* How the solver orders moves depends on the number of empty squares. */
enum {
    MIN_ORDERED_EMPTIES = 4,   /* with fewer, the squares keep the order that they had */
    MAX_BY_SQUARE_EMPTIES = 5, /* up to this many, only the first term of the cost counts */
    MAX_SOLVER_EMPTIES = 11
};

/* With more empty squares than this, ordering by the network pays, so the solver is not used. */
static inline int32_t solver_empties(Rule rule) {
    return rule == RULE_STANDARD ? MAX_SOLVER_EMPTIES : MAX_SOLVER_EMPTIES - 1;
}

/* Where each term's part of a table starts. */
enum {
    COSTS_BY_SQUARE = 0, /* by square_context(), and whether the square's quadrant is odd */
    COSTS_BY_REPLIES = COSTS_BY_SQUARE + 2 * SQUARE_CONTEXTS,
    COSTS_BY_CORNER_REPLIES = COSTS_BY_REPLIES + MAX_SOLVER_EMPTIES,
    COSTS_BY_BORDER_FLIPS = COSTS_BY_CORNER_REPLIES + 4 + 1,
    COST_COUNT = COSTS_BY_BORDER_FLIPS + 12 + 1, /* a corner can flip six discs on each edge */
    COST_TERMS = 4,
    COST_TABLES = 6
};

/* Returns which table to use. The last two serve all larger numbers, by parity. */
static inline int32_t cost_table(int32_t empties) {
    return min32(empties - MIN_ORDERED_EMPTIES, COST_TABLES - 2 + empties % 2);
}

/* Returns the squares of the quadrants that have an odd number of empty squares. */
static inline Squares odd_quadrants(Squares empty) {
    Squares odd = 0;
    for (; empty != 0; empty &= empty - 1) {
        odd ^= geometry.quadrant[squares_first(empty)];
    }
    return odd;
}

/* `odd` is odd_quadrants(empty). */
static inline int32_t square_cost_index(int32_t square, Squares empty, Squares odd) {
    return COSTS_BY_SQUARE + 2 * square_context(square, empty) + (int32_t)(odd >> square & 1);
}

typedef struct {
    int32_t index[COST_TERMS];
} CostTerms;

/* `replies` is the opponent's legal squares after the move. Few replies make a small tree. */
static inline CostTerms cost_terms(int32_t square, Squares flips, Squares replies, Squares empty,
                                   Squares odd) {
    const Squares border = UINT64_C(0xff818181818181ff);
    return (CostTerms){{square_cost_index(square, empty, odd),
                        COSTS_BY_REPLIES + squares_count(replies),
                        COSTS_BY_CORNER_REPLIES + squares_count(replies & CORNERS),
                        COSTS_BY_BORDER_FLIPS + squares_count(flips & border)}};
}

#endif
