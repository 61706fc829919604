/* The full screen. Screens paint a whole frame each time, and curses sends only what changed.
 * Anything outside the window is clipped. */
#ifndef TERM_CANVAS_H
#define TERM_CANVAS_H

#include "term/input.h"
#include "term/theme.h"

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

typedef struct {
    Theme theme;
    ColorChoice color;
    bool ascii;
    bool mouse;
} CanvasOptions;

typedef struct {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
} Rect;

static inline bool rect_holds(Rect rect, int32_t x, int32_t y) {
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

/* What is left of `rect` under its first `rows`. */
static inline Rect rect_below(Rect rect, int32_t rows) {
    return (Rect){rect.x, rect.y + rows, rect.width, max32(rect.height - rows, 0)};
}

/* Of two, the upper. */
static inline int32_t rect_middle_row(Rect rect) {
    return rect.y + (rect.height - 1) / 2;
}

/* False when the terminal cannot address its cursor, or no description of any is installed. */
bool canvas_open(const CanvasOptions *options);
void canvas_close(void);

/* For line mode: what clears this terminal, or "". */
const char *terminal_clear_code(void);

bool canvas_has_colour(void);
bool canvas_has_utf8(void);

/* Whether the font can be trusted with quarter blocks. */
bool canvas_has_blocks(void);
const char *glyph(Glyph which);

/* The window, at the size that it has now. */
Rect canvas_window(void);

/* A frame is all that is drawn between these two. It is held back while `more_to_come`, or while
 * the link is still busy with earlier ones, and a later frame then takes its place. */
void canvas_begin(void);
void canvas_show(bool more_to_come);

/* Starts this frame afresh, in black and white. */
void canvas_go_monochrome(void);

/* Draws at most `width` columns of UTF-8, and returns how many it drew. */
int32_t canvas_text(int32_t x, int32_t y, int32_t width, Style style, const char *text);
void canvas_fill(Rect area, Style style, const char *symbol);
int32_t canvas_measure(const char *text);

/* Until the next frame, a click in `area` is the key `code`. */
void canvas_button(Rect area, uint32_t code);

/* Turns a click on a button into its key, and leaves any other event as it is. */
Event canvas_press_button(Event event);

/* Asks the player's own terminal to put `text` on its clipboard (OSC 52). */
void canvas_copy(const char *text);

#endif
