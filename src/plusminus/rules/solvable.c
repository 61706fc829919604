#include "plusminus/rules/solvable.h"

#include <assert.h>

/* Changing any of these would change what a seed deals. */
enum {
    SHUFFLES_A_CELL = 30,
    BANDS = 9,              /* the numbers are balanced in at most this many bands of value */
    LOWEST_BAND_WEIGHT = 2, /* each higher band weighs one more */
    MOST_LEAD = 5,          /* a band that leads by more is held back no further */
    BITS_A_LEAD = 2,        /* each use by which a band leads quarters its weight */
    SHORT_RUN = 2,          /* of one operator: this many need not share the room */
    LONG_RUN = 8,           /* a longer run is taken for one of this length */
    SHARE_QUARTERS = 5      /* a number in a run may take a quarter more than an even share */
};

/* Empty when `low` is above `high`. */
typedef struct {
    int32_t low;
    int32_t high;
} Range;

/* `position` is the inverse of `tour`, and is kept so. */
static void reverse_between(int16_t *tour, int16_t *position, int32_t from, int32_t to) {
    for (; from < to; from++, to--) {
        const int16_t kept = tour[from];
        tour[from] = tour[to];
        tour[to] = kept;
        position[tour[from]] = (int16_t)from;
        position[tour[to]] = (int16_t)to;
    }
}

/* Starts as a snake through the rows, and is shuffled by backbiting: an end is joined to one of its
 * neighbours, and the link that would close a loop is cut. */
void solvable_tour(const PlusSetup *setup, int16_t tour[PLUS_MAX_CELLS]) {
    const int32_t cells = plus_cells(setup);
    const int32_t last = cells - 1;
    int16_t position[PLUS_MAX_CELLS];
    Rng rng = rng_stream((uint32_t)setup->seed, STREAM_SOLVABLE);
    for (int32_t i = 0; i < cells; i++) {
        const int32_t row = i / setup->size;
        const int32_t along = i % setup->size;
        const int32_t column = row % 2 == 0 ? along : setup->size - 1 - along;
        tour[i] = (int16_t)(row * setup->size + column);
        position[tour[i]] = (int16_t)i;
    }
    for (int32_t shuffle = 0; shuffle < SHUFFLES_A_CELL * cells; shuffle++) {
        const bool front = rng_below(&rng, 2) == 0;
        const Step step = (Step)rng_below(&rng, (int32_t)plus_steps(setup));
        const int32_t bitten = plus_neighbour(setup, tour[front ? 0 : last], step);
        if (bitten < 0) {
            continue;
        }
        if (front) {
            reverse_between(tour, position, 0, position[bitten] - 1);
        } else {
            reverse_between(tour, position, position[bitten] + 1, last);
        }
    }
}

static bool is_empty(Range range) {
    return range.low > range.high;
}

static Range overlap(Range a, Range b) {
    return (Range){max32(a.low, b.low), min32(a.high, b.high)};
}

/* The values from which some number leads into `after`. */
static Range values_before(const PlusSetup *setup, Operator sign, Range after) {
    if (sign == OPERATOR_PLUS) {
        return (Range){after.low - setup->max, after.high - 1};
    }
    if (setup->reverse) {
        return (Range){1 - after.high, setup->max - after.low};
    }
    return (Range){after.low + 1, after.high + setup->max};
}

/* The numbers that lead from `value` into `after`. */
static Range numbers_into(const PlusSetup *setup, int32_t value, Operator sign, Range after) {
    if (sign == OPERATOR_PLUS) {
        return (Range){after.low - value, after.high - value};
    }
    if (setup->reverse) {
        return (Range){after.low + value, after.high + value};
    }
    return (Range){value - after.high, value - after.low};
}

/* The values that some number leads to from `before`. */
static Range values_after(const PlusSetup *setup, Operator sign, Range before) {
    if (sign == OPERATOR_PLUS) {
        return (Range){before.low + 1, before.high + setup->max};
    }
    if (setup->reverse) {
        return (Range){1 - before.high, setup->max - before.low};
    }
    return (Range){before.low - setup->max, before.high - 1};
}

/* The values that can be held at each cell of the tour and still lead to its end. A drawn operator
 * gives way only where no numbers could survive it, as in a run of pluses longer than the range. */
