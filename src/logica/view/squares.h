/* Draws a grid of squares with their discs and highlights, as well as the terminal allows. A
 * highlight changes a square's background and never its disc's colour. On a terminal with no
 * colour, it is a pair of brackets. */
#ifndef LOGICA_VIEW_SQUARES_H
#define LOGICA_VIEW_SQUARES_H

#include "logica/rules/rules.h"
#include "term/pixels.h"
#include "term/widgets.h"

/* A square's highlight. Where several apply, the last in this list is shown. */
typedef enum {
    SQUARE_PLAIN,
    SQUARE_FLIPPED,
    SQUARE_LAST,
    SQUARE_HINTED,
    SQUARE_CAPTURED,  /* the line being chosen, or the suggested move, would capture this disc */
    SQUARE_DIRECTION, /* next to the cursor, on the line being chosen */
    SQUARE_CURSOR
} SquareMark;

typedef enum {
    CONTENT_NONE,
    CONTENT_VALUE,
    CONTENT_DOT,        /* a legal move */
    CONTENT_SMALL_DISC, /* a disc that is about to be placed */
    CONTENT_DISC
} SquareContent;

typedef struct {
    SquareContent content;
    Side side;     /* the disc's colour */
    int32_t face;  /* the disc's width as it flips, as in DiscShape */
    int32_t value; /* the final lead, in discs, after a move here */
    bool exact;    /* the value is proved, not estimated */
    SquareMark mark;
    bool is_alternate; /* it has the second colour of the chequered pattern */
} SquareLook;

/* The squares are listed row by row, from the top left of `area`. */
typedef struct {
    Rect area;
    Size cell;  /* the size of one square */
    Size count; /* how many squares there are across and down */
    const SquareLook *looks;
} SquareGrid;

static inline Colour disc_colour(Side side) {
    return side == SIDE_BLACK ? COLOUR_BLACK : COLOUR_WHITE;
}

/* Uses the console's style under the Odyssey theme, and otherwise round discs. */
void squares_draw(const SquareGrid *grid);

/* These draw one disc that fills `cell`, for use outside the board. */
void draw_large_disc(Rect cell, Side side);
void draw_console_disc(Rect cell, Side side);

#endif
