/* Deals a board of +- from its seed. A seed must deal the same board in every release and on every
 * machine, so this file uses only integers, and neither its constants nor the order of its random
 * draws may change. */
#include "plusminus/rules/deal.h"

#include <assert.h>
#include <string.h>

enum { DAILY_SIZE = 6 };

static const JourneyPuzzle puzzles[] = {
#include "journey.def"
};

static_assert(COUNT_OF(puzzles) == PUZZLE_COUNT, "every chapter is full");

const JourneyPuzzle *journey_puzzle(int32_t number) {
    assert(number >= 1 && number <= PUZZLE_COUNT);
    return &puzzles[number - 1];
}

PlusSetup puzzle_setup(const JourneyPuzzle *puzzle) {
    return (PlusSetup){.size = puzzle->size,
                       .max = puzzle->max,
                       .alternate = true,
                       .diagonals = (puzzle->twists & TWIST_STRAIGHT) == 0,
                       .dots = true,
                       .revisit = (puzzle->twists & TWIST_REVISIT) != 0,
                       .one_point = (puzzle->twists & TWIST_ONE_POINT) != 0,
                       .hide = (puzzle->twists & TWIST_HIDE) != 0,
                       .solvable = true,
                       .seed = puzzle->seed};
}

PlusSetup plus_expand_setup(PlusSetup setup) {
    if (setup.daily != 0) {
        setup.size = DAILY_SIZE;
        setup.alternate = true;
        setup.solvable = true;
        setup.seed = setup.daily;
    } else if (setup.puzzle != 0) {
        const int32_t number = setup.puzzle;
        setup = puzzle_setup(journey_puzzle(number));
        setup.puzzle = number;
    } else if (setup.sums != 0) {
        setup.size = SUMS_SIDE;
        setup.max = setup.sums - 1;
        setup.alternate = true;
        setup.one_point = true;
    }
    if (setup.revisit || setup.solvable) {
        setup.dots = true;
    }
    return setup;
}

/* A --solvable board is a random tour of every cell, with numbers that keep each sum along the tour
 * in range. */
enum {
    SHUFFLES_PER_CELL = 30,
    BANDS = 9,              /* numbers are grouped by size into at most this many bands */
    LOWEST_BAND_WEIGHT = 2, /* each higher band weighs one more */
    MAX_LEAD = 5,           /* a band's lead in uses counts up to this */
    BITS_PER_LEAD = 2,      /* each use by which a band leads divides its weight by 4 */
    SHORT_RUN = 2,          /* up to this many equal operators need no limit on their numbers */
    LONG_RUN = 8,           /* a longer run of equal operators counts as this long */
    SHARE_QUARTERS = 5      /* a number in a run may be 5/4 of an even share */
};

/* A range of integers, which is empty when `low` is above `high`. */
typedef struct {
    int32_t low;
    int32_t high;
} Range;

/* Reverses part of `tour`, and keeps `position` as its inverse. */
static void reverse_between(int16_t *tour, int16_t *position, int32_t from, int32_t to) {
    for (; from < to; from++, to--) {
        const int16_t swapped = tour[from];
        tour[from] = tour[to];
        tour[to] = swapped;
        position[tour[from]] = (int16_t)from;
        position[tour[to]] = (int16_t)to;
    }
}

/* The tour starts as a snake through the rows, and is shuffled by backbite moves: an end is joined
 * to one of its neighbours, and the link that would close a loop is cut. */
void solvable_tour(const PlusSetup *setup, int16_t tour[PLUS_MAX_CELLS]) {
    const int32_t cells = plus_cell_count(setup);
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
    for (int32_t shuffle = 0; shuffle < SHUFFLES_PER_CELL * cells; shuffle++) {
        const bool front = rng_below(&rng, 2) == 0;
        const Step step = (Step)rng_below(&rng, (int32_t)plus_direction_count(setup));
        const int32_t neighbour = plus_neighbour(setup, tour[front ? 0 : last], step);
        if (neighbour < 0) {
            continue;
        }
        if (front) {
            reverse_between(tour, position, 0, position[neighbour] - 1);
        } else {
            reverse_between(tour, position, position[neighbour] + 1, last);
        }
    }
}

static bool is_empty(Range range) {
    return range.low > range.high;
}

static Range intersect(Range a, Range b) {
    return (Range){max32(a.low, b.low), min32(a.high, b.high)};
}

/* The player's values from which some number gives a result in `after`. */
static Range values_before(const PlusSetup *setup, Operator sign, Range after) {
    if (sign == OPERATOR_PLUS) {
        return (Range){after.low - setup->max, after.high - 1};
    }
    if (setup->reverse) {
        return (Range){1 - after.high, setup->max - after.low};
    }
    return (Range){after.low + 1, after.high + setup->max};
}

/* The numbers that give a result in `after`, when the player holds `value`. */
static Range numbers_into(const PlusSetup *setup, int32_t value, Operator sign, Range after) {
    if (sign == OPERATOR_PLUS) {
        return (Range){after.low - value, after.high - value};
    }
    if (setup->reverse) {
        return (Range){after.low + value, after.high + value};
    }
    return (Range){value - after.high, value - after.low};
}

/* The results that some number gives, when the player's value is in `before`. */
static Range values_after(const PlusSetup *setup, Operator sign, Range before) {
    if (sign == OPERATOR_PLUS) {
        return (Range){before.low + 1, before.high + setup->max};
    }
    if (setup->reverse) {
        return (Range){1 - before.high, setup->max - before.low};
    }
    return (Range){before.low - setup->max, before.high - 1};
}

