/* Graphics made of block characters, for a terminal that shows no real pixels: mosaics, big text,
 * and round discs. */
#ifndef TERM_BLOCKS_H
#define TERM_BLOCKS_H

#include "term/canvas.h"

enum { DOTS_PER_ROW = 2 };

/* An image of square dots, two to a character cell, one above the other. Its coordinates are in
 * dots from the corner of the window. It needs half blocks, unless both dots of every cell have
 * one colour, as they do at an even scale. */
typedef struct {
    Rect area; /* in cells */
    Colour background;
    Colour main_colour;  /* set it for a mosaic in one colour, which is then sent in fewer bytes */
    bool may_show_seams; /* allows upper half blocks against the page, which also saves bytes */
    int32_t stretch;     /* how many times wider than tall a bitmap's dots are; initially 1 */
    uint8_t *colours;    /* the Colour of each dot */
} Mosaic;

/* Converts an area from cells to dots. */
static inline Rect dots_of(Rect area) {
    return (Rect){area.x, area.y * DOTS_PER_ROW, area.width, area.height * DOTS_PER_ROW};
}

/* Allocates a mosaic that covers `area`, filled with `background`. */
Mosaic mosaic_begin(Rect area, Colour background);

/* Draws the mosaic on the canvas, and frees it. */
void mosaic_show(Mosaic *mosaic);

/* Fills a rectangle, clipped to the mosaic. */
void mosaic_fill(Mosaic *mosaic, Rect block, Colour colour);

/* A bitmap is a string of rows of `#` and `.`, separated by spaces. Each `#` is drawn as a square
 * of `scale` dots a side. */
Size bitmap_size(const char *bitmap);
void mosaic_bitmap(Mosaic *mosaic, int32_t x, int32_t y, int32_t scale, Colour colour,
                   const char *bitmap);

/* Big text is drawn with bitmaps that are five dots high. The font has only the digits, some signs
 * and a few capitals, and it is an error to ask for any other character. */
enum { BIG_TEXT_HEIGHT = 5 };
const char *big_text_bitmap(char letter);

/* Returns the size of big text in cells. */
Size big_text_size(const char *text, int32_t scale);

/* Returns the largest scale at which `text` fits in `room` and the terminal can draw it, or 0. */
int32_t big_text_scale(const char *text, Size room);

/* Draws big text centred in `place`, which is in dots. COLOUR_RAINBOW gives each letter its own
 * colour. */
void mosaic_big_text(Mosaic *mosaic, Rect place, int32_t scale, Colour colour, const char *text);

/* Paints all of `area` on the canvas, with big text centred in it. Where the terminal shows
 * pictures, the text is smooth lettering of the same height. */
void draw_big_text(Rect area, int32_t scale, Style style, const char *text);

enum { DISC_MAX_ROWS = 8, DISC_MAX_COLUMNS = 2 * DISC_MAX_ROWS + 1, DISC_FULL_SIZE = 100 };

typedef struct {
    int32_t scale;         /* a percentage of the largest disc that the area holds */
    int32_t width_percent; /* below 100 while the disc turns over */
    bool hollow;
} DiscShape;

typedef struct {
    const char *symbol; /* a block character */
    bool swapped;       /* the disc is the cell's background, and not its foreground */
} DiscCell;

/* A disc that is rasterized once to be drawn many times. Each cell has the block character that
 * best matches its part of the circle, so the disc is as round as the font allows. */
typedef struct {
    Size size;
    DiscCell cells[DISC_MAX_ROWS][DISC_MAX_COLUMNS];
} Disc;

/* Rasterizes a disc for an area of `size` cells. It uses whole cells if the font has no partial
 * blocks. */
void disc_rasterize(Disc *disc, Size size, DiscShape shape);

/* Paints the disc's whole area. When colour is off, the disc is drawn in the text colour. */
void disc_draw(const Disc *disc, int32_t x, int32_t y, Colour fg, Colour bg);

#endif
