/* Pictures of square pixels, two to a character, one above the other. They need half blocks, unless
 * every pair is of one colour, as at an even scale. */
#ifndef TERM_PIXELS_H
#define TERM_PIXELS_H

#include "term/canvas.h"

enum { PIXELS_A_ROW = 2 };

/* Places in it are in pixels, from the corner of the window. */
typedef struct {
    Rect area; /* in characters */
    Ink background;
    Ink usual_ink;       /* of a picture that has only one, which is then sent in fewer bytes */
    bool may_show_seams; /* against the page, which saves bytes too */
    int32_t stretch;     /* how many times wider than tall the dots of a sprite are; at first, 1 */
    uint8_t *inks;
} Pixels;

/* The pixels of an area of characters. */
static inline Rect pixels_of(Rect area) {
    return (Rect){area.x, area.y * PIXELS_A_ROW, area.width, area.height * PIXELS_A_ROW};
}

Pixels pixels_begin(Rect area, Ink background);

/* Draws the picture, and frees it. */
void pixels_show(Pixels *pixels);

/* What falls outside the picture is left out. */
void pixels_fill(Pixels *pixels, Rect block, Ink ink);
void pixels_line(Pixels *pixels, Rect from, int32_t across, int32_t down, Ink ink);

/* A sprite is rows of `#` and `.`, with a space after each but the last. */
Size sprite_size(const char *sprite);
void pixels_sprite(Pixels *pixels, int32_t x, int32_t y, int32_t scale, Ink ink,
                   const char *sprite);

#endif
