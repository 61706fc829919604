/* Each find_ function fills in the advice and returns true if its notice holds. */
#include "plusminus/solver/advice.h"

#include "plan.h"
#include "plusminus/rules/journey.h"

#include <stdlib.h>

static bool blocks_cells(const PlusSetup *setup) {
    return setup->dots && !setup->revisit;
}

static bool holds_number(const PlusMinus *game, int32_t cell) {
    return cell >= 0 && game->cells[cell] != DOT;
}

/* Marks the numbers that a walk from `start` could come to without entering `avoided`, whatever the
 * sums. Returns how many there are. */
static int32_t mark_joined(const PlusMinus *game, int32_t start, int32_t avoided,
                           bool joined[PLUS_MAX_CELLS]) {
    int16_t queue[PLUS_MAX_CELLS];
    int32_t queued = 0;
    queue[queued++] = (int16_t)start;
    joined[start] = true;
    for (int32_t head = 0; head < queued; head++) {
        for (Step step = STEP_UP; step < plus_steps(&game->setup); step++) {
            const int32_t cell = plus_neighbour(&game->setup, queue[head], step);
            if (holds_number(game, cell) && cell != avoided && !joined[cell]) {
                joined[cell] = true;
                queue[queued++] = (int16_t)cell;
            }
        }
    }
    return holds_number(game, start) ? queued : queued - 1;
}

static bool find_cut_off(const PlusMinus *game, Advice *advice) {
    bool joined[PLUS_MAX_CELLS] = {false};
    if (!game->setup.solvable || !blocks_cells(&game->setup)) {
        return false;
    }
    mark_joined(game, game->at, NO_CELL, joined);
    for (int32_t cell = 0; cell < plus_cells(&game->setup); cell++) {
        if (holds_number(game, cell) && !joined[cell] && plus_known(game, cell)) {
            advice->cell = cell;
            return true;
        }
    }
    return false;
}

static int32_t numbers_next_to(const PlusMinus *game, int32_t cell) {
    int32_t count = 0;
    for (Step step = STEP_UP; step < plus_steps(&game->setup); step++) {
        if (holds_number(game, plus_neighbour(&game->setup, cell, step))) {
            count++;
        }
    }
    return count;
}

static bool find_lonely(const PlusMinus *game, Advice *advice) {
    const int32_t cell = plus_destination(game, advice->step);
    if (!blocks_cells(&game->setup) || game->numbers_left <= 2 ||
        numbers_next_to(game, cell) != 1) {
        return false;
    }
    advice->cell = cell;
    return true;
}

/* Only a number that less than half of the range can take is worth a word. */
static bool find_needs(const PlusMinus *game, Step then, Advice *advice) {
    const PlusSetup *setup = &game->setup;
    const int32_t cell = then != STEP_COUNT
                             ? plus_neighbour(setup, plus_destination(game, advice->step), then)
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
    const int32_t result = plus_sum_onto(game, plus_destination(game, advice->step)).result;
    if (2 * (high - low) >= top || result < low || result > high) {
        return false;
    }
    advice->cell = cell;
    advice->low = low;
    advice->high = high;
    return true;
}

/* A hidden number may be a way on. */
static bool is_trap(const PlusMinus *game, int32_t cell) {
    const PlusSetup *setup = &game->setup;
    const int32_t value = plus_sum_onto(game, cell).result;
    for (Step step = STEP_UP; step < plus_steps(setup); step++) {
        const int32_t next = plus_neighbour(setup, cell, step);
        if (!holds_number(game, next)) {
            continue;
        }
        const int32_t result =
            plus_result(setup, value, operator_other(game->sign), game->cells[next]);
        if (!plus_known(game, next) || plus_penalty(setup, result) == 0) {
            return false;
        }
    }
    return setup->alternate;
}

static bool splits_board(const PlusMinus *game, int32_t cell) {
    for (Step step = STEP_UP; step < plus_steps(&game->setup); step++) {
        const int32_t next = plus_neighbour(&game->setup, cell, step);
        if (holds_number(game, next)) {
            bool with_cell[PLUS_MAX_CELLS] = {false};
            bool without[PLUS_MAX_CELLS] = {false};
            return mark_joined(game, next, cell, without) + 1 <
                   mark_joined(game, next, NO_CELL, with_cell);
        }
    }
    return false;
}

/* A safe step that is worse than the advised one in that way. */
static bool find_mistake(const PlusMinus *game, bool (*is_mistake)(const PlusMinus *, int32_t),
                         Advice *advice) {
    if (!blocks_cells(&game->setup) || is_mistake(game, plus_destination(game, advice->step))) {
        return false;
    }
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        if (plus_is_safe(game, step) && is_mistake(game, plus_destination(game, step))) {
            advice->cell = plus_destination(game, step);
            return true;
        }
    }
    return false;
}

