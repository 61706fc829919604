#include "plusminus/rules/walk.h"

#include <string.h>

/* A place in the search is a cell and an operator: 2 * cell + sign. */
typedef struct {
    int16_t queue[WALK_MAX];
    int16_t parent[WALK_MAX];
    uint8_t step[WALK_MAX];
} Trail;

static bool is_goal(const PlusMinus *game, Take goal, int32_t cell, Operator sign) {
    const bool either = !game->setup.alternate;
    if (goal.cell != ANY_CELL) {
        return cell == goal.cell && (either || sign == goal.sign);
    }
    return plus_risk(game, cell, sign) == 0 ||
           (either && plus_risk(game, cell, operator_other(sign)) == 0);
}

static int32_t trace(const Trail *trail, int32_t place, Step last, uint8_t *steps) {
    int32_t length = 1;
    for (int32_t at = place; trail->parent[at] != at; at = trail->parent[at]) {
        length++;
    }
    if (steps != NULL) {
        steps[length - 1] = (uint8_t)last;
        for (int32_t i = length - 2; i >= 0; i--, place = trail->parent[place]) {
            steps[i] = trail->step[place];
        }
    }
    return length;
}

int32_t walk_to(const PlusMinus *game, Take goal, uint8_t *steps) {
    const PlusSetup *setup = &game->setup;
    Trail trail;
    memset(trail.parent, 0xff, 2 * (size_t)plus_cells(setup) * sizeof trail.parent[0]);
    const int16_t start = (int16_t)(2 * game->at + (int32_t)game->sign);
    trail.queue[0] = trail.parent[start] = start;
    for (int32_t head = 0, tail = 1; head < tail; head++) {
        const int16_t place = trail.queue[head];
        const Operator sign = (Operator)(place % 2);
        for (Step step = STEP_UP; step < plus_steps(setup); step++) {
            const int32_t cell = plus_neighbour(setup, place / 2, step);
            if (cell < 0) {
                continue;
            }
            const int32_t next =
                2 * cell + (int32_t)(setup->alternate ? operator_other(sign) : sign);
            if (game->cells[cell] != DOT) {
                if (is_goal(game, goal, cell, sign)) {
                    return trace(&trail, place, step, steps);
                }
            } else if (trail.parent[next] < 0) {
                trail.parent[next] = place;
                trail.step[next] = (uint8_t)step;
                trail.queue[tail++] = (int16_t)next;
            }
        }
    }
    return -1;
}
