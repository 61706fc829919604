/* The full screen. Views paint a whole frame each time, and curses sends only what changed.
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

/* False when the terminal cannot address its cursor, or no description of any is installed. */
bool canvas_open(const CanvasOptions *options);
void canvas_close(void);

/* For line mode: what clears this terminal, or "". */
const char *terminal_clear_code(void);

/* For the black and white versions. */
void canvas_monochrome(bool on);
bool canvas_has_colour(void);
bool canvas_has_utf8(void);

/* Whether the font can be trusted with quarter blocks. */
bool canvas_has_blocks(void);
const char *glyph(Glyph which);

/* Starts a frame, and returns the window. */
Rect canvas_begin(void);
void canvas_show(void);

/* Draws at most `width` columns of UTF-8, and returns how many it drew. */
int32_t canvas_text(int32_t x, int32_t y, int32_t width, Style style, const char *text);
void canvas_fill(Rect area, Style style, const char *symbol);
int32_t canvas_measure(const char *text);

/* Until the next frame, a click in `area` is the key `code`. */
void canvas_button(Rect area, uint32_t code);

/* input_wait(), with clicks on buttons turned into keys. */
Event canvas_wait(Millis deadline, int fd);

/* Asks the player's own terminal to put `text` on its clipboard (OSC 52). */
void canvas_copy(const char *text);

#endif
