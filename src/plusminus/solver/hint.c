/* Advice that rests only on what the player can know. Where that is all that matters, it follows
 * the solver; otherwise it tries each step in many imagined games. */
#include "plusminus/solver/solver.h"

#include "plan.h"
#include "plusminus/rules/game.h"
#include "plusminus/rules/walk.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    HINT_EFFORT = 40000,
    ROAM_PLAN_CELLS = 400,        /* under -r, a larger board takes too long to plan */
    SAMPLES = 96,                 /* imagined games for each step */
    HORIZON = 14,                 /* rounds played in each */
    SURVIVAL_ROUNDS = 2 * HORIZON /* the credit for a trial that is not lost */
};

/* What puts the quick player off, in multiples of the largest number. */
enum { DOT_AVERSION = 2, PENALTY_AVERSION = 8 };

/* A bit for each Step. */
typedef uint32_t StepSet;

static bool has_step(StepSet set, Step step) {
    return (set & 1U << step) != 0;
}

void plus_imagine(const PlusMinus *game, uint32_t seed, PlusMinus *imagined) {
    Rng rng = rng_stream(seed, STREAM_CELLS);
    *imagined = *game;
    imagined->setup.seed = seed;
    imagined->setup.hide = false;
    imagined->setup.solvable = false;
    imagined->refills = rng_stream(seed, STREAM_REFILLS);
    imagined->target = game->points;
    memset(imagined->overruled, 0, sizeof imagined->overruled);
    for (int32_t cell = 0; cell < plus_cells(&game->setup); cell++) {
        if (!plus_known(game, cell)) {
            imagined->cells[cell] = (uint16_t)(1 + rng_below(&rng, game->setup.max));
        }
        if (imagined->cells[cell] != DOT) {
            imagined->target += plus_worth(&game->setup, imagined->cells[cell]);
        }
    }
}

/* With -a, large numbers. With drawn operators, a result near the middle of the range, from which
 * either can be survived. */
static int32_t appeal_of(const PlusMinus *game, int32_t number) {
    const PlusSetup *setup = &game->setup;
    if (number == DOT) {
        return -DOT_AVERSION * setup->max;
    }
    if (setup->alternate) {
        return number;
    }
    const int32_t result = plus_result(setup, game->value, game->sign, number);
    return -abs(2 * result - (setup->max + 1));
}

/* A quick player for the trial games: safety first, then appeal. */
static Step quick_step(const PlusMinus *game) {
    Step choice = STEP_UP;
    int32_t best = INT32_MIN;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int32_t cell = plus_destination(game, step);
        if (cell < 0) {
            continue;
        }
        const int32_t penalty = plus_risk(game, cell, game->sign);
        const int32_t merit =
            appeal_of(game, game->cells[cell]) - PENALTY_AVERSION * game->setup.max * penalty;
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
    if (game->ending == END_NONE || game->ending == END_CLEARED) {
        rounds = SURVIVAL_ROUNDS;
    }
    const int32_t mean_worth = plus_worth(&game->setup, (game->setup.max + 1) / 2);
    return game->points + rounds * mean_worth;
}

static Step best_by_trials(const PlusMinus *game, StepSet candidates) {
    assert(candidates != 0);
    PlusMinus *imagined = allocate(1, sizeof *imagined);
    PlusMinus *played = allocate(1, sizeof *played);
    int64_t totals[STEP_COUNT] = {0};
    for (uint32_t sample = 0; sample < SAMPLES; sample++) {
        plus_imagine(game, sample, imagined);
        for (Step step = STEP_UP; step < STEP_COUNT; step++) {
            if (has_step(candidates, step)) {
                *played = *imagined;
                totals[step] += trial(played, step);
            }
        }
    }
    free(played);
    free(imagined);

    Step choice = STEP_UP;
    int64_t best = INT64_MIN;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        if (has_step(candidates, step) && totals[step] > best) {
            best = totals[step];
            choice = step;
        }
    }
    return choice;
}

static bool can_plan(const PlusMinus *game) {
    const PlusSetup *setup = &game->setup;
    if (!setup->dots) {
        return false;
    }
    for (int32_t cell = 0; cell < plus_cells(setup); cell++) {
        if (!plus_known(game, cell)) {
            return false;
        }
    }
    /* Under -r any operator can be waited for, so a plan needs no foresight there either. */
    if (setup->revisit) {
        return plus_cells(setup) <= ROAM_PLAN_CELLS;
    }
    return setup->alternate;
}

static HintPlan follow_solver(const PlusMinus *game) {
    PlusMinus *imagined = allocate(1, sizeof *imagined);
    Solution best;
    plus_imagine(game, 0, imagined);
    plus_solve(imagined, (SolveLimits){.effort = HINT_EFFORT}, &best);
    HintPlan plan = {.step = step_from_key(best.keys.data[0]), .then = STEP_COUNT};
    if (game->setup.alternate) {
        plan.then = best.keys.length > 1 ? step_from_key(best.keys.data[1]) : STEP_COUNT;
        plan.hopeless = best.proven && best.score < imagined->target;
    }
    text_free(&best.keys);
    free(imagined);
    return plan;
}

/* The steps, by what the player can tell about them. */
typedef struct {
    StepSet safe_numbers;
    StepSet dots;
} Choices;

static Choices survey(const PlusMinus *game) {
    Choices choices = {0};
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int32_t cell = plus_destination(game, step);
        if (cell < 0) {
            continue;
        }
        if (game->cells[cell] == DOT) {
            choices.dots |= 1U << step;
        } else if (plus_known(game, cell) && plus_risk(game, cell, game->sign) == 0) {
            choices.safe_numbers |= 1U << step;
        }
    }
    return choices;
}

/* Over the dots towards the nearest number that may be safe; next to it, waits a round. */
static Step step_over_dots(const PlusMinus *game, StepSet dots) {
    assert(dots != 0);
    PlusMinus *imagined = allocate(1, sizeof *imagined);
    uint8_t steps[WALK_MAX];
    plus_imagine(game, (uint32_t)game->round, imagined);
    const int32_t length = walk_to_any(imagined, steps);
    free(imagined);

    Step step;
    if (length > 1) {
        step = (Step)steps[0];
    } else {
        step = (Step)(rng_mix((uint64_t)game->round) % STEP_COUNT);
    }
    while (!has_step(dots, step)) {
        step = (Step)((step + 1) % STEP_COUNT);
    }
    return step;
}

/* A plan must play the game to its end, which a player need not: they can stop. */
HintPlan hint_plan(const PlusMinus *game) {
    const Choices choices = survey(game);
    const StepSet safe = choices.safe_numbers | choices.dots;
    HintPlan plan = {.step = STEP_COUNT, .then = STEP_COUNT};
    if (safe != 0 && can_plan(game)) {
        plan = follow_solver(game);
    }
    if (safe != 0 && !has_step(safe, plan.step)) {
        plan.step = choices.safe_numbers != 0 ? best_by_trials(game, choices.safe_numbers)
                                              : step_over_dots(game, choices.dots);
        plan.then = STEP_COUNT;
    }
    return plan;
}

Step plus_hint(const PlusMinus *game) {
    return hint_plan(game).step;
}
