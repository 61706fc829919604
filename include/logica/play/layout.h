/* Where the parts of a Scene go in a window of any size. */
#ifndef LOGICA_PLAY_LAYOUT_H
#define LOGICA_PLAY_LAYOUT_H

#include "logica/rules/board.h"
#include "term/widgets.h"

enum { LAYOUT_LEAST_WIDTH = 26, LAYOUT_LEAST_HEIGHT = 11 };

typedef enum {
    BOARD_COMPACT, /* a row for each square, with labels above and at the left */
    BOARD_GRID,    /* lines between the squares, with labels on the outer ones */
    BOARD_FRAMED   /* the grid in a frame, with labels all round */
} BoardStyle;

/* A part for which there is no room has no width. */
typedef struct {
    BoardStyle style;
    Rect title;
    Rect players;
    Rect board;      /* with its labels */
    Rect squares;    /* from the corner of a1 */
    int32_t pitch_x; /* from one square to the next */
    int32_t pitch_y;
    Rect panel;
    Rect message;
} Layout;

Layout layout_plan(Rect area);

/* Without the grid's lines. */
Rect layout_square(const Layout *layout, int32_t square);

/* NO_SQUARE outside the matrix. */
int32_t layout_square_at(const Layout *layout, int32_t x, int32_t y);

/* The rows at the foot of the board that hold no square. */
int32_t layout_foot_rows(const Layout *layout);

#endif
