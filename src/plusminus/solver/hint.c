#include "plusminus/solver/solver.h"

#include "plusminus/rules/game.h"
#include "plusminus/rules/walk.h"

#include <stdlib.h>
#include <string.h>

enum { HINT_EFFORT = 40000, SAMPLES = 96, HORIZON = 14, ROAM_PLAN_CELLS = 400 };

void plus_imagine(const PlusMinus *game, uint32_t seed, PlusMinus *imagined) {
    Rng rng = rng_stream(seed, STREAM_CELLS);
    *imagined = *game;
    imagined->setup.seed = seed;
    imagined->setup.hide = imagined->setup.solvable = false;
    imagined->refills = rng_stream(seed, STREAM_REFILLS);
    imagined->target = game->points;
    memset(imagined->overruled, 0, sizeof imagined->overruled);
    for (int32_t cell = 0; cell < plus_cells(&game->setup); cell++) {
        if (!plus_known(game, cell)) {
            imagined->cells[cell] = (uint16_t)(1 + rng_below(&rng, game->setup.max));
        }
        imagined->target +=
            imagined->cells[cell] != DOT ? plus_worth(&game->setup, imagined->cells[cell]) : 0;
    }
}

/* A quick player for the trial games: safe, and towards the middle of the range. */
static Step quick_step(const PlusMinus *game) {
    const PlusSetup *setup = &game->setup;
    Step choice = STEP_UP;
    int32_t best = INT32_MIN;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int32_t cell = plus_destination(game, step);
        if (cell < 0) {
            continue;
        }
        const int32_t number = game->cells[cell];
        const int32_t off_centre =
            abs(2 * plus_result(setup, game->value, game->sign, number) - setup->max - 1);
        const int32_t appeal =
            number == DOT ? -2 * setup->max : (setup->alternate ? number : -off_centre);
        const int32_t merit = appeal - 8 * setup->max * plus_risk(game, cell, game->sign);
        if (merit > best) {
            best = merit;
            choice = step;
        }
    }
    return choice;
}

/* The points after a short trial, with credit for each round survived. */
static int32_t trial(PlusMinus *game, Step first) {
    plus_step(game, first, NULL);
    int32_t rounds = 0;
    for (; rounds < HORIZON && game->ending == END_NONE; rounds++) {
        plus_step(game, quick_step(game), NULL);
    }
    const bool alive = game->ending == END_NONE || game->ending == END_CLEARED;
    return game->points +
           (alive ? 2 * HORIZON : rounds) * plus_worth(&game->setup, (game->setup.max + 1) / 2);
}

static Step best_by_trials(const PlusMinus *game, uint32_t candidates, PlusMinus *scratch) {
    int64_t totals[STEP_COUNT] = {0};
    for (uint32_t sample = 0; sample < SAMPLES; sample++) {
        plus_imagine(game, sample, &scratch[0]);
        for (Step step = STEP_UP; step < STEP_COUNT; step++) {
            if ((candidates >> step & 1) != 0) {
                scratch[1] = scratch[0];
                totals[step] += trial(&scratch[1], step);
            }
        }
    }
    Step choice = (Step)__builtin_ctz(candidates);
    for (Step step = choice; step < STEP_COUNT; step++) {
        choice = (candidates >> step & 1) != 0 && totals[step] > totals[choice] ? step : choice;
    }
    return choice;
}

static Step first_of_plan(const PlusMinus *game, PlusMinus *scratch) {
    Solution plan;
    plus_imagine(game, 0, scratch);
    plus_solve(scratch, (SolveLimits){.effort = HINT_EFFORT}, &plan);
    const Step step = step_from_key(plan.keys.data[0]);
    text_free(&plan.keys);
    return step;
}

/* Sets of steps, by what the player can tell about them. */
typedef struct {
    uint32_t allowed;
    uint32_t safe_numbers;
    uint32_t dots;
} Choices;

static Choices survey(const PlusMinus *game) {
    Choices choices = {0};
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int32_t cell = plus_destination(game, step);
        if (cell < 0) {
            continue;
        }
        choices.allowed |= 1U << step;
        if (game->cells[cell] == DOT) {
            choices.dots |= 1U << step;
        } else if (plus_known(game, cell) && plus_risk(game, cell, game->sign) == 0) {
            choices.safe_numbers |= 1U << step;
        }
    }
    return choices;
}

/* Over the dots towards the nearest number that may be safe; next to it, waits a round. */
static Step stroll(const PlusMinus *game, uint32_t dots, PlusMinus *scratch) {
    uint8_t steps[WALK_MAX];
    plus_imagine(game, (uint32_t)game->round, scratch);
    const bool far = walk_to_any(scratch, steps) > 1;
    Step step = far ? (Step)steps[0] : (Step)(rng_mix((uint64_t)game->round) % STEP_COUNT);
    while ((dots >> step & 1) == 0) {
        step = (Step)((step + 1) % STEP_COUNT);
    }
    return step;
}

Step plus_hint(const PlusMinus *game) {
    const PlusSetup *setup = &game->setup;
    const Choices choices = survey(game);
    PlusMinus *scratch = allocate(2, sizeof *scratch);
    bool all_known = true;
    for (int32_t cell = 0; cell < plus_cells(setup); cell++) {
        all_known = all_known && plus_known(game, cell);
    }
    /* Under -r any operator can be waited for, so a plan needs no foresight there either. */
    const bool can_plan =
        setup->dots && all_known &&
        (setup->revisit ? plus_cells(setup) <= ROAM_PLAN_CELLS : setup->alternate);
    Step step;
    if (can_plan) {
        step = first_of_plan(game, scratch);
    } else if (choices.safe_numbers == 0 && choices.dots != 0) {
        step = stroll(game, choices.dots, scratch);
    } else {
        step = best_by_trials(
            game, choices.safe_numbers != 0 ? choices.safe_numbers : choices.allowed, scratch);
    }
    free(scratch);
    return step;
}
