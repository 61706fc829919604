#include "plusminus/rules/deal.h"

#include "plusminus/rules/journey.h"
#include "plusminus/rules/solvable.h"
#include "plusminus/rules/sums.h"

#include <string.h>

enum { DAILY_SIZE = 6 };

PlusSetup plus_effective(PlusSetup setup) {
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
        setup.count_steps = true;
    }
    if (setup.revisit || setup.solvable) {
        setup.dots = true;
    }
    return setup;
}

static void start_at(PlusMinus *game, int32_t cell) {
    game->at = cell;
    game->value = game->cells[cell];
}

/* The first cell from the drawn one on that has a successful step, or else the drawn one. */
static void choose_start(PlusMinus *game, int32_t drawn) {
    const int32_t cells = plus_cells(&game->setup);
    for (int32_t tried = 0; tried < cells; tried++) {
        start_at(game, (drawn + tried) % cells);
        if (plus_has_success(game, game->sign)) {
            return;
        }
    }
    start_at(game, drawn);
}

void plus_deal(PlusMinus *game, const PlusSetup *setup) {
    memset(game, 0, sizeof *game);
    game->setup = plus_effective(*setup);
    game->round = 1;
    game->sign = plus_operator_ahead(game, 0);
    if (game->setup.solvable) {
        solvable_deal(game);
    } else if (game->setup.sums != 0) {
        sums_deal(game);
    } else {
        Rng rng = rng_stream((uint32_t)game->setup.seed, STREAM_CELLS);
        for (int32_t cell = 0; cell < plus_cells(&game->setup); cell++) {
            game->cells[cell] = (uint16_t)(1 + rng_below(&rng, game->setup.max));
        }
        choose_start(game, rng_below(&rng, plus_cells(&game->setup)));
    }
    plus_begin(game);
}
