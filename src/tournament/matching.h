/* The cheapest perfect matching of a complete graph. */
#ifndef TOURNAMENT_MATCHING_H
#define TOURNAMENT_MATCHING_H

#include "base/common.h"

/* A greater cost could overflow the sums. */
#define MATCHING_MAX_COST (INT64_C(1) << 44)

/* Splits an even `count` of vertices into the pairs with the least total cost, and writes each
 * vertex's partner to `mates`. A pair costs `costs[a * count + b]`, which is symmetric and not
 * negative. The time grows as the cube of `count`. */
void matching_find(int32_t count, const int64_t *costs, int32_t *mates);

#endif
