/* Questions about a game as it stands. Nothing here changes it. */
#include "plusminus/rules/rules.h"

#include <assert.h>

static const struct {
    int8_t across;
    int8_t down;
} shifts[STEP_COUNT] = {
    [STEP_UP] = {0, -1},        [STEP_RIGHT] = {1, 0},     [STEP_DOWN] = {0, 1},
    [STEP_LEFT] = {-1, 0},      [STEP_UP_RIGHT] = {1, -1}, [STEP_DOWN_RIGHT] = {1, 1},
    [STEP_DOWN_LEFT] = {-1, 1}, [STEP_UP_LEFT] = {-1, -1},
};

int32_t step_across(Step step) {
    return shifts[step].across;
}

int32_t step_down(Step step) {
    return shifts[step].down;
}

int32_t plus_neighbour(const PlusSetup *setup, int32_t cell, Step step) {
    const int32_t column = cell % setup->size + shifts[step].across;
    const int32_t row = cell / setup->size + shifts[step].down;
    if (column < 0 || row < 0 || column >= setup->size || row >= setup->size) {
        return -1;
    }
    return row * setup->size + column;
}

Step plus_step_towards(const PlusMinus *game, int32_t cell) {
    Step step = STEP_UP;
    while (step < STEP_COUNT &&
           (cell < 0 || plus_neighbour(&game->setup, game->at, step) != cell)) {
        step++;
    }
    return step;
}

int32_t plus_destination(const PlusMinus *game, Step step) {
    if (step >= plus_steps(&game->setup)) {
        return -1;
    }
    const int32_t cell = plus_neighbour(&game->setup, game->at, step);
    if (cell < 0 || (game->cells[cell] == DOT && !game->setup.revisit)) {
        return -1;
    }
    return cell;
}

Sum plus_sum_onto(const PlusMinus *game, int32_t cell) {
    Sum sum = {.value = game->value, .sign = game->sign, .number = game->cells[cell]};
    if (sum.number == DOT) {
        sum.result = sum.value;
    } else {
        sum.result = plus_result(&game->setup, sum.value, sum.sign, sum.number);
    }
    return sum;
}

int32_t plus_risk(const PlusMinus *game, int32_t cell, Operator sign) {
    const int32_t number = game->cells[cell];
    if (number == DOT) {
        return 0;
    }
    return plus_penalty(&game->setup, plus_result(&game->setup, game->value, sign, number));
}

bool plus_has_success(const PlusMinus *game, Operator sign) {
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int32_t cell = plus_destination(game, step);
        if (cell >= 0 && plus_risk(game, cell, sign) == 0) {
            return true;
        }
    }
    return false;
}

Operator plus_operator_ahead(const PlusMinus *game, int32_t ahead) {
    if (game->setup.alternate) {
        return ahead % 2 == 0 ? game->sign : operator_other(game->sign);
    }
    const int32_t index = game->round - 1 + ahead;
    assert(index >= 0);
    const Rng operators = rng_stream((uint32_t)game->setup.seed, STREAM_OPERATORS);
    const Operator drawn =
        rng_peek(operators, (uint64_t)index) % 2 == 0 ? OPERATOR_PLUS : OPERATOR_MINUS;
    if (index < PLUS_MAX_CELLS && game->overruled[index]) {
        return operator_other(drawn);
    }
    return drawn;
}

const Sum *plus_past_sum(const PlusMinus *game, int32_t back) {
    if (back >= min32(game->sum_count, PLUS_RECENT)) {
        return NULL;
    }
    return &game->sums[(game->sum_count - 1 - back) % PLUS_RECENT];
}

bool plus_hides(const PlusSetup *setup, int32_t cell, int32_t round) {
    const uint64_t draw = (uint64_t)(round - 1) * (uint64_t)plus_cells(setup) + (uint64_t)cell;
    return rng_peek(rng_stream((uint32_t)setup->seed, STREAM_HIDING), draw) % 2 == 1;
}

bool plus_hidden(const PlusMinus *game, int32_t cell) {
    return game->setup.hide && game->cells[cell] != DOT &&
           plus_hides(&game->setup, cell, game->round);
}

bool plus_known(const PlusMinus *game, int32_t cell) {
    if (!plus_hidden(game, cell)) {
        return true;
    }
    if (game->setup.clear) {
        return false;
    }
    for (int32_t round = game->round - 1; round >= game->filled[cell]; round--) {
        if (!plus_hides(&game->setup, cell, round)) {
            return true;
        }
    }
    return false;
}

bool plus_is_safe(const PlusMinus *game, Step step) {
    const int32_t cell = plus_destination(game, step);
    return cell >= 0 && plus_known(game, cell) && plus_risk(game, cell, game->sign) == 0;
}

int32_t plus_count_safe(const PlusMinus *game) {
    int32_t count = 0;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        if (plus_is_safe(game, step)) {
            count++;
        }
    }
    return count;
}

bool plus_is_cornered(const PlusMinus *game) {
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int32_t cell = plus_destination(game, step);
        if (cell >= 0 && (!plus_known(game, cell) || plus_risk(game, cell, game->sign) == 0)) {
            return false;
        }
    }
    return game->ending == END_NONE;
}
