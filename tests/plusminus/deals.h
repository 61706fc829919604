/* Games of +- for the tests. */
#ifndef TESTS_PLUSMINUS_DEALS_H
#define TESTS_PLUSMINUS_DEALS_H

#include "support/support.h"

#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"

static inline PlusMinus *deal(const char *options, int seed) {
    PlusSetup setup = plus_defaults;
    PlusMinus *game = allocate(1, sizeof *game);
    setup.seed = seed;
    ck_assert(options_parse_line(plusminus_type.options, &setup, strdup(options), NULL));
    plus_deal(game, &setup);
    return game;
}

static inline PlusMinus *deal_setup(PlusSetup setup) {
    PlusMinus *game = allocate(1, sizeof *game);
    plus_deal(game, &setup);
    return game;
}

/* STEP_COUNT if there is none. */
static inline Step any_safe_step(const PlusMinus *game, Rng *rng) {
    Step safe[STEP_COUNT];
    int count = 0;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int cell = plus_destination(game, step);
        if (cell >= 0 && plus_known(game, cell) && plus_risk(game, cell, game->sign) == 0) {
            safe[count++] = step;
        }
    }
    return count > 0 && game->ending == END_NONE ? safe[rng_below(rng, count)] : STEP_COUNT;
}

/* The same game to the player, with all that the player cannot know changed. */
static inline PlusMinus lookalike(const PlusMinus *game) {
    PlusMinus other = *game;
    for (int cell = 0; cell < plus_cells(&game->setup); cell++) {
        if (!plus_known(game, cell)) {
            other.cells[cell] = game->cells[cell] % game->setup.max + 1;
        }
    }
    other.refills.state++;
    for (size_t round = 0; round < COUNT_OF(other.overruled); round++) {
        other.overruled[round] = !game->overruled[round];
    }
    /* Under -o the seed also chooses what is hidden, which the player can see. */
    if (!game->setup.hide) {
        other.setup.seed++;
    }
    return other;
}

#endif
