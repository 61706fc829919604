/* A breadth-first search. With -a, what can be taken from a dot depends on the operator that the
 * player arrives with, so a node of the search is a cell and an operator. */
#include "plusminus/rules/walk.h"

#include <assert.h>

enum { ANY_CELL = -1, UNSEEN = -1 };

_Static_assert(WALK_MAX <= INT16_MAX, "a node fits in an int16_t");

/* How each node was first reached. The start is its own parent. */
typedef struct {
    int16_t parent[WALK_MAX];
    uint8_t step[WALK_MAX];
} Trail;

static int16_t node_of(int32_t cell, Operator sign) {
    return (int16_t)(sign == OPERATOR_PLUS ? 2 * cell : 2 * cell + 1);
}

static int32_t node_cell(int16_t node) {
    return node / 2;
}

static Operator node_sign(int16_t node) {
    return node % 2 == 0 ? OPERATOR_PLUS : OPERATOR_MINUS;
}

static bool is_goal(const PlusMinus *game, Take goal, int32_t cell, Operator sign) {
    const bool either_sign = !game->setup.alternate;
    if (goal.cell != ANY_CELL) {
        return cell == goal.cell && (either_sign || sign == goal.sign);
    }
    return plus_risk(game, cell, sign) == 0 ||
           (either_sign && plus_risk(game, cell, operator_other(sign)) == 0);
}

/* The walk to `end`, and then `last`. Returns its length. */
static int32_t trace(const Trail *trail, int16_t end, Step last, uint8_t *steps) {
    int32_t length = 1;
    for (int16_t node = end; trail->parent[node] != node; node = trail->parent[node]) {
        length++;
    }
    assert(length <= WALK_MAX);
    if (steps != NULL) {
        steps[length - 1] = (uint8_t)last;
        int16_t node = end;
        for (int32_t i = length - 2; i >= 0; i--) {
            steps[i] = trail->step[node];
            node = trail->parent[node];
        }
    }
    return length;
}

int32_t walk_to(const PlusMinus *game, Take goal, uint8_t *steps) {
    const PlusSetup *setup = &game->setup;
    Trail trail;
    for (int32_t node = 0; node < 2 * plus_cells(setup); node++) {
        trail.parent[node] = UNSEEN;
    }
    const int16_t start = node_of(game->at, game->sign);
    trail.parent[start] = start;

    int16_t queue[WALK_MAX];
    int32_t queued = 0;
    queue[queued++] = start;
    for (int32_t head = 0; head < queued; head++) {
        const int16_t node = queue[head];
        const Operator sign = node_sign(node);
        const Operator next_sign = setup->alternate ? operator_other(sign) : sign;
        for (Step step = STEP_UP; step < plus_steps(setup); step++) {
            const int32_t cell = plus_neighbour(setup, node_cell(node), step);
            if (cell < 0) {
                continue;
            }
            const int16_t next = node_of(cell, next_sign);
            if (game->cells[cell] != DOT) {
                if (is_goal(game, goal, cell, sign)) {
                    return trace(&trail, node, step, steps);
                }
            } else if (trail.parent[next] == UNSEEN) {
                trail.parent[next] = node;
                trail.step[next] = (uint8_t)step;
                queue[queued++] = next;
            }
        }
    }
    return -1;
}

int32_t walk_to_any(const PlusMinus *game, uint8_t *steps) {
    return walk_to(game, (Take){.cell = ANY_CELL}, steps);
}
