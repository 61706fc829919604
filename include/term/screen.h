/* The full screen. Views paint a whole frame each time, and curses sends only what changed.
 * Anything outside the window is clipped. */
#ifndef TERM_SCREEN_H
#define TERM_SCREEN_H

#include "term/input.h"
#include "term/theme.h"

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

typedef struct {
    Theme theme;
    ColorChoice color;
    bool ascii;
    bool mouse;
} ScreenOptions;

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
bool screen_open(const ScreenOptions *options);
void screen_close(void);

/* For line mode: what clears this terminal, or "". */
const char *terminal_clear_code(void);

/* For the black and white versions. */
void screen_monochrome(bool on);
bool screen_has_colour(void);
bool screen_has_utf8(void);

/* Whether the font can be trusted with quarter blocks. */
bool screen_has_blocks(void);
const char *glyph(Glyph which);

/* Starts a frame, and returns the window. */
Rect screen_begin(void);
void screen_show(void);

/* Draws at most `width` columns of UTF-8, and returns how many it drew. */
int32_t screen_text(int32_t x, int32_t y, int32_t width, Style style, const char *text);
void screen_fill(Rect area, Style style, const char *symbol);
int32_t screen_measure(const char *text);

/* Until the next frame, a click in `area` is the key `code`. */
void screen_button(Rect area, uint32_t code);

/* input_wait(), with clicks on buttons turned into keys. */
Event screen_wait(Millis deadline, int fd);

/* Asks the player's own terminal to put `text` on its clipboard (OSC 52). */
void screen_copy(const char *text);

#endif
