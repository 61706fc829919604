/* Where the parts of +- go in a window of any size. */
#ifndef PLUSMINUS_PLAY_LAYOUT_H
#define PLUSMINUS_PLAY_LAYOUT_H

#include "plusminus/rules/rules.h"
#include "term/widgets.h"

enum { PLUS_LEAST_WIDTH = 26, PLUS_LEAST_HEIGHT = 9, NO_CELL = -1 };

/* Starts as {0}, and is kept from frame to frame, so that the board scrolls only when it must. */
typedef struct {
    Rect header;
    Rect frame;
    Rect cells;      /* within the frame */
    Rect view;       /* the columns and rows of the board that are there */
    int32_t pitch_x; /* from one cell to the next */
    int32_t pitch_y;
    Rect panel; /* with no room for it, it has no width */
    Rect message;
} PlusLayout;

void plus_layout_plan(PlusLayout *layout, Rect area, const PlusMinus *game);

/* A cell's tile, without the gap to the next. The cell must be in view. */
Rect plus_layout_tile(const PlusLayout *layout, const PlusSetup *setup, int32_t cell);

/* NO_CELL outside the board. */
int32_t plus_layout_cell_at(const PlusLayout *layout, const PlusSetup *setup, int32_t x, int32_t y);

#endif
