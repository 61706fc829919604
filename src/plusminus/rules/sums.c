#include "plusminus/rules/sums.h"

#include <assert.h>

enum { LARGEST_DIGIT = 9, START_SPREAD = 3 };

/* A little over half the range, so that most steps fit; and one digit, so that one key picks it. */
static int32_t largest_number(const PlusSetup *setup) {
    return min32(setup->sums / 2 + 1, LARGEST_DIGIT);
}

/* Operators alternate, so the player never adds at the top of the range, or subtracts at 0. */
int32_t sums_draw_fitting(const PlusMinus *game, Rng *rng) {
    const int32_t room = game->sign == OPERATOR_PLUS ? game->setup.sums - game->value : game->value;
    assert(room > 0);
    return 1 + rng_below(rng, min32(room, largest_number(&game->setup)));
}

void sums_deal(PlusMinus *game) {
    const PlusSetup *setup = &game->setup;
    Rng rng = rng_stream((uint32_t)setup->seed, STREAM_CELLS);
    game->at = plus_cells(setup) / 2;
    game->value = setup->sums / 2 - 1 + rng_below(&rng, START_SPREAD);
    for (int32_t cell = 0; cell < plus_cells(setup); cell++) {
        game->cells[cell] = (uint16_t)(1 + rng_below(&rng, largest_number(setup)));
    }
    game->cells[plus_neighbour(setup, game->at, STEP_RIGHT)] =
        (uint16_t)sums_draw_fitting(game, &rng);
}
