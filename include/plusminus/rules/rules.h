/* The rules of +- (Mais ou Menos), a game by Hudson Lacerda. Cells are numbered row by row. */
#ifndef PLUSMINUS_RULES_RULES_H
#define PLUSMINUS_RULES_RULES_H

#include "base/rng.h"

enum {
    PLUS_MAX_SIZE = 64,
    PLUS_MAX_CELLS = PLUS_MAX_SIZE * PLUS_MAX_SIZE,
    PLUS_MAX_VALUE = 998,
    PLUS_RECENT = 64,
    DOT = 0,
    NO_CELL = -1
};

/* The seed's streams. A seed is a promise: none of these may change what it deals. */
typedef enum {
    STREAM_CELLS,
    STREAM_OPERATORS,
    STREAM_REFILLS,
    STREAM_HIDING,
    STREAM_SOLVABLE
} Stream;

typedef enum { OPERATOR_PLUS, OPERATOR_MINUS } Operator;

/* The straight steps come first. */
typedef enum {
    STEP_UP,
    STEP_RIGHT,
    STEP_DOWN,
    STEP_LEFT,
    STEP_UP_RIGHT,
    STEP_DOWN_RIGHT,
    STEP_DOWN_LEFT,
    STEP_UP_LEFT,
    STEP_COUNT
} Step;

/* The key for each step, which is also its spelling in saves. */
#define STEP_KEYS "efdsrvxw"

typedef enum {
    END_NONE,
    END_OVERFLOW, /* a sum left the range */
    END_CLEARED,  /* or, in first sums, the goal is reached */
    END_ENCLOSED,
    END_STRANDED,
    END_STOPPED
} PlusEnding;

typedef struct {
    int32_t size;
    int32_t max;
    bool alternate;
    bool diagonals;
    bool dots;
    bool revisit;
    bool count_steps;
    bool hide;
    bool clear;
    bool reverse;
    bool fair;
    bool solvable;
    /* Each of these three sets all of the above. At most one is not 0. */
    int32_t daily;  /* a date */
    int32_t puzzle; /* of the journey */
    int32_t sums;   /* the top of the range, in first sums */
    int64_t seed;
} PlusSetup;

/* One round's arithmetic. `number` is DOT for a step onto a dot. */
typedef struct {
    int32_t value;
    Operator sign;
    int32_t number;
    int32_t result;
} Sum;

typedef struct {
    PlusSetup setup; /* with everything that an option implies turned on */
    bool pasted;     /* started from a given board */
    int32_t at;
    int32_t value;
    Operator sign;
    int32_t round;
    int32_t points;
    int32_t target;
    int32_t numbers_left;
    int32_t last_taken;
    PlusEnding ending;
    Rng refills;
    int32_t sum_count;
    Sum sums[PLUS_RECENT];          /* a ring */
    uint16_t cells[PLUS_MAX_CELLS]; /* the current cell holds DOT */
    int32_t filled[PLUS_MAX_CELLS]; /* the first round of each cell's present number */
    bool overruled[PLUS_MAX_CELLS]; /* by round: --solvable turned its drawn operator over */
} PlusMinus;

static inline int32_t plus_cells(const PlusSetup *setup) {
    return setup->size * setup->size;
}

static inline Step plus_steps(const PlusSetup *setup) {
    return setup->diagonals ? STEP_COUNT : STEP_UP_RIGHT;
}

static inline Operator operator_other(Operator sign) {
    return sign == OPERATOR_PLUS ? OPERATOR_MINUS : OPERATOR_PLUS;
}

static inline char operator_symbol(Operator sign) {
    return sign == OPERATOR_PLUS ? '+' : '-';
}

static inline int32_t plus_result(const PlusSetup *setup, int32_t value, Operator sign,
                                  int32_t number) {
    if (sign == OPERATOR_PLUS) {
        return value + number;
    }
    return setup->reverse ? number - value : value - number;
}

/* The distance from the allowed range: zero for a success. */
static inline int32_t plus_penalty(const PlusSetup *setup, int32_t result) {
    return max32(0, max32(-result, result - setup->max - 1));
}

static inline int32_t plus_worth(const PlusSetup *setup, int32_t number) {
    return setup->count_steps ? 1 : number;
}

/* -1, 0 or 1. */
int32_t step_across(Step step);
int32_t step_down(Step step);

/* -1 off the board. */
int32_t plus_neighbour(const PlusSetup *setup, int32_t cell, Step step);

/* The step from the player to a cell, allowed or not; STEP_COUNT if it is not a neighbour. */
Step plus_step_towards(const PlusMinus *game, int32_t cell);

/* The cell that `step` may enter, or -1 if it would be refused. */
int32_t plus_destination(const PlusMinus *game, Step step);

/* The arithmetic of a step onto `cell`. */
Sum plus_sum_onto(const PlusMinus *game, int32_t cell);

/* What a step onto `cell` would take off the points under `sign`. */
int32_t plus_risk(const PlusMinus *game, int32_t cell, Operator sign);
bool plus_has_success(const PlusMinus *game, Operator sign);

/* Whether the player can tell that `step` is allowed, and a success. */
bool plus_is_safe(const PlusMinus *game, Step step);
int32_t plus_count_safe(const PlusMinus *game);

/* The operator of the round `ahead` rounds on, before --fair has its say. */
Operator plus_operator_ahead(const PlusMinus *game, int32_t ahead);

/* Counts the target and opens round 1, once the cells, `at`, `value` and `sign` are set. */
void plus_begin(PlusMinus *game);

/* A refusal changes nothing, and says why as a sentence. */
bool plus_step(PlusMinus *game, Step step, Error *error);

/* The sum of `back` rounds ago, from 0, or NULL. */
const Sum *plus_past_sum(const PlusMinus *game, int32_t back);

/* Whether -o would hide a number in that cell in that round. */
bool plus_hides(const PlusSetup *setup, int32_t cell, int32_t round);

/* Under -o: whether a number is hidden this round, and whether the player can know it anyway. */
bool plus_hidden(const PlusMinus *game, int32_t cell);
bool plus_known(const PlusMinus *game, int32_t cell);

/* Whether the player can tell that every step loses a game that is not yet over. */
bool plus_is_cornered(const PlusMinus *game);

#endif
