/* Walking over dots, under -r. */
#ifndef PLUSMINUS_RULES_WALK_H
#define PLUSMINUS_RULES_WALK_H

#include "plusminus/rules/rules.h"

enum { ANY_CELL = -1, WALK_MAX = 2 * PLUS_MAX_CELLS };

static const int8_t step_across[STEP_COUNT] = {0, 1, 0, -1, 1, 1, -1, -1};
static const int8_t step_down[STEP_COUNT] = {-1, 0, 1, 0, -1, 1, 1, -1};

/* A number, and the operator to take it with. */
typedef struct {
    int32_t cell;
    Operator sign;
} Take;

/* The shortest walk that ends by taking `goal`, or for ANY_CELL by any successful step onto a
 * number. Drawn operators are assumed to oblige. Returns its length, or -1 if there is none;
 * `steps`, of WALK_MAX, may be NULL. */
int32_t walk_to(const PlusMinus *game, Take goal, uint8_t *steps);

#endif
