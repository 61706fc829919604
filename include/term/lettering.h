/* Text inside a picture. The font has the digits, the small letters, the signs of arithmetic, and
 * the capitals of the program's name. */
#ifndef TERM_LETTERING_H
#define TERM_LETTERING_H

#include "term/canvas.h"

typedef struct {
    Point centre;  /* in pixels, from the centre of the cells */
    float height;  /* of a digit */
    Colour colour; /* COLOUR_RAINBOW gives each letter its own */
    int32_t layer;
} Lettering;

bool lettering_can_draw(const char *text);

/* Returns the width of `text` in pixels, if a digit is `height` high. */
float lettering_width(const char *text, float height);

/* Returns the greatest height, up to `room.y`, at which `text` is no wider than `room.x`. */
float lettering_fit(const char *text, Point room);

/* Adds each letter to the current picture as a sprite, clipped to `cells`. */
void draw_lettering(Rect cells, Lettering lettering, const char *text);

#endif
