/* One tile of the board. Its face and any large digits are pixels, which all tiles put in one
 * picture; its text goes on top once that has been drawn. */
#ifndef PLUSMINUS_PLAY_TILE_H
#define PLUSMINUS_PLAY_TILE_H

#include "term/keymap.h"
#include "term/pixels.h"

enum { TILE_TEXT = 16 };

typedef struct {
    char text[TILE_TEXT]; /* a number, or a symbol */
    bool is_number;       /* or `?`: something that large digits can show */
    bool is_knot;         /* on the path's line, in whose ink its symbol is set */
    char sign;            /* the player's operator, or 0 */
    KeyName key;          /* that steps here */
    const char *note;     /* a symbol at its right, where there is no key */
    const char *arrow;    /* a symbol at its left */
    Style style;          /* on INK_PAGE, it has no face */
} Tile;

/* What all tiles of a board share. */
typedef struct {
    int32_t digits; /* of the longest number */
    int32_t scale;  /* of large digits, or 0 */
} TileFont;

TileFont tile_font(Rect place, int32_t largest_number);

/* The row that has its text, and the column of its middle. */
int32_t tile_row(Rect place);
int32_t tile_column(Rect place);

void tile_paint(Pixels *pixels, const Tile *tile, Rect place, TileFont font);
void tile_write(const Tile *tile, Rect place, TileFont font);

#endif
