/* Round discs from block characters. Each cell gets the block that best fits its part of a circle,
 * so a disc of any size is as round as the font allows. */
#ifndef TERM_DISC_H
#define TERM_DISC_H

#include "term/canvas.h"

enum { DISC_MOST_ROWS = 8, DISC_MOST_COLUMNS = 2 * DISC_MOST_ROWS + 1, DISC_WHOLE = 100 };

typedef struct {
    int32_t scale; /* in percent of the largest that the area holds */
    int32_t face;  /* in percent of its width: less while it turns over */
    bool hollow;
} DiscShape;

/* A block, drawn with the disc as its ink, or else as its paper. */
typedef struct {
    const char *symbol;
    bool swapped;
} DiscCell;

/* A shape, fitted once to be drawn many times. */
typedef struct {
    Size size;
    DiscCell cells[DISC_MOST_ROWS][DISC_MOST_COLUMNS];
} Disc;

/* Where the font has no parts of a block, it is made of whole cells. */
void disc_fit(Disc *disc, Size size, DiscShape shape);

/* Paints the whole of the area that it was fitted to. With no colour, it is in the usual ink. */
void disc_draw(const Disc *disc, int32_t x, int32_t y, Ink ink, Ink paper);

#endif
