/* Chooses a search for the game, and holds its answer to the rules. */
#include "plusminus/solver/solver.h"

#include "plusminus/rules/game.h"
#include "plusminus/rules/solvable.h"
#include "search.h"

#include <assert.h>
#include <stdlib.h>

static Step step_between(const PlusSetup *setup, int32_t from, int32_t to) {
    Step step = STEP_UP;
    while (plus_neighbour(setup, from, step) != to) {
        step++;
        assert(step < STEP_COUNT);
    }
    return step;
}

/* A board dealt by --solvable comes with its own answer. */
static void follow_tour(Search *search) {
    const PlusSetup *setup = &search->game->setup;
    int16_t tour[PLUS_MAX_CELLS];
    solvable_tour(setup, tour);
    for (int32_t i = 1; i < plus_cells(setup); i++) {
        text_char(&search->keys, STEP_KEYS[step_between(setup, tour[i - 1], tour[i])]);
    }
    search->score = search->game->target;
    search->proven = true;
}

static Step least_harm(const PlusMinus *game) {
    Step choice = STEP_UP;
    int32_t least = INT32_MAX;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int32_t cell = plus_destination(game, step);
        if (cell >= 0 && plus_risk(game, cell, game->sign) < least) {
            least = plus_risk(game, cell, game->sign);
            choice = step;
        }
    }
    return choice;
}

/* Plays `keys` through the rules, to the end of the game. Where no number can be taken at all, the
 * searches leave the closing step to this. */
static Solution play_out(const PlusMinus *start, const Text *keys) {
    PlusMinus *game = duplicate(start, sizeof *game);
    Solution solution = {0};
    text_add(&solution.keys, ""); /* a string, even for a game that is over */
    for (size_t i = 0; game->ending == END_NONE; i++) {
        const Step step = i < keys->length ? step_from_key(keys->data[i]) : least_harm(game);
        if (plus_step(game, step, NULL)) {
            text_char(&solution.keys, STEP_KEYS[step]);
        }
    }
    solution.score = game->points;
    free(game);
    return solution;
}

void plus_solve(const PlusMinus *game, SolveLimits limits, Solution *solution) {
    assert(limits.time > 0 || limits.effort > 0);
    Search search = {.game = game, .limits = limits, .started = clock_now(), .score = NO_SCORE};
    if (game->ending != END_NONE) {
        search.proven = true;
    } else if (game->setup.solvable && game->round == 1) {
        follow_tour(&search);
    } else if (game->setup.revisit) {
        roam_search(&search);
    } else {
        beam_search(&search);
    }
    *solution = play_out(game, &search.keys);
    solution->proven = search.proven && solution->score >= search.score;
    text_free(&search.keys);
}
