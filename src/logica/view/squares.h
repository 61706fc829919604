/* Draws a grid of squares with their discs and marks, as well as the terminal allows. A mark never
 * hides whose a disc is. On a terminal with no colour, it is a pair of brackets. */
#ifndef LOGICA_VIEW_SQUARES_H
#define LOGICA_VIEW_SQUARES_H

#include "logica/rules/rules.h"
#include "term/blocks.h"
#include "term/widgets.h"

/* Where several marks apply to a square, the last in this list is shown. */
typedef enum {
    SQUARE_PLAIN,
    SQUARE_FLIPPED,
    SQUARE_LAST,
    SQUARE_MISTAKE, /* the move that was played, where another was better */
    SQUARE_HINTED,
    SQUARE_CAPTURABLE, /* this disc is on one of the other lines that could be chosen */
    SQUARE_CAPTURED    /* the line being chosen, or the suggested move, would capture this disc */
} SquareMark;

typedef enum {
    CONTENT_NONE,
    CONTENT_VALUE,
    CONTENT_DOT,   /* a legal move */
    CONTENT_GHOST, /* a disc that could be placed */
    CONTENT_DISC
} SquareContent;

typedef struct {
    SquareContent content;
    Side side;      /* the disc's colour */
    int32_t face;   /* the disc's width as it flips, as in DiscShape */
    int32_t value;  /* the final lead, in discs, after a move here */
    bool exact;     /* the value is proved, not estimated */
    int32_t number; /* of the move that placed the disc, to be written on it; or 0 */
    SquareMark mark;
    bool has_cursor;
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

static inline Rect grid_cell(const SquareGrid *grid, int32_t index) {
    return (Rect){grid->area.x + index % grid->count.width * grid->cell.width,
                  grid->area.y + index / grid->count.width * grid->cell.height, grid->cell.width,
                  grid->cell.height};
}

/* Returns the best width for a square of this many rows. */
int32_t square_columns(int32_t rows);

/* Uses real pixels where the terminal has them, the console's style under the Odyssey theme, and
 * otherwise round discs of block characters. */
void squares_draw(const SquareGrid *grid);

/* Draws a disc with a count on it, on a card. A disc of one row is COUNT_WIDTH wide. */
enum { COUNT_WIDTH = 6 };
void draw_count(Rect area, Side side, int32_t count);

/* Draws one disc that fills `cell`, beside the console's board. */
void draw_console_disc(Rect cell, Side side);

/* These are the forms of squares_draw() and draw_count() in real pixels. */
void squares_draw_picture(const SquareGrid *grid);
void draw_count_picture(Rect area, Side side, const char *count);

#endif
