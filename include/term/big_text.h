/* Figures and a few capitals in fat pixels, five high. A scale is the side of each. */
#ifndef TERM_BIG_TEXT_H
#define TERM_BIG_TEXT_H

#include "term/pixels.h"

enum { BIG_TEXT_PIXELS = 5 };

const char *big_text_sprite(char letter);

/* In characters. */
Size big_text_size(const char *text, int32_t scale);

/* The largest at which `text` fits and this terminal can draw it, or 0. */
int32_t big_text_scale(const char *text, Size room);

/* In the middle of `place`, which is in pixels. */
void pixels_big_text(Pixels *pixels, Rect place, int32_t scale, Ink ink, const char *text);

/* In the middle of `area`, all of which it paints. With INK_RAINBOW, each letter has a colour. */
void draw_big_text(Rect area, int32_t scale, Style style, const char *text);

#endif
