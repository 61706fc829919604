/* Hints for +-: choosing a good step, and then a clue that leads to it. Both use only what the
 * player can know. If nothing that matters is unknown, the step is the solver's. Otherwise each
 * safe step is tried in Monte Carlo playouts. */
#include "plusminus/solver/solver.h"

#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    SOLVER_EFFORT = 40000,
    MAX_REVISIT_CELLS = 400, /* under -r, a larger board takes too long to solve */
    SAMPLES = 96,            /* playouts for each step */
    PLAYOUT_ROUNDS = 14,
    SURVIVAL_ROUNDS = 2 * PLAYOUT_ROUNDS /* the credit for a playout that is not lost */
};

/* What a playout's player avoids, in multiples of the largest number. */
enum { DOT_COST = 2, PENALTY_COST = 8 };

/* A bit for each Step. */
typedef uint32_t StepSet;

static bool has_step(StepSet set, Step step) {
    return (set & 1U << step) != 0;
}

typedef struct {
    Step step;        /* the step to hint at, or STEP_COUNT */
    Step next_step;   /* the step after it, or STEP_COUNT if that cannot be planned */
    bool unclearable; /* it is proven that no path clears the board */
} Plan;

/* Makes a copy of the game that looks the same to the player, with all that the player cannot know
 * drawn from `seed`. The solver and the playouts see only such copies. */
static void sample_unknowns(const PlusMinus *game, uint32_t seed, PlusMinus *sampled) {
    Rng rng = rng_stream(seed, STREAM_CELLS);
    *sampled = *game;
    sampled->setup.seed = seed;
    sampled->setup.hide = false;
    sampled->setup.solvable = false;
    sampled->refills = rng_stream(seed, STREAM_REFILLS);
    sampled->target = game->points;
    memset(sampled->operator_flipped, 0, sizeof sampled->operator_flipped);
    for (int32_t cell = 0; cell < plus_cell_count(&game->setup); cell++) {
        if (!plus_is_known(game, cell)) {
            sampled->cells[cell] = (uint16_t)(1 + rng_below(&rng, game->setup.max));
        }
        if (sampled->cells[cell] != DOT) {
            sampled->target += plus_points_for(&game->setup, sampled->cells[cell]);
        }
    }
}

/* With -a, a playout prefers large numbers. With drawn operators it prefers a result near the
 * middle of the range, from which either operator can succeed. */
static int32_t greedy_value(const PlusMinus *game, int32_t number) {
    const PlusSetup *setup = &game->setup;
    if (number == DOT) {
        return -DOT_COST * setup->max;
    }
    if (setup->alternate) {
        return number;
    }
    const int32_t result = plus_result(setup, game->value, game->sign, number);
    return -abs(2 * result - (setup->max + 1));
}

/* The step that a playout takes: the least penalty first, and then the best value. */
static Step greedy_step(const PlusMinus *game) {
    Step choice = STEP_UP;
    int32_t best = INT32_MIN;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int32_t cell = plus_destination(game, step);
        if (cell < 0) {
            continue;
        }
        const int32_t penalty = plus_penalty_onto(game, cell, game->sign);
        const int32_t merit =
            greedy_value(game, game->cells[cell]) - PENALTY_COST * game->setup.max * penalty;
        if (merit > best) {
            best = merit;
            choice = step;
        }
    }
    return choice;
}

/* Plays a few rounds, and returns the points with a credit for each round survived. */
static int32_t playout(PlusMinus *game, Step first) {
    plus_step(game, first, NULL);
    int32_t rounds = 0;
    for (; rounds < PLAYOUT_ROUNDS && game->ending == END_NONE; rounds++) {
        plus_step(game, greedy_step(game), NULL);
    }
    if (game->ending == END_NONE || game->ending == END_CLEARED) {
        rounds = SURVIVAL_ROUNDS;
    }
    const int32_t mean_points = plus_points_for(&game->setup, (game->setup.max + 1) / 2);
    return game->points + rounds * mean_points;
}

