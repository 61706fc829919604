/* The pieces that every screen is built from. */
#ifndef TERM_WIDGETS_H
#define TERM_WIDGETS_H

#include "term/canvas.h"

/* Wraps at spaces and line ends; a line that starts with a space is a table row, and is kept as it
 * is if it fits. Draws from line `first` on, and returns the number of lines in all. */
int32_t draw_paragraph(Rect area, Style style, const char *text, int32_t first, bool centred);
int32_t paragraph_height(const char *text, int32_t width);

void draw_centred(Rect area, int32_t y, Style style, const char *text);
int32_t draw_format(int32_t x, int32_t y, int32_t width, Style style, const char *format, ...)
    PRINTF_LIKE(5, 6);
void draw_box(Rect area, Style style);

/* A heading with a rule after it. */
void draw_heading(Rect area, int32_t y, const char *text);

/* One entry of the key bar; a list ends with no label. */
typedef struct {
    const char *label; /* not yet translated */
    Action action;
    uint32_t code; /* for a key that is not an action. With neither, the direction keys */
} KeyHint;

/* Where they do not all fit, the first go. */
void draw_key_bar(Rect window, const KeyHint *hints);

/* A notice that fits any window. */
void draw_too_small(Rect window, int32_t width, int32_t height);

/* A disc or a ring as large as `area` allows, in block characters. */
void draw_disc(Rect area, Style style, bool ring);

#endif
