/* Model players, for the grader. They play a copy of the board that is small enough to be sets of
 * cells, since a grade takes thousands of tries. Integer arithmetic only. */
#ifndef PLUSMINUS_SOLVER_MODEL_H
#define PLUSMINUS_SOLVER_MODEL_H

#include "plusminus/rules/rules.h"

enum { MODEL_SIDE = 8, MODEL_CELLS = MODEL_SIDE * MODEL_SIDE, OPERATOR_COUNT = 2 };

/* A bit for each cell, with MODEL_SIDE to a row whatever the size of the board. */
typedef uint64_t Cells;

typedef struct {
    Cells left; /* the numbers not yet taken */
    int32_t at;
    int32_t value;
    Operator sign;
} Stance;

typedef struct {
    PlusSetup setup;
    Stance start;
    Cells board;
    int32_t numbers[MODEL_CELLS];
    Cells around[MODEL_CELLS];
    Cells known[MODEL_CELLS];                       /* by the number of steps taken */
    Cells fits[OPERATOR_COUNT][PLUS_MAX_VALUE + 2]; /* by the player's number */
} Model;

/* Of the safe steps, it takes at random one of those from which it sees furthest. */
typedef struct {
    int32_t foresight; /* in numbers taken, this one included */
    bool minds_cells;  /* it sees no future on a path that cuts a cell off */
} ModelPlayer;

/* `game` is in its first round. */
void model_init(Model *model, const PlusMinus *game);

/* One try. No player steps on a number that it has not seen, or counts on one. */
bool model_clears(const Model *model, ModelPlayer player, Rng *rng);

#endif
