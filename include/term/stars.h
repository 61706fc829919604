/* A row of stars, of which the first few have been earned. */
#ifndef TERM_STARS_H
#define TERM_STARS_H

#include "term/canvas.h"

typedef struct {
    int32_t earned;
    int32_t count;
} Stars;

/* In the middle of `row`, and spaced if there is room, as many fonts draw a star wide. Those not
 * earned are in `unearned`. */
void draw_stars(Rect row, Stars stars, Style style, Ink unearned);

/* The rows that large ones take, or 0 if they do not fit or this terminal cannot draw them. */
int32_t large_stars_rows(Stars stars, Size room);

/* In the middle of `area`, all of which it paints. */
void draw_large_stars(Rect area, Stars stars, Ink paper);

#endif
