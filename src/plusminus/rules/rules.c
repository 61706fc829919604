/* The rules of +-: questions about a position, the search for a walk over dots, and playing a
 * step. */
#include "plusminus/rules/rules.h"

#include "base/i18n.h"

#include <assert.h>

static const struct {
    int8_t dx;
    int8_t dy;
} shifts[STEP_COUNT] = {
    [STEP_UP] = {0, -1},        [STEP_RIGHT] = {1, 0},     [STEP_DOWN] = {0, 1},
    [STEP_LEFT] = {-1, 0},      [STEP_UP_RIGHT] = {1, -1}, [STEP_DOWN_RIGHT] = {1, 1},
    [STEP_DOWN_LEFT] = {-1, 1}, [STEP_UP_LEFT] = {-1, -1},
};

int32_t step_dx(Step step) {
    return shifts[step].dx;
}

int32_t step_dy(Step step) {
    return shifts[step].dy;
}

int32_t plus_neighbour(const PlusSetup *setup, int32_t cell, Step step) {
    const int32_t column = cell % setup->size + shifts[step].dx;
    const int32_t row = cell / setup->size + shifts[step].dy;
    if (column < 0 || row < 0 || column >= setup->size || row >= setup->size) {
        return NO_CELL;
    }
    return row * setup->size + column;
}

Step plus_step_between(const PlusSetup *setup, int32_t from, int32_t to) {
    Step step = STEP_UP;
    while (step < STEP_COUNT && (to == NO_CELL || plus_neighbour(setup, from, step) != to)) {
        step++;
    }
    return step;
}