static Step best_by_playouts(const PlusMinus *game, StepSet candidates) {
    assert(candidates != 0);
    PlusMinus *sampled = allocate(1, sizeof *sampled);
    PlusMinus *played = allocate(1, sizeof *played);
    int64_t totals[STEP_COUNT] = {0};
    for (uint32_t sample = 0; sample < SAMPLES; sample++) {
        sample_unknowns(game, sample, sampled);
        for (Step step = STEP_UP; step < STEP_COUNT; step++) {
            if (has_step(candidates, step)) {
                *played = *sampled;
                totals[step] += playout(played, step);
            }
        }
    }
    free(played);
    free(sampled);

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

/* Whether the solver can play without using anything that the player cannot know. */
static bool solver_applies(const PlusMinus *game) {
    const PlusSetup *setup = &game->setup;
    if (!setup->dots || !plus_all_known(game)) {
        return false;
    }
    /* Under -r the player can wait for either operator, so drawn ones do not matter. */
    if (setup->revisit) {
        return plus_cell_count(setup) <= MAX_REVISIT_CELLS;
    }
    return setup->alternate;
}

static Plan follow_solver(const PlusMinus *game) {
    PlusMinus *sampled = allocate(1, sizeof *sampled);
    Solution best;
    sample_unknowns(game, 0, sampled);
    plus_solve(sampled, (SolveLimits){.effort = SOLVER_EFFORT}, &best);
    Plan plan = {.step = step_from_key(best.keys.data[0]), .next_step = STEP_COUNT};
    if (game->setup.alternate) {
        plan.next_step = best.keys.length > 1 ? step_from_key(best.keys.data[1]) : STEP_COUNT;
        plan.unclearable = best.proven && best.score < sampled->target;
    }
    text_free(&best.keys);
    free(sampled);
    return plan;
}

/* Steps towards the nearest number that may be safe. If that is already next to the player, steps
 * onto any dot, to wait a round. */
static Step step_over_dots(const PlusMinus *game, StepSet dots) {
    assert(dots != 0);
    PlusMinus *sampled = allocate(1, sizeof *sampled);
    uint8_t steps[WALK_MAX];
    sample_unknowns(game, (uint32_t)game->round, sampled);
    const int32_t length = plus_find_walk(sampled, (Capture){.cell = NO_CELL}, steps);
    free(sampled);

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

/* The solver must play a game to its end, so its first step may be one that fails. A player can
 * stop instead, so such a step is never hinted at. */
static Plan make_plan(const PlusMinus *game) {
    StepSet numbers = 0;
    StepSet dots = 0;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        if (plus_is_safe(game, step)) {
            StepSet *set = game->cells[plus_destination(game, step)] == DOT ? &dots : &numbers;
            *set |= 1U << step;
        }
    }
    const StepSet safe = numbers | dots;
    Plan plan = {.step = STEP_COUNT, .next_step = STEP_COUNT};
    if (safe != 0 && solver_applies(game)) {
        plan = follow_solver(game);
    }
    if (safe != 0 && !has_step(safe, plan.step)) {
        plan.step = numbers != 0 ? best_by_playouts(game, numbers) : step_over_dots(game, dots);
        plan.next_step = STEP_COUNT;
    }
    return plan;
}

Step plus_hint(const PlusMinus *game) {
    return make_plan(game).step;
}

static bool dots_block(const PlusSetup *setup) {
    return setup->dots && !setup->revisit;
}

static bool holds_number(const PlusMinus *game, int32_t cell) {
    return cell >= 0 && game->cells[cell] != DOT;
}

/* Marks the numbers that are connected to `start` without passing through `avoided`, whatever the
 * sums. Returns how many there are. */
static int32_t mark_connected(const PlusMinus *game, int32_t start, int32_t avoided,
                              bool connected[PLUS_MAX_CELLS]) {
    int16_t queue[PLUS_MAX_CELLS];
    int32_t queued = 0;
    queue[queued++] = (int16_t)start;
    connected[start] = true;
    for (int32_t head = 0; head < queued; head++) {
        for (Step step = STEP_UP; step < plus_direction_count(&game->setup); step++) {
            const int32_t cell = plus_neighbour(&game->setup, queue[head], step);
            if (holds_number(game, cell) && cell != avoided && !connected[cell]) {
                connected[cell] = true;
                queue[queued++] = (int16_t)cell;
            }
        }
    }
    return holds_number(game, start) ? queued : queued - 1;
}

/* This function and the other find_ functions return whether their clue applies, and if so fill in
 * its details. */
static bool find_cut_off(const PlusMinus *game, PlusHint *hint) {
    bool connected[PLUS_MAX_CELLS] = {false};
    if (!game->setup.solvable || !dots_block(&game->setup)) {
        return false;
    }
    mark_connected(game, game->at, NO_CELL, connected);
    for (int32_t cell = 0; cell < plus_cell_count(&game->setup); cell++) {
        if (holds_number(game, cell) && !connected[cell] && plus_is_known(game, cell)) {
            hint->cell = cell;
            return true;
        }
    }
    return false;
}

static int32_t numbers_next_to(const PlusMinus *game, int32_t cell) {
    int32_t count = 0;
    for (Step step = STEP_UP; step < plus_direction_count(&game->setup); step++) {
        if (holds_number(game, plus_neighbour(&game->setup, cell, step))) {
            count++;
        }
    }
    return count;
}

static bool find_dead_end(const PlusMinus *game, PlusHint *hint) {
    const int32_t cell = plus_destination(game, hint->step);
    if (!dots_block(&game->setup) || game->numbers_left <= 2 || numbers_next_to(game, cell) != 1) {
        return false;
    }
    hint->cell = cell;
    return true;
}

/* This clue is worth giving only if less than half of the range can take the number. */
static bool find_needed_value(const PlusMinus *game, Step next_step, PlusHint *hint) {
    const PlusSetup *setup = &game->setup;
    const int32_t cell = next_step != STEP_COUNT
                             ? plus_neighbour(setup, plus_destination(game, hint->step), next_step)
                             : NO_CELL;
    if (!holds_number(game, cell)) {
        return false;
    }
    const Operator sign = operator_other(game->sign);
    const int32_t top = setup->max + 1;
    const int32_t number = game->cells[cell];
    const bool takes_from_value = sign == OPERATOR_MINUS && !setup->reverse;
    const int32_t low = takes_from_value ? number : 0;
    int32_t high = top;
    while (plus_penalty(setup, plus_result(setup, high, sign, number)) > 0) {
        high--;
    }
    const int32_t result = plus_sum_onto(game, plus_destination(game, hint->step)).result;
    if (2 * (high - low) >= top || result < low || result > high) {
        return false;
    }
    hint->cell = cell;
    hint->low = low;
    hint->high = high;
    return true;
}

/* Whether the player can tell that no step after this one succeeds. That needs alternating
 * operators, and no unknown number next to `cell`. */
static bool is_trap(const PlusMinus *game, int32_t cell) {
    const PlusSetup *setup = &game->setup;
    const int32_t value = plus_sum_onto(game, cell).result;
    for (Step step = STEP_UP; step < plus_direction_count(setup); step++) {
        const int32_t next = plus_neighbour(setup, cell, step);
        if (!holds_number(game, next)) {
            continue;
        }
        const int32_t result =
            plus_result(setup, value, operator_other(game->sign), game->cells[next]);
        if (!plus_is_known(game, next) || plus_penalty(setup, result) == 0) {
            return false;
        }
    }
    return setup->alternate;
}

static bool splits_board(const PlusMinus *game, int32_t cell) {
    for (Step step = STEP_UP; step < plus_direction_count(&game->setup); step++) {
        const int32_t next = plus_neighbour(&game->setup, cell, step);
        if (holds_number(game, next)) {
            bool with_cell[PLUS_MAX_CELLS] = {false};
            bool without[PLUS_MAX_CELLS] = {false};
            return mark_connected(game, next, cell, without) + 1 <
                   mark_connected(game, next, NO_CELL, with_cell);
        }
    }
    return false;
}

/* Finds a safe step that makes a mistake which the hinted step does not make. */
static bool find_mistake(const PlusMinus *game, bool (*is_mistake)(const PlusMinus *, int32_t),
                         PlusHint *hint) {
    if (!dots_block(&game->setup) || is_mistake(game, plus_destination(game, hint->step))) {
        return false;
    }
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        if (plus_is_safe(game, step) && is_mistake(game, plus_destination(game, step))) {
            hint->cell = plus_destination(game, step);
            return true;
        }
    }
    return false;
}

