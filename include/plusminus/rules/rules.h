/* The rules of +- (Mais ou Menos), a game by Hudson Lacerda.
 *
 * The player holds a value and an operator, and steps to a neighbouring cell of a square grid. The
 * cell's number is added to the value or subtracted from it. The step succeeds, and scores, if the
 * result is from 0 to the largest number plus 1; otherwise it ends the game. The cell that is left
 * gets a new number or, in a game "with dots", stays empty. Cells are numbered row by row. */
#ifndef PLUSMINUS_RULES_RULES_H
#define PLUSMINUS_RULES_RULES_H

#include "base/rng.h"

enum {
    PLUS_MAX_SIZE = 64,
    PLUS_MAX_CELLS = PLUS_MAX_SIZE * PLUS_MAX_SIZE,
    PLUS_MAX_VALUE = 998,
    PLUS_RECENT_SUMS = 64, /* how many past sums a game keeps */
    DOT = 0,               /* the content of an empty cell */
    NO_CELL = -1
};

/* A seed's random streams. A seed deals the same game in every release, so neither their order nor
 * the way that they are used may change. */
typedef enum {
    STREAM_CELLS,
    STREAM_OPERATORS,
    STREAM_REFILLS,
    STREAM_HIDING,
    STREAM_SOLVABLE
} Stream;

typedef enum { OPERATOR_PLUS, OPERATOR_MINUS, OPERATOR_COUNT } Operator;

/* The straight steps come first. STEP_COUNT also stands for "no step". */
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
    END_CLEARED,  /* every number is taken, or first sums has reached its goal */
    END_ENCLOSED, /* no step is allowed */
    END_STRANDED, /* dots can be crossed, but no walk leads to a successful step onto a number */
    END_STOPPED   /* the player chose to stop */
} PlusEnding;

/* A game's options, with the flag that sets each. */
typedef struct {
    int32_t size;   /* -t: the cells on each side */
    int32_t max;    /* -m: the largest number */
    bool alternate; /* -a: operators alternate, instead of being drawn at random */
    bool diagonals; /* -d: diagonal steps are allowed */
    bool dots;      /* -.: a cell that is left becomes a dot, instead of being refilled */
    bool revisit;   /* -r: dots can be crossed */
    bool one_point; /* -p: each success scores one point, instead of the cell's number */
    bool hide;      /* -o: each round hides about half of the numbers */
    bool clear;     /* -c: only the present round is shown */
    bool reverse;   /* --reverse: the player's value is subtracted from the cell's number */
    bool fair;      /* --fair: a drawn operator is flipped if only the other one can succeed */
    bool solvable;  /* --solvable: the board is dealt so that it can be cleared */
    /* Each of these three implies the options above. At most one of them is not 0. */
    int32_t daily;  /* --daily: the board's date */
    int32_t puzzle; /* --puzzle: its number in the journey */
    int32_t sums;   /* --sums: the top of the range, in first sums */
    int64_t seed;
} PlusSetup;

/* One round's arithmetic. `number` is DOT for a step onto a dot. */
typedef struct {
    int32_t value;
    Operator sign;
    int32_t number;
    int32_t result;
} Sum;

/* The state of a game. */
typedef struct {
    PlusSetup setup; /* with everything that an option implies turned on */
    bool pasted;     /* the board was read from text, and not dealt */
    int32_t at;      /* the player's cell, which holds DOT */
    int32_t value;
    Operator sign; /* the operator of the next step */
    int32_t round; /* from 1 */
    int32_t points;
    int32_t target; /* the points for taking every number of the first board */
    int32_t numbers_left;
    int32_t last_taken; /* the cell of the last number that was taken */
    PlusEnding ending;
    Rng refills;
    int32_t sum_count;
    Sum recent_sums[PLUS_RECENT_SUMS]; /* a ring buffer */
    uint16_t cells[PLUS_MAX_CELLS];
    int32_t filled_in_round[PLUS_MAX_CELLS]; /* by cell: the first round of its present number */
    bool operator_flipped[PLUS_MAX_CELLS];   /* by round: --solvable flipped the drawn operator */
} PlusMinus;

static inline int32_t plus_cell_count(const PlusSetup *setup) {
    return setup->size * setup->size;
}

