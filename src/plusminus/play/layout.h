/* Where the parts of +- go in a window of any size. */
#ifndef PLUSMINUS_PLAY_LAYOUT_H
#define PLUSMINUS_PLAY_LAYOUT_H

#include "plusminus/rules/rules.h"
#include "term/widgets.h"

enum { PLUS_LEAST_WIDTH = 26, PLUS_LEAST_HEIGHT = 9 };

/* Cells on the screen. */
typedef struct {
    Rect area;
    Rect view;  /* the columns and rows of the board that are there */
    Size pitch; /* from one cell to the next */
} Tiling;

/* Starts as {0}, and is kept from frame to frame, so that the board scrolls only when it must. */
typedef struct {
    Rect header;
    Rect frame; /* the tiles, and the markers round them */
    Tiling tiling;
    Rect panel; /* with no room for it, it has no width */
    Rect message;
} PlusLayout;

void plus_layout_plan(PlusLayout *layout, Rect area, const PlusMinus *game);

/* The part `view` of a board, as large as `area` allows and in its middle. */
Tiling tiling_fit(Rect area, Rect view);

/* A cell's tile, without the column between it and the next. Out of view, it is outside the area.
 */
Rect tiling_tile(const Tiling *tiling, const PlusSetup *setup, int32_t cell);

/* The cells in view, counted row by row. */
int32_t tiling_cell(const Tiling *tiling, const PlusSetup *setup, int32_t index);

/* NO_CELL outside the board. */
int32_t tiling_cell_at(const Tiling *tiling, const PlusSetup *setup, int32_t x, int32_t y);

#endif
