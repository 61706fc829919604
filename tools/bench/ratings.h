/* Fits ratings to the results of matches between the levels. */
#ifndef TOOLS_BENCH_RATINGS_H
#define TOOLS_BENCH_RATINGS_H

#include "base/rng.h"
#include "logica/game/game_type.h"

/* Indexed by a level and its opponent's. */
typedef struct {
    int32_t games[LEVEL_MAX + 1][LEVEL_MAX + 1];
    double points[LEVEL_MAX + 1][LEVEL_MAX + 1];
} Crosstable;

void enter_result(Crosstable *table, int32_t level, int32_t rival, int32_t games, double points);

/* Prints each level's rating with its error. Fails if too few games were played to fit them. */
bool print_ratings(const Crosstable *table, Rng rng);

#endif
