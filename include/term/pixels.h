/* Graphics made of block characters: pixel pictures, large text, and round discs. */
#ifndef TERM_PIXELS_H
#define TERM_PIXELS_H

#include "term/canvas.h"

enum { PIXELS_PER_ROW = 2 };

/* A picture of square pixels, two to a character cell, one above the other. Its coordinates are in
 * pixels from the corner of the window. It needs half blocks, unless both pixels of every cell have
 * one colour, as they do at an even scale. */
typedef struct {
    Rect area; /* in cells */
    Colour background;
    Colour main_colour;  /* set it for a picture in one colour, which is then sent in fewer bytes */
    bool may_show_seams; /* allows upper half blocks against the page, which also saves bytes */
    int32_t stretch;     /* how many times wider than tall a sprite's dots are drawn; initially 1 */
    uint8_t *colours;    /* the Colour of each pixel */
} Pixels;

/* Converts an area from cells to pixels. */
static inline Rect pixels_of(Rect area) {
    return (Rect){area.x, area.y * PIXELS_PER_ROW, area.width, area.height * PIXELS_PER_ROW};
}

/* Allocates a picture that covers `area`, filled with `background`. */
Pixels pixels_begin(Rect area, Colour background);

/* Draws the picture on the canvas, and frees it. */
void pixels_show(Pixels *pixels);

/* Fills a rectangle, clipped to the picture. */
void pixels_fill(Pixels *pixels, Rect block, Colour colour);

/* Draws a line by dragging the rectangle `brush` by `dx` and `dy`. */
void pixels_line(Pixels *pixels, Rect brush, int32_t dx, int32_t dy, Colour colour);

/* A sprite is a string of rows of `#` and `.`, separated by spaces. Each `#` is drawn as a square
 * of `scale` pixels a side. */
Size sprite_size(const char *sprite);
void pixels_sprite(Pixels *pixels, int32_t x, int32_t y, int32_t scale, Colour colour,
                   const char *sprite);

/* Big text is drawn with sprites that are five dots high. The font has only the digits, some signs
 * and a few capitals, and it is an error to ask for any other character. */
enum { BIG_TEXT_HEIGHT = 5 };
const char *big_text_sprite(char letter);

/* Returns the size of big text in cells. */
Size big_text_size(const char *text, int32_t scale);

/* Returns the largest scale at which `text` fits in `room` and the terminal can draw it, or 0. */
int32_t big_text_scale(const char *text, Size room);

/* Draws big text centred in `place`, which is in pixels. COLOUR_RAINBOW gives each letter its own
 * colour. */
void pixels_big_text(Pixels *pixels, Rect place, int32_t scale, Colour colour, const char *text);

/* Paints all of `area` on the canvas, with big text centred in it. */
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