int32_t plus_destination(const PlusMinus *game, Step step) {
    if (step >= plus_direction_count(&game->setup)) {
        return NO_CELL;
    }
    const int32_t cell = plus_neighbour(&game->setup, game->at, step);
    if (cell < 0 || (game->cells[cell] == DOT && !game->setup.revisit)) {
        return NO_CELL;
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

int32_t plus_penalty_onto(const PlusMinus *game, int32_t cell, Operator sign) {
    const int32_t number = game->cells[cell];
    if (number == DOT) {
        return 0;
    }
    return plus_penalty(&game->setup, plus_result(&game->setup, game->value, sign, number));
}

bool plus_can_succeed(const PlusMinus *game, Operator sign) {
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int32_t cell = plus_destination(game, step);
        if (cell >= 0 && plus_penalty_onto(game, cell, sign) == 0) {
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
    if (index < PLUS_MAX_CELLS && game->operator_flipped[index]) {
        return operator_other(drawn);
    }
    return drawn;
}

const Sum *plus_past_sum(const PlusMinus *game, int32_t back) {
    if (back >= min32(game->sum_count, PLUS_RECENT_SUMS)) {
        return NULL;
    }
    return &game->recent_sums[(game->sum_count - 1 - back) % PLUS_RECENT_SUMS];
}

bool plus_hides_in_round(const PlusSetup *setup, int32_t cell, int32_t round) {
    const uint64_t draw = (uint64_t)(round - 1) * (uint64_t)plus_cell_count(setup) + (uint64_t)cell;
    return rng_peek(rng_stream((uint32_t)setup->seed, STREAM_HIDING), draw) % 2 == 1;
}

bool plus_is_hidden(const PlusMinus *game, int32_t cell) {
    return game->setup.hide && game->cells[cell] != DOT &&
           plus_hides_in_round(&game->setup, cell, game->round);
}

bool plus_is_known(const PlusMinus *game, int32_t cell) {
    if (!plus_is_hidden(game, cell)) {
        return true;
    }
    if (game->setup.clear) {
        return false;
    }
    for (int32_t round = game->round - 1; round >= game->filled_in_round[cell]; round--) {
        if (!plus_hides_in_round(&game->setup, cell, round)) {
            return true;
        }
    }
    return false;
}

bool plus_all_known(const PlusMinus *game) {
    for (int32_t cell = 0; cell < plus_cell_count(&game->setup); cell++) {
        if (!plus_is_known(game, cell)) {
            return false;
        }
    }
    return true;
}

bool plus_is_safe(const PlusMinus *game, Step step) {
    const int32_t cell = plus_destination(game, step);
    return cell >= 0 && plus_is_known(game, cell) && plus_penalty_onto(game, cell, game->sign) == 0;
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
        if (cell >= 0 &&
            (!plus_is_known(game, cell) || plus_penalty_onto(game, cell, game->sign) == 0)) {
            return false;
        }
    }
    return game->ending == END_NONE;
}

/* A walk is found by breadth-first search. With -a, what can be taken from a dot depends on the
 * operator that the player arrives with, so a node is a cell and an operator. */
enum { UNVISITED = -1 };

_Static_assert(WALK_MAX <= INT16_MAX, "a node fits in an int16_t");

/* How each node was first reached. The start is its own parent. */
typedef struct {
    int16_t parent[WALK_MAX];
    uint8_t step[WALK_MAX];
} SearchTree;

static int16_t node_of(int32_t cell, Operator sign) {
    return (int16_t)(sign == OPERATOR_PLUS ? 2 * cell : 2 * cell + 1);
}

static int32_t node_cell(int16_t node) {
    return node / 2;
}

static Operator node_sign(int16_t node) {
    return node % 2 == 0 ? OPERATOR_PLUS : OPERATOR_MINUS;
}

static bool is_goal(const PlusMinus *game, Capture goal, int32_t cell, Operator sign) {
    const bool either_sign = !game->setup.alternate;
    if (goal.cell != NO_CELL) {
        return cell == goal.cell && (either_sign || sign == goal.sign);
    }
    return plus_penalty_onto(game, cell, sign) == 0 ||
           (either_sign && plus_penalty_onto(game, cell, operator_other(sign)) == 0);
}

/* Writes the steps to the node `end`, followed by `last`, and returns how many there are. */
static int32_t trace_walk(const SearchTree *tree, int16_t end, Step last, uint8_t *steps) {
    int32_t length = 1;
    for (int16_t node = end; tree->parent[node] != node; node = tree->parent[node]) {
        length++;
    }
    assert(length <= WALK_MAX);
    if (steps != NULL) {
        steps[length - 1] = (uint8_t)last;
        int16_t node = end;
        for (int32_t i = length - 2; i >= 0; i--) {
            steps[i] = tree->step[node];
            node = tree->parent[node];
        }
    }
    return length;
}

int32_t plus_find_walk(const PlusMinus *game, Capture goal, uint8_t *steps) {
    const PlusSetup *setup = &game->setup;
    SearchTree tree;
    for (int32_t node = 0; node < 2 * plus_cell_count(setup); node++) {
        tree.parent[node] = UNVISITED;
    }
    const int16_t start = node_of(game->at, game->sign);
    tree.parent[start] = start;

    int16_t queue[WALK_MAX];
    int32_t queued = 0;
    queue[queued++] = start;
    for (int32_t head = 0; head < queued; head++) {
        const int16_t node = queue[head];
        const Operator sign = node_sign(node);
        const Operator next_sign = setup->alternate ? operator_other(sign) : sign;
        for (Step step = STEP_UP; step < plus_direction_count(setup); step++) {
            const int32_t cell = plus_neighbour(setup, node_cell(node), step);
            if (cell < 0) {
                continue;
            }
            const int16_t next = node_of(cell, next_sign);
            if (game->cells[cell] != DOT) {
                if (is_goal(game, goal, cell, sign)) {
                    return trace_walk(&tree, node, step, steps);
                }
            } else if (tree.parent[next] == UNVISITED) {
                tree.parent[next] = node;
                tree.step[next] = (uint8_t)step;
                queue[queued++] = next;
            }
        }
    }
    return -1;
}

/* A little over half of the range, so that most steps are safe. It is a single digit, so that one
 * key chooses it. */
int32_t sums_largest_number(const PlusSetup *setup) {
    enum { LARGEST_DIGIT = 9 };
    return min32(setup->sums / 2 + 1, LARGEST_DIGIT);
}

/* Operators alternate, so the player never adds at the top of the range, or subtracts at 0. */
int32_t sums_draw_safe_number(const PlusMinus *game, Rng *rng) {
    const int32_t room = game->sign == OPERATOR_PLUS ? game->setup.sums - game->value : game->value;
    assert(room > 0);
    return 1 + rng_below(rng, min32(room, sums_largest_number(&game->setup)));
}

static void apply_fair_rule(PlusMinus *game) {
    const Operator other = operator_other(game->sign);
    if (game->setup.fair && !game->setup.alternate && !plus_can_succeed(game, game->sign) &&
        plus_can_succeed(game, other)) {
        game->sign = other;
    }
}

static PlusEnding find_ending(const PlusMinus *game) {
    const bool at_goal = game->setup.sums != 0 && game->points == game->target;
    if (at_goal || (game->setup.dots && game->numbers_left == 0)) {
        return END_CLEARED;
    }
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        if (plus_destination(game, step) >= 0) {
            return END_NONE;
        }
    }
    return END_ENCLOSED;
}

void plus_begin(PlusMinus *game) {
    assert(game->at >= 0 && game->at < plus_cell_count(&game->setup));
    assert(game->numbers_left == 0 && game->target == 0);
    game->cells[game->at] = DOT;
    game->last_taken = game->at;
    game->round = 1;
    game->refills = rng_stream((uint32_t)game->setup.seed, STREAM_REFILLS);
    for (int32_t cell = 0; cell < plus_cell_count(&game->setup); cell++) {
        game->filled_in_round[cell] = 1;
        if (game->cells[cell] != DOT) {
            game->numbers_left++;
            game->target += plus_points_for(&game->setup, game->cells[cell]);
        }
    }
    if (game->setup.sums != 0) {
        game->target = SUMS_GOAL;
    }
    if (!game->pasted) {
        apply_fair_rule(game);
    }
    game->ending = find_ending(game);
}

static bool explain_refusal(const PlusMinus *game, Step step, Error *error) {
    if (step >= plus_direction_count(&game->setup)) {
        return fail(error, _("Diagonal steps are off in this game."));
    }
    if (plus_neighbour(&game->setup, game->at, step) < 0) {
        return fail(error, _("That step leaves the board."));
    }
    return fail(error, _("That tile is already used."));
}

static void refill(PlusMinus *game, int32_t cell) {
    const int32_t number = game->setup.sums != 0 ? sums_draw_safe_number(game, &game->refills)
                                                 : 1 + rng_below(&game->refills, game->setup.max);
    game->cells[cell] = (uint16_t)number;
    game->filled_in_round[cell] = game->round;
}

static void advance(PlusMinus *game, int32_t cell, Sum sum) {
    game->sign = plus_operator_ahead(game, 1);
    game->round++;
    game->value = sum.result;
    if (!game->setup.dots) {
        refill(game, game->at);
    }
    if (sum.number != DOT) {
        game->points += plus_points_for(&game->setup, sum.number);
        game->last_taken = cell;
        if (game->setup.dots) {
            game->numbers_left--;
        }
    }
    game->cells[cell] = DOT;
    game->at = cell;
    apply_fair_rule(game);
}

/* A step onto a dot can be walked back, so only taking a number changes what is in reach. The first
 * step is always checked, because a pasted board may be stranded from the start. */
static bool is_stranded_after(const PlusMinus *game, Sum sum) {
    const bool was_first_step = game->round == 2;
    return game->setup.revisit && (sum.number != DOT || was_first_step) &&
           plus_find_walk(game, (Capture){.cell = NO_CELL}, NULL) < 0;
}

bool plus_step(PlusMinus *game, Step step, Error *error) {
    if (game->ending != END_NONE) {
        return fail(error, _("The game is over."));
    }
    const int32_t cell = plus_destination(game, step);
    if (cell < 0) {
        return explain_refusal(game, step, error);
    }
    const Sum sum = plus_sum_onto(game, cell);
    const int32_t penalty = plus_penalty(&game->setup, sum.result);
    if (penalty > 0 && game->setup.sums != 0) {
        return fail(error, _("That step leaves the range."));
    }
    game->recent_sums[game->sum_count++ % PLUS_RECENT_SUMS] = sum;
    if (penalty > 0) {
        game->points -= penalty;
        game->ending = END_OVERFLOW;
        return true;
    }
    advance(game, cell, sum);
    game->ending = find_ending(game);
    if (game->ending == END_NONE && is_stranded_after(game, sum)) {
        game->ending = END_STRANDED;
    }
    return true;
}
