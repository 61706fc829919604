/* Walking over dots, under -r: how the rules tell that a game is stranded, and how the solver
 * turns its choice of numbers into steps. */
#ifndef PLUSMINUS_RULES_WALK_H
#define PLUSMINUS_RULES_WALK_H

#include "plusminus/rules/rules.h"

/* A shortest walk stands on each cell at most once with each operator. */
enum { WALK_MAX = 2 * PLUS_MAX_CELLS };

/* A number, and the operator to take it with. */
typedef struct {
    int32_t cell;
    Operator sign;
} Take;

/* The shortest walk that ends by taking `goal`. Drawn operators are assumed to oblige. Returns its
 * length, or -1 if there is none; `steps`, of WALK_MAX, may be NULL. */
int32_t walk_to(const PlusMinus *game, Take goal, uint8_t *steps);

/* The same, for a walk that ends with any successful step onto a number. */
int32_t walk_to_any(const PlusMinus *game, uint8_t *steps);

#endif
