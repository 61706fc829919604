#include "habits.h"

#include <stdlib.h>

enum { TRIES = 200, LEAST_UNSEEN_ROUNDS = 2 };

/* The numbers next to the cell that `step` enters. With `safe_only`, those that could follow it. */
static int32_t ways_on(const PlusMinus *game, Step step, bool safe_only) {
    const PlusSetup *setup = &game->setup;
    const int32_t cell = plus_destination(game, step);
    const int32_t value = plus_sum_onto(game, cell).result;
    int32_t ways = 0;
    for (Step next = STEP_UP; next < plus_steps(setup); next++) {
        const int32_t beyond = plus_neighbour(setup, cell, next);
        if (beyond < 0 || game->cells[beyond] == DOT) {
            continue;
        }
        const int32_t result =
            plus_result(setup, value, operator_other(game->sign), game->cells[beyond]);
        if (!safe_only || plus_penalty(setup, result) == 0) {
            ways++;
        }
    }
    return ways;
}

static int32_t dislike_of(const PlusMinus *game, Step step, Habit habit) {
    const Sum sum = plus_sum_onto(game, plus_destination(game, step));
    switch (habit) {
    case HABIT_MIDDLE:
        return abs(2 * sum.result - (game->setup.max + 1));
    case HABIT_LONELY_FIRST:
        return ways_on(game, step, false);
    case HABIT_SIGN_AHEAD:
        return ways_on(game, step, true) > 0 ? ways_on(game, step, false) : STEP_COUNT;
    case HABIT_NONE:
        break;
    }
    return 0;
}

/* STEP_COUNT if none is safe. */
static Step choose(const PlusMinus *game, Habit habit, Rng *rng) {
    Step choice = STEP_COUNT;
    int32_t least = INT32_MAX;
    int32_t equals = 0;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        if (!plus_is_safe(game, step)) {
            continue;
        }
        const int32_t dislike = dislike_of(game, step, habit);
        if (dislike < least) {
            least = dislike;
            equals = 0;
        }
        if (dislike == least && rng_below(rng, ++equals) == 0) {
            choice = step;
        }
    }
    return choice;
}

int32_t habit_share(const PlusMinus *game, Habit habit) {
    static PlusMinus played;
    Rng rng = rng_stream(0, habit);
    int32_t cleared = 0;
    for (int32_t try = 0; try < TRIES; try++) {
        played = *game;
        for (Step step;
             played.ending == END_NONE && (step = choose(&played, habit, &rng)) != STEP_COUNT;) {
            plus_step(&played, step, NULL);
        }
        if (played.ending == END_CLEARED) {
            cleared++;
        }
    }
    return percent_of(cleared, TRIES);
}

static bool is_all_seen(const PlusMinus *game) {
    for (int32_t cell = 0; cell < plus_cells(&game->setup); cell++) {
        if (!plus_known(game, cell)) {
            return false;
        }
    }
    return true;
}

/* With all in sight, one safe step that clears the board will do. Before that, all of them must. */
static bool is_sure_to_clear(const PlusMinus *game) {
    const bool may_choose = is_all_seen(game);
    if (game->ending != END_NONE || (may_choose && game->round <= LEAST_UNSEEN_ROUNDS)) {
        return game->ending == END_CLEARED;
    }
    PlusMinus *next = allocate(1, sizeof *next);
    bool is_sure = false;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        if (!plus_is_safe(game, step)) {
            continue;
        }
        *next = *game;
        plus_step(next, step, NULL);
        is_sure = is_sure_to_clear(next);
        if (is_sure == may_choose) {
            break;
        }
    }
    free(next);
    return is_sure;
}

bool needs_no_luck(const PlusMinus *game) {
    return is_sure_to_clear(game);
}
