/* Where the parts of a Scene go in a window of any size. */
#ifndef LOGICA_PLAY_LAYOUT_H
#define LOGICA_PLAY_LAYOUT_H

#include "logica/rules/board.h"
#include "term/widgets.h"

enum { LAYOUT_LEAST_WIDTH = 26, LAYOUT_LEAST_HEIGHT = 11 };

/* A part for which there is no room has no width. */
typedef struct {
    bool console; /* the Odyssey's picture, with the score over the board */
    Size cell;
    Rect title;   /* or the console's score */
    Rect players; /* a row in place of the panel's cards */
    Rect board;   /* with its labels */
    Rect squares;
    Rect panel;
    Rect message;
} Layout;

Layout layout_plan(Rect area);
Rect layout_square(const Layout *layout, int32_t square);

/* NO_SQUARE outside the matrix. */
int32_t layout_square_at(const Layout *layout, int32_t x, int32_t y);

#endif
