/* First sums, for a child: a walk of so many steps that cannot be lost. A step out of range is
 * refused, and the cell that is left gets a number that fits, so there is always a way on. */
#ifndef PLUSMINUS_RULES_SUMS_H
#define PLUSMINUS_RULES_SUMS_H

#include "plusminus/rules/rules.h"

enum { SUMS_GOAL = 10, SUMS_SIDE = 3 };

/* The tops of the ranges. Each is twice the one before. */
enum { SUMS_LOWEST = 5, SUMS_HIGHEST = 20 };

/* In a setup: the range that the player has come to, which is yet to be looked up. */
enum { SUMS_NEXT = -1 };

/* After the highest comes the highest again. */
static inline int32_t sums_range_after(int32_t range) {
    return min32(2 * range, SUMS_HIGHEST);
}

/* Sets the cells and the start. */
void sums_deal(PlusMinus *game);

/* A number that the player could step onto now. */
int32_t sums_draw_fitting(const PlusMinus *game, Rng *rng);

#endif