/* A way to rate a step onto a cell. A lower result is better. */
typedef int32_t Measure(const PlusMinus *game, int32_t cell);

/* The distance is doubled, since the middle may lie between two numbers. */
static int32_t distance_from_middle(const PlusMinus *game, int32_t cell) {
    return abs(2 * plus_sum_onto(game, cell).result - game->setup.max - 1);
}

static int32_t lack_of_room(const PlusMinus *game, int32_t cell) {
    const int32_t result = plus_sum_onto(game, cell).result;
    return game->sign == OPERATOR_PLUS ? -result : result;
}

/* Whether no safe step is better than the hinted one by `measure`, and at least one is worse. */
static bool is_best_by(const PlusMinus *game, Measure *measure, Step hinted) {
    const int32_t own = measure(game, plus_destination(game, hinted));
    bool beats_another = false;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        if (!plus_is_safe(game, step)) {
            continue;
        }
        const int32_t other = measure(game, plus_destination(game, step));
        if (other < own) {
            return false;
        }
        beats_another |= other > own;
    }
    return beats_another;
}

static void find_safe_numbers(const PlusMinus *game, PlusHint *hint) {
    const PlusSetup *setup = &game->setup;
    hint->low = setup->max;
    hint->high = 1;
    for (int32_t number = 1; number <= setup->max; number++) {
        if (plus_penalty(setup, plus_result(setup, game->value, game->sign, number)) == 0) {
            hint->low = min32(hint->low, number);
            hint->high = number;
        }
    }
}

