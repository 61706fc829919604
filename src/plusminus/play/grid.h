/* The board of +-: its tiles, and the path walked over them. */
#ifndef PLUSMINUS_PLAY_GRID_H
#define PLUSMINUS_PLAY_GRID_H

#include "layout.h"

#define NO_HINT STEP_COUNT

typedef struct {
    const PlusMinus *game;
    Step hint;        /* or NO_HINT */
    int32_t noticed;  /* the cell that a hint speaks of, or NO_CELL */
    bool watched;     /* nobody is to step, so nothing is in reach */
    const char *path; /* the STEP_KEYS that led here, or the last of them; a failed one too */
} Grid;

void grid_draw(const Grid *grid, const Tiling *tiling);

/* The original's four markers, which point at the player from the edges of `frame`. */
void grid_draw_markers(const PlusMinus *game, const Tiling *tiling, Rect frame);

/* Whether each cell can only ever be entered with one operator. */
static inline bool is_chequered(const PlusSetup *setup) {
    return setup->alternate && !setup->diagonals;
}

#endif