/* Finds, for each cell of the tour, the values from which the player can still reach its end. A
 * drawn operator is flipped only where no numbers would fit it, as in a run of pluses that is
 * longer than the range. */
static void plan_ranges(PlusMinus *game, Range *ranges) {
    const PlusSetup *setup = &game->setup;
    const int32_t last = plus_cell_count(setup) - 1;
    ranges[0] = (Range){1, setup->max};
    for (int32_t i = 0; i < last; i++) {
        Range allowed = {0, setup->max + 1};
        /* With --reverse, no step succeeds from the top of the range. */
        if (setup->reverse && i + 1 < last) {
            allowed.high = setup->max;
        }
        const Operator sign = plus_operator_ahead(game, i);
        ranges[i + 1] = intersect(allowed, values_after(setup, sign, ranges[i]));
        if (is_empty(ranges[i + 1])) {
            game->operator_flipped[i] = true;
            ranges[i + 1] =
                intersect(allowed, values_after(setup, operator_other(sign), ranges[i]));
        }
    }
    for (int32_t i = last - 1; i >= 0; i--) {
        ranges[i] =
            intersect(ranges[i], values_before(setup, plus_operator_ahead(game, i), ranges[i + 1]));
    }
}

static int32_t band_of(const PlusSetup *setup, int32_t number) {
    return (number - 1) * min32(BANDS, setup->max) / setup->max;
}

/* Draws a number from `range`. Large numbers seldom fit, so a band is favoured by how much less it
 * has been used than the others. */
static int32_t draw_number(const PlusSetup *setup, Range range, int32_t used[BANDS], Rng *rng) {
    assert(!is_empty(range));
    int32_t least_used = INT32_MAX;
    for (int32_t number = range.low; number <= range.high; number++) {
        least_used = min32(least_used, used[band_of(setup, number)]);
    }
    /* Reservoir sampling: each number replaces the choice with its share of the weight so far. */
    int32_t chosen = range.low;
    int32_t total = 0;
    for (int32_t number = range.low; number <= range.high; number++) {
        const int32_t band = band_of(setup, number);
        const int32_t lead = min32(used[band] - least_used, MAX_LEAD);
        const int32_t weight = (LOWEST_BAND_WEIGHT + band) << (BITS_PER_LEAD * (MAX_LEAD - lead));
        total += weight;
        if (rng_below(rng, total) < weight) {
            chosen = number;
        }
    }
    used[band_of(setup, chosen)]++;
    return chosen;
}

/* Caps a number in a run of equal operators, so that it leaves some of the range to the rest.
 * Otherwise all but the first of them would be 1. */
static Range limit_for_run(const PlusMinus *game, int32_t ahead, Range numbers) {
    const Operator sign = plus_operator_ahead(game, ahead);
    if (game->setup.reverse && sign == OPERATOR_MINUS) {
        return numbers; /* reversed subtractions do not accumulate */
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

static void deal_solvable(PlusMinus *game) {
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
    for (int32_t i = 1; i < plus_cell_count(setup); i++) {
        const Operator sign = plus_operator_ahead(game, i - 1);
        const Range fitting =
            intersect((Range){1, setup->max}, numbers_into(setup, value, sign, ranges[i]));
        const Range numbers = limit_for_run(game, i - 1, fitting);
        game->cells[tour[i]] = (uint16_t)draw_number(setup, numbers, used, &rng);
        value = plus_result(setup, value, sign, game->cells[tour[i]]);
    }
}

/* The player starts in the middle, with a value near the middle of the range and a safe number on
 * the right. */
static void deal_sums(PlusMinus *game) {
    enum { START_SPREAD = 3 };
    const PlusSetup *setup = &game->setup;
    Rng rng = rng_stream((uint32_t)setup->seed, STREAM_CELLS);
    game->at = plus_cell_count(setup) / 2;
    game->value = setup->sums / 2 - 1 + rng_below(&rng, START_SPREAD);
    for (int32_t cell = 0; cell < plus_cell_count(setup); cell++) {
        game->cells[cell] = (uint16_t)(1 + rng_below(&rng, sums_largest_number(setup)));
    }
    game->cells[plus_neighbour(setup, game->at, STEP_RIGHT)] =
        (uint16_t)sums_draw_safe_number(game, &rng);
}

static void start_at(PlusMinus *game, int32_t cell) {
    game->at = cell;
    game->value = game->cells[cell];
}

/* Starts at the first cell, from `drawn` on, that has a successful step. If none has, starts at
 * `drawn`. */
static void choose_start(PlusMinus *game, int32_t drawn) {
    const int32_t cells = plus_cell_count(&game->setup);
    for (int32_t tried = 0; tried < cells; tried++) {
        start_at(game, (drawn + tried) % cells);
        if (plus_can_succeed(game, game->sign)) {
            return;
        }
    }
    start_at(game, drawn);
}

void plus_deal(PlusMinus *game, const PlusSetup *setup) {
    memset(game, 0, sizeof *game);
    game->setup = plus_expand_setup(*setup);
    game->round = 1;
    game->sign = plus_operator_ahead(game, 0);
    if (game->setup.solvable) {
        deal_solvable(game);
    } else if (game->setup.sums != 0) {
        deal_sums(game);
    } else {
        Rng rng = rng_stream((uint32_t)game->setup.seed, STREAM_CELLS);
        for (int32_t cell = 0; cell < plus_cell_count(&game->setup); cell++) {
            game->cells[cell] = (uint16_t)(1 + rng_below(&rng, game->setup.max));
        }
        choose_start(game, rng_below(&rng, plus_cell_count(&game->setup)));
    }
    plus_begin(game);
}
