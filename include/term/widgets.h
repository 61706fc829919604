/* The pieces that every screen is built from. */
#ifndef TERM_WIDGETS_H
#define TERM_WIDGETS_H

#include "term/canvas.h"

/* Wraps at spaces and line ends. Returns the number of lines, drawn or not. */
int32_t draw_paragraph(Rect area, Style style, const char *text, bool centred);
int32_t paragraph_height(const char *text, int32_t width);

void draw_centred(Rect area, int32_t y, Style style, const char *text);

/* Against the right of `row`, but starting no nearer its left than `taken` columns. */
void draw_at_right(Rect row, int32_t taken, Style style, const char *text);
int32_t draw_format(int32_t x, int32_t y, int32_t width, Style style, const char *format, ...)
    PRINTF_LIKE(5, 6);
void draw_box(Rect area, Style style);

/* A heading with a rule after it. */
void draw_heading(Rect area, int32_t y, const char *text);

typedef enum { STRIP_AT_HEAD, STRIP_AT_FOOT } StripPlace;

/* Centred text across the whole of `area`, over whatever is there, in as many rows as it needs. */
void draw_strip(Rect area, StripPlace place, Style style, const char *text);

/* A line being typed, with the cursor after it. A suggestion is underlined. */
void draw_field(Rect row, const char *prompt, const char *text, bool suggested);

/* The middle of `area`, at most `widest` wide and with a margin. */
Rect centre_column(Rect area, int32_t widest);

/* A notice that fits any window. */
void draw_too_small(Rect window, int32_t width, int32_t height);

/* A raised surface, whose first and last rows and columns are its edge. Returns what is within. */
Rect draw_card(Rect area, Ink paper);

/* The top row of a game: its name, what kind it is, and a dim corner. What does not fit is left
 * out. */
void draw_title(Rect row, const char *name, const char *kind, const char *corner);

/* A thin bar, lit as far as `percent`. */
void draw_meter(Rect row, int32_t percent);

/* How many of its first rows a growing list leaves out, to show the `last`. It drops half of itself
 * at a time, so that most additions send one line. */
int32_t rows_dropped(int32_t last, int32_t room);

/* Sentences. If they need more rows than `area` has, the first ones go, and the last one grows
 * upwards over whatever is there. */
void draw_message(Rect area, Style style, const char *text);

#endif
