#include "plusminus/rules/solvable.h"

#include <string.h>

enum { SHUFFLES_A_CELL = 30, BANDS = 9, BALANCE = 5, LONG_RUN = 8 };

typedef struct {
    int32_t low;
    int32_t high;
} Range;

static void reverse_between(int16_t *tour, int16_t *place, int32_t from, int32_t to) {
    for (; from < to; from++, to--) {
        const int16_t kept = tour[from];
        tour[from] = tour[to];
        tour[to] = kept;
        place[tour[from]] = (int16_t)from;
        place[kept] = (int16_t)to;
    }
}

/* Backbite: join an end to a neighbour in the middle, and cut the link that made a loop. */
void solvable_tour(const PlusSetup *setup, int16_t tour[PLUS_MAX_CELLS]) {
    const int32_t cells = plus_cells(setup);
    int16_t place[PLUS_MAX_CELLS];
    Rng rng = rng_stream((uint32_t)setup->seed, STREAM_SOLVABLE);
    for (int32_t i = 0; i < cells; i++) {
        const int32_t row = i / setup->size;
        const int32_t column = i % setup->size;
        tour[i] = (int16_t)(row * setup->size + (row % 2 == 0 ? column : setup->size - 1 - column));
        place[tour[i]] = (int16_t)i;
    }
    for (int32_t shuffle = 0; shuffle < SHUFFLES_A_CELL * cells; shuffle++) {
        const bool front = rng_below(&rng, 2) == 0;
        const Step step = (Step)rng_below(&rng, (int32_t)plus_steps(setup));
        const int32_t bitten = plus_neighbour(setup, tour[front ? 0 : cells - 1], step);
        if (bitten >= 0) {
            reverse_between(tour, place, front ? 0 : place[bitten] + 1,
                            front ? place[bitten] - 1 : cells - 1);
        }
    }
}

static Range overlap(Range a, Range b) {
    return (Range){max32(a.low, b.low), min32(a.high, b.high)};
}

/* The values from which some number leads into `after`. */
static Range values_before(const PlusSetup *setup, Operator sign, Range after) {
    if (sign == OPERATOR_PLUS) {
        return (Range){after.low - setup->max, after.high - 1};
    }
    return setup->reverse ? (Range){1 - after.high, setup->max - after.low}
                          : (Range){after.low + 1, after.high + setup->max};
}

/* The numbers that lead from `value` into `after`. */
static Range numbers_into(const PlusSetup *setup, int32_t value, Operator sign, Range after) {
    if (sign == OPERATOR_PLUS) {
        return (Range){after.low - value, after.high - value};
    }
    return setup->reverse ? (Range){after.low + value, after.high + value}
                          : (Range){value - after.high, value - after.low};
}

/* The values that some number leads to from `before`. */
static Range values_after(const PlusSetup *setup, Operator sign, Range before) {
    if (sign == OPERATOR_PLUS) {
        return (Range){before.low + 1, before.high + setup->max};
    }
    return setup->reverse ? (Range){1 - before.high, setup->max - before.low}
                          : (Range){before.low - setup->max, before.high - 1};
}

/* The values that can be held at each cell of the tour and still lead to its end. A drawn operator
 * gives way only where no numbers could survive it, as in a run of pluses longer than the range. */
static void plan_ranges(PlusMinus *game, Range *ranges) {
    const PlusSetup *setup = &game->setup;
    const int32_t last = plus_cells(setup) - 1;
    ranges[0] = (Range){1, setup->max};
    for (int32_t i = 0; i < last; i++) {
        /* With --reverse, nothing can follow the top of the range. */
        const Range allowed = {0, setup->reverse && i + 1 < last ? setup->max : setup->max + 1};
        const Operator sign = plus_operator_ahead(game, i);
        ranges[i + 1] = overlap(allowed, values_after(setup, sign, ranges[i]));
        if (ranges[i + 1].low > ranges[i + 1].high) {
            game->overruled[i] = true;
            ranges[i + 1] = overlap(allowed, values_after(setup, operator_other(sign), ranges[i]));
        }
    }
    for (int32_t i = last - 1; i >= 0; i--) {
        ranges[i] =
            overlap(ranges[i], values_before(setup, plus_operator_ahead(game, i), ranges[i + 1]));
    }
}

/* Large numbers seldom fit, so each band of values is favoured by how far it lags the others. */
static int32_t draw_number(const PlusSetup *setup, Range range, int32_t used[BANDS], Rng *rng) {
    const int32_t bands = min32(BANDS, setup->max);
    int32_t least = INT32_MAX;
    for (int32_t number = range.low; number <= range.high; number++) {
        least = min32(least, used[(number - 1) * bands / setup->max]);
    }
    int32_t chosen = range.low;
    int32_t total = 0;
    for (int32_t number = range.low; number <= range.high; number++) {
        const int32_t band = (number - 1) * bands / setup->max;
        const int32_t weight = (2 + band) << 2 * (BALANCE - min32(used[band] - least, BALANCE));
        total += weight;
        chosen = rng_below(rng, total) < weight ? number : chosen;
    }
    used[(chosen - 1) * bands / setup->max]++;
    return chosen;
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
    for (int32_t i = 1, value = game->value; i < plus_cells(setup); i++) {
        const Operator sign = plus_operator_ahead(game, i - 1);
        Range numbers =
            overlap((Range){1, setup->max}, numbers_into(setup, value, sign, ranges[i]));
        /* A run of one operator shares the room, or all but its first number would be 1. */
        int32_t run = 1;
        while (run < LONG_RUN && plus_operator_ahead(game, i - 1 + run) == sign) {
            run++;
        }
        if (run > 2 && !(setup->reverse && sign == OPERATOR_MINUS)) {
            numbers.high = clamp32((numbers.high + run) * 5 / (4 * run), numbers.low, numbers.high);
        }
        game->cells[tour[i]] = (uint16_t)draw_number(setup, numbers, used, &rng);
        value = plus_result(setup, value, sign, game->cells[tour[i]]);
    }
}
