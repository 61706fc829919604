/* Helpers that deal and play games of +- for the tests. */
#ifndef TESTS_PLUSMINUS_DEALS_H
#define TESTS_PLUSMINUS_DEALS_H

#include "support/support.h"

#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"
#include "plusminus/solver/solver.h"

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

/* Returns a random safe step, or STEP_COUNT if there is none. */
static inline Step any_safe_step(const PlusMinus *game, Rng *rng) {
    Step safe[STEP_COUNT];
    int count = 0;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int cell = plus_destination(game, step);
        if (cell >= 0 && plus_is_known(game, cell) &&
            plus_penalty_onto(game, cell, game->sign) == 0) {
            safe[count++] = step;
        }
    }
    return count > 0 && game->ending == END_NONE ? safe[rng_below(rng, count)] : STEP_COUNT;
}

/* Returns a game that looks the same to the player, with all that the player cannot know
 * changed. */
static inline PlusMinus lookalike(const PlusMinus *game) {
    PlusMinus other = *game;
    for (int cell = 0; cell < plus_cell_count(&game->setup); cell++) {
        if (!plus_is_known(game, cell)) {
            other.cells[cell] = game->cells[cell] % game->setup.max + 1;
        }
    }
    other.refills.state++;
    for (size_t round = 0; round < COUNT_OF(other.operator_flipped); round++) {
        other.operator_flipped[round] = !game->operator_flipped[round];
    }
    /* Under -o the seed also chooses what is hidden, which the player can see. */
    if (!game->setup.hide) {
        other.setup.seed++;
    }
    return other;
}

/* Plays keys, and ignores those that the rules refuse. */
static inline void press(PlusMinus *game, const char *keys) {
    for (; *keys != '\0'; keys++) {
        plus_step(game, step_from_key(*keys), NULL);
    }
}

/* Plays a solution, and checks that every key is allowed and that the score is as claimed. */
static inline void follow(PlusMinus *game, const Solution *solution) {
    for (const char *key = solution->keys.data; *key != '\0'; key++) {
        ck_assert(plus_step(game, step_from_key(*key), NULL));
    }
    ck_assert_int_eq(game->points, solution->score);
}

#endif