/* The game allows the steps below this one. */
static inline Step plus_direction_count(const PlusSetup *setup) {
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

/* The points that a result costs, which is its distance from the allowed range. */
static inline int32_t plus_penalty(const PlusSetup *setup, int32_t result) {
    return max32(0, max32(-result, result - setup->max - 1));
}

/* The points for taking a number. */
static inline int32_t plus_points_for(const PlusSetup *setup, int32_t number) {
    return setup->one_point ? 1 : number;
}

/* How far a step goes to the right, and down: -1, 0 or 1. */
int32_t step_dx(Step step);
int32_t step_dy(Step step);

/* Returns NO_CELL if the step leaves the board. */
int32_t plus_neighbour(const PlusSetup *setup, int32_t cell, Step step);

/* The step between two cells, allowed or not. Returns STEP_COUNT if they are not neighbours. */
Step plus_step_between(const PlusSetup *setup, int32_t from, int32_t to);

/* The cell that `step` takes the player to, or NO_CELL if it is not allowed. */
int32_t plus_destination(const PlusMinus *game, Step step);

/* The arithmetic of a step onto `cell`. */
Sum plus_sum_onto(const PlusMinus *game, int32_t cell);

/* The points that a step onto `cell` would cost with the operator `sign`. */
int32_t plus_penalty_onto(const PlusMinus *game, int32_t cell, Operator sign);

/* Whether any step would succeed with the operator `sign`, even onto a hidden number. */
bool plus_can_succeed(const PlusMinus *game, Operator sign);

/* The operator `ahead` rounds from now, before --fair may flip it. */
Operator plus_operator_ahead(const PlusMinus *game, int32_t ahead);

/* The sum `back` steps before the latest one, or NULL if it is not kept. */
const Sum *plus_past_sum(const PlusMinus *game, int32_t back);

/* Whether -o hides the cell's number in a given round, and in the present one. */
bool plus_hides_in_round(const PlusSetup *setup, int32_t cell, int32_t round);
bool plus_is_hidden(const PlusMinus *game, int32_t cell);

/* Whether the player can know what the cell holds: it is shown now or, without -c, was earlier. */
bool plus_is_known(const PlusMinus *game, int32_t cell);
bool plus_all_known(const PlusMinus *game);

/* A step is safe if the player can tell that it is allowed and will succeed. */
bool plus_is_safe(const PlusMinus *game, Step step);
int32_t plus_count_safe(const PlusMinus *game);

/* Whether the game is not over, but the player can tell that every step would fail. */
bool plus_is_cornered(const PlusMinus *game);

/* Works out the target and starts round 1. The caller has set the cells, `at`, `value` and
 * `sign`. */
void plus_begin(PlusMinus *game);

/* Returns false, and changes nothing, if the step is not allowed. The error is a whole sentence. */
bool plus_step(PlusMinus *game, Step step, Error *error);

/* Under -r, a walk crosses dots to reach a number. A shortest one stands on each cell at most once
 * with each operator. */
enum { WALK_MAX = OPERATOR_COUNT * PLUS_MAX_CELLS };

/* A number to take, and the operator to take it with. */
typedef struct {
    int32_t cell;
    Operator sign;
} Capture;

/* Finds the shortest walk that ends with `goal`, assuming that drawn operators come as needed. If
 * the goal's cell is NO_CELL, any successful step onto a number ends it. Returns the walk's length,
 * or -1 if there is none. `steps` has room for WALK_MAX, or is NULL. */
int32_t plus_find_walk(const PlusMinus *game, Capture goal, uint8_t *steps);

/* First sums is a game for a child, which cannot be lost and is won after SUMS_GOAL steps. A step
 * out of range is refused, and the cell that is left gets a safe number. */
enum { SUMS_GOAL = 10, SUMS_SIDE = 3 };

/* The top of its range is 5, 10 or 20. In a setup, SUMS_NEXT asks for the one that the player has
 * reached. */
enum { SUMS_LOWEST = 5, SUMS_HIGHEST = 20, SUMS_NEXT = -1 };

static inline int32_t sums_range_after(int32_t range) {
    return min32(2 * range, SUMS_HIGHEST);
}

int32_t sums_largest_number(const PlusSetup *setup);

/* Draws a number that the player of first sums could step onto now. */
int32_t sums_draw_safe_number(const PlusMinus *game, Rng *rng);

#endif