/* The clues about choosing between steps need more than one safe step. */
static Clue choose_clue(const PlusMinus *game, Plan plan, PlusHint *hint) {
    const bool has_choice = plus_count_safe(game) > 1;
    if (find_cut_off(game, hint)) {
        return CLUE_CUT_OFF;
    }
    if (game->setup.solvable && plan.unclearable) {
        return CLUE_UNCLEARABLE;
    }
    if (!holds_number(game, plus_destination(game, plan.step))) {
        return CLUE_WAIT;
    }
    if (has_choice && find_dead_end(game, hint)) {
        return CLUE_DEAD_END;
    }
    if (has_choice && find_needed_value(game, plan.next_step, hint)) {
        return CLUE_NEEDS_VALUE;
    }
    if (find_mistake(game, is_trap, hint)) {
        return CLUE_TRAP;
    }
    if (find_mistake(game, splits_board, hint)) {
        return CLUE_SPLITS;
    }
    if (dots_block(&game->setup) && is_best_by(game, numbers_next_to, plan.step)) {
        return CLUE_FEWEST_NEIGHBOURS;
    }
    if (game->setup.alternate && !game->setup.reverse &&
        is_best_by(game, lack_of_room, plan.step)) {
        return CLUE_ROOM;
    }
    if (!game->setup.alternate && is_best_by(game, distance_from_middle, plan.step)) {
        return CLUE_MIDDLE;
    }
    find_safe_numbers(game, hint);
    return CLUE_SAFE_NUMBERS;
}

static bool keeps_board_clearable(const PlusMinus *game, Step step) {
    PlusMinus *next = duplicate(game, sizeof *game);
    plus_step(next, step, NULL);
    bool clearable = next->ending == END_CLEARED;
    if (next->ending == END_NONE) {
        const Plan plan = make_plan(next);
        clearable = plan.step != STEP_COUNT && !plan.unclearable;
    }
    free(next);
    return clearable;
}

static bool find_by_strategy(const PlusMinus *game, Measure *measure, Clue clue, PlusHint *hint) {
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        if (plus_is_safe(game, step) && is_best_by(game, measure, step) &&
            keeps_board_clearable(game, step)) {
            hint->step = step;
            hint->clue = clue;
            return true;
        }
    }
    return false;
}

/* If a puzzle's chapter teaches a strategy, its hints follow that strategy for as long as it can
 * clear the board. Those chapters hide no numbers. */
static bool follow_chapter_strategy(const PlusMinus *game, PlusHint *hint) {
    if (game->setup.puzzle == 0) {
        return false;
    }
    const Chapter chapter = journey_chapter(game->setup.puzzle);
    if (chapter == CHAPTER_MIDDLE) {
        return find_by_strategy(game, distance_from_middle, CLUE_MIDDLE, hint);
    }
    return chapter == CHAPTER_NO_CELL_BEHIND &&
           find_by_strategy(game, numbers_next_to, CLUE_FEWEST_NEIGHBOURS, hint);
}

PlusHint plus_full_hint(const PlusMinus *game) {
    const Plan plan = make_plan(game);
    PlusHint hint = {.step = plan.step, .cell = NO_CELL};
    if (plan.step != STEP_COUNT && !follow_chapter_strategy(game, &hint)) {
        hint.clue = choose_clue(game, plan, &hint);
    }
    return hint;
}
