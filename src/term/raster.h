/* Turns sprites into antialiased pixels. It works a row at a time, so that a large picture needs
 * little memory. */
#ifndef TERM_RASTER_H
#define TERM_RASTER_H

#include "drawing.h"

/* Each channel runs from 0 to 1. The colours are premultiplied by `alpha`. */
typedef struct {
    float red;
    float green;
    float blue;
    float alpha;
} Pixel;

/* One row of pixels. `x` and `y` place its first pixel in the window. */
typedef struct {
    int32_t x;
    int32_t y;
    int32_t width;
    Pixel *pixels;
    float *distances; /* scratch space */
} Scanline;

/* Allocates the top row of a rectangle of cells. */
Scanline scanline_create(const Drawing *drawing, Rect cells);
void scanline_free(Scanline *line);

Pixel opaque_pixel(Rgb rgb);
void scanline_fill(Scanline *line, Pixel pixel);

/* Paints the part of a sprite that lies on the row, over what is there. */
void scanline_paint(Scanline *line, const Drawing *drawing, const Sprite *sprite);

#endif