/* What a step onto a cell is judged by. Less is better. */
typedef int32_t Measure(const PlusMinus *game, int32_t cell);

/* Doubled, since the middle may lie between two numbers. */
static int32_t distance_from_middle(const PlusMinus *game, int32_t cell) {
    return abs(2 * plus_sum_onto(game, cell).result - game->setup.max - 1);
}

static int32_t lack_of_room(const PlusMinus *game, int32_t cell) {
    const int32_t result = plus_sum_onto(game, cell).result;
    return game->sign == OPERATOR_PLUS ? -result : result;
}

/* Whether no safe step measures less than the advised one, and some measure more. */
static bool is_best_by(const PlusMinus *game, Measure *measure, Step advised) {
    const int32_t own = measure(game, plus_destination(game, advised));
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

static void find_fitting(const PlusMinus *game, Advice *advice) {
    const PlusSetup *setup = &game->setup;
    advice->low = setup->max;
    advice->high = 1;
    for (int32_t number = 1; number <= setup->max; number++) {
        if (plus_penalty(setup, plus_result(setup, game->value, game->sign, number)) == 0) {
            advice->low = min32(advice->low, number);
            advice->high = number;
        }
    }
}

/* With one safe step there is no choice to think about, only a sum. */
static Notice choose_notice(const PlusMinus *game, HintPlan plan, Advice *advice) {
    const bool has_choice = plus_count_safe(game) > 1;
    if (find_cut_off(game, advice)) {
        return NOTICE_CUT_OFF;
    }
    if (game->setup.solvable && plan.hopeless) {
        return NOTICE_HOPELESS;
    }
    if (!holds_number(game, plus_destination(game, plan.step))) {
        return NOTICE_WAIT;
    }
    if (has_choice && find_lonely(game, advice)) {
        return NOTICE_LONELY;
    }
    if (has_choice && find_needs(game, plan.then, advice)) {
        return NOTICE_NEEDS;
    }
    if (find_mistake(game, is_trap, advice)) {
        return NOTICE_TRAP;
    }
    if (find_mistake(game, splits_board, advice)) {
        return NOTICE_SPLITS;
    }
    if (blocks_cells(&game->setup) && is_best_by(game, numbers_next_to, plan.step)) {
        return NOTICE_FEWEST;
    }
    if (game->setup.alternate && !game->setup.reverse &&
        is_best_by(game, lack_of_room, plan.step)) {
        return NOTICE_ROOM;
    }
    if (!game->setup.alternate && is_best_by(game, distance_from_middle, plan.step)) {
        return NOTICE_MIDDLE;
    }
    find_fitting(game, advice);
    return NOTICE_FITS;
}

static bool keeps_board_clearable(const PlusMinus *game, Step step) {
    PlusMinus *next = duplicate(game, sizeof *game);
    plus_step(next, step, NULL);
    bool clearable = next->ending == END_CLEARED;
    if (next->ending == END_NONE) {
        const HintPlan plan = hint_plan(next);
        clearable = plan.step != STEP_COUNT && !plan.hopeless;
    }
    free(next);
    return clearable;
}

static bool find_by_habit(const PlusMinus *game, Measure *measure, Notice notice, Advice *advice) {
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        if (plus_is_safe(game, step) && is_best_by(game, measure, step) &&
            keeps_board_clearable(game, step)) {
            advice->step = step;
            advice->notice = notice;
            return true;
        }
    }
    return false;
}

/* Where a chapter teaches a habit that still works, a hint must not go against it. Those chapters
 * hide nothing. */
static bool find_chapters_habit(const PlusMinus *game, Advice *advice) {
    if (game->setup.puzzle == 0) {
        return false;
    }
    const Chapter chapter = journey_chapter(game->setup.puzzle);
    if (chapter == CHAPTER_MIDDLE) {
        return find_by_habit(game, distance_from_middle, NOTICE_MIDDLE, advice);
    }
    return chapter == CHAPTER_NO_CELL_BEHIND &&
           find_by_habit(game, numbers_next_to, NOTICE_FEWEST, advice);
}

Advice plus_advise(const PlusMinus *game) {
    const HintPlan plan = hint_plan(game);
    Advice advice = {.step = plan.step, .cell = NO_CELL};
    if (plan.step != STEP_COUNT && !find_chapters_habit(game, &advice)) {
        advice.notice = choose_notice(game, plan, &advice);
    }
    return advice;
}
