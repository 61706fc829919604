/* Decides where the board, the title, the side panel and the message go in a window of any size. */
#ifndef LOGICA_VIEW_LAYOUT_H
#define LOGICA_VIEW_LAYOUT_H

#include "logica/rules/board.h"
#include "term/widgets.h"

enum { LAYOUT_MIN_WIDTH = 26, LAYOUT_MIN_HEIGHT = 11 };

/* How the player wants a board shown. {0} is the usual way. */
typedef struct {
    Symmetry orientation; /* takes a square to the place where it is drawn; it keeps its name */
    bool shows_numbers;   /* each disc bears the number of the move that placed it */
} BoardView;

/* A part that does not fit has a width of 0. */
typedef struct {
    bool console; /* the Odyssey's picture, which has the score above the board */
    Size cell;    /* the size of one square */
    Rect title;   /* in the console's picture, the score goes here */
    Rect players; /* one row for both players, used when there is no panel */
    Rect board;   /* the squares and their row and column labels */
    Rect squares; /* it starts level with `board` if there is no row for the letters */
    Rect panel;
    Rect message;
    Symmetry orientation; /* as in BoardView */
} Layout;

/* With no panel, the squares are small enough to leave `message_rows` for the message. */
Layout layout_plan(Rect area, int32_t message_rows);

/* With no panel, gives the message up to `rows` rows. The board moves up to make room, over its
 * letters and then over the players, so that a long message hides no square. */
void layout_grow_message(Layout *layout, int32_t rows);

/* Returns NO_SQUARE for a point outside the board. */
int32_t layout_square_at(const Layout *layout, int32_t x, int32_t y);

#endif