static void plan_ranges(PlusMinus *game, Range *ranges) {
    const PlusSetup *setup = &game->setup;
    const int32_t last = plus_cells(setup) - 1;
    ranges[0] = (Range){1, setup->max};
    for (int32_t i = 0; i < last; i++) {
        Range allowed = {0, setup->max + 1};
        /* With --reverse, nothing can follow the top of the range. */
        if (setup->reverse && i + 1 < last) {
            allowed.high = setup->max;
        }
        const Operator sign = plus_operator_ahead(game, i);
        ranges[i + 1] = overlap(allowed, values_after(setup, sign, ranges[i]));
        if (is_empty(ranges[i + 1])) {
            game->overruled[i] = true;
            ranges[i + 1] = overlap(allowed, values_after(setup, operator_other(sign), ranges[i]));
        }
    }
    for (int32_t i = last - 1; i >= 0; i--) {
        ranges[i] =
            overlap(ranges[i], values_before(setup, plus_operator_ahead(game, i), ranges[i + 1]));
    }
}

static int32_t band_of(const PlusSetup *setup, int32_t number) {
    return (number - 1) * min32(BANDS, setup->max) / setup->max;
}

/* Large numbers seldom fit, so each band of values is favoured by how far it lags the others. */
static int32_t draw_number(const PlusSetup *setup, Range range, int32_t used[BANDS], Rng *rng) {
    assert(!is_empty(range));
    int32_t least_used = INT32_MAX;
    for (int32_t number = range.low; number <= range.high; number++) {
        least_used = min32(least_used, used[band_of(setup, number)]);
    }
    /* A weighted draw in one pass: each number takes over by its share of the weight so far. */
    int32_t chosen = range.low;
    int32_t total = 0;
    for (int32_t number = range.low; number <= range.high; number++) {
        const int32_t band = band_of(setup, number);
        const int32_t lead = min32(used[band] - least_used, MOST_LEAD);
        const int32_t weight = (LOWEST_BAND_WEIGHT + band) << (BITS_A_LEAD * (MOST_LEAD - lead));
        total += weight;
        if (rng_below(rng, total) < weight) {
            chosen = number;
        }
    }
    used[band_of(setup, chosen)]++;
    return chosen;
}

/* A run of one operator shares the room, or all but its first number would be 1. */
static Range share_with_run(const PlusMinus *game, int32_t ahead, Range numbers) {
    const Operator sign = plus_operator_ahead(game, ahead);
    if (game->setup.reverse && sign == OPERATOR_MINUS) {
        return numbers; /* these do not add up in one direction */
    }
    int32_t run = 1;
    while (run < LONG_RUN && plus_operator_ahead(game, ahead + run) == sign) {
        run++;
    }
    if (run > SHORT_RUN) {
        const int32_t share = (numbers.high + run) * SHARE_QUARTERS / (4 * run);
        numbers.high = clamp32(share, numbers.low, numbers.high);
    }
    return numbers;
}

void solvable_deal(PlusMinus *game) {
    const PlusSetup *setup = &game->setup;
    int16_t tour[PLUS_MAX_CELLS] = {0};
    Range ranges[PLUS_MAX_CELLS] = {{0}};
    int32_t used[BANDS] = {0};
    Rng rng = rng_stream((uint32_t)setup->seed, STREAM_CELLS);
    solvable_tour(setup, tour);
    plan_ranges(game, ranges);
    game->sign = plus_operator_ahead(game, 0);
    game->at = tour[0];
    game->value = ranges[0].low + rng_below(&rng, ranges[0].high - ranges[0].low + 1);
    int32_t value = game->value;
    for (int32_t i = 1; i < plus_cells(setup); i++) {
        const Operator sign = plus_operator_ahead(game, i - 1);
        const Range fitting =
            overlap((Range){1, setup->max}, numbers_into(setup, value, sign, ranges[i]));
        const Range numbers = share_with_run(game, i - 1, fitting);
        game->cells[tour[i]] = (uint16_t)draw_number(setup, numbers, used, &rng);
        value = plus_result(setup, value, sign, game->cells[tour[i]]);
    }
}
