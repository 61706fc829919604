/* The board of +-, in its frame. */
#ifndef PLUSMINUS_PLAY_GRID_H
#define PLUSMINUS_PLAY_GRID_H

#include "layout.h"

#define NO_HINT STEP_COUNT

typedef struct {
    const PlusMinus *game;
    Step hint;            /* or NO_HINT */
    const uint8_t *trail; /* for each cell, the Step taken from it, or STEP_COUNT; may be NULL */
} Grid;

void grid_draw(const Grid *grid, const PlusLayout *layout);

/* Whether each cell can only ever be entered with one operator. */
static inline bool is_chequered(const PlusSetup *setup) {
    return setup->alternate && !setup->diagonals;
}

#endif
