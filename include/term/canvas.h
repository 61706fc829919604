/* The full screen. Screens paint a whole frame each time, and curses sends only what changed.
 * Anything outside the window is clipped. */
#ifndef TERM_CANVAS_H
#define TERM_CANVAS_H

#include "term/glyphs.h"
#include "term/input.h"
#include "term/rect.h"
#include "term/theme.h"

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

typedef struct {
    Theme theme;
    ColorChoice color;
    bool ascii;
    bool mouse;
} CanvasOptions;

/* False when the terminal cannot address its cursor, or no description of any is installed. */
bool canvas_open(const CanvasOptions *options);
void canvas_close(void);

/* From the next frame on. */
void canvas_configure(const CanvasOptions *options);

/* For line mode: what clears this terminal, or "". */
const char *terminal_clear_code(void);

bool canvas_has_colour(void);

/* Whether it has enough colours for near shades, as of a card against the page. */
bool canvas_has_shades(void);
bool canvas_has_utf8(void);

/* Whether the font has parts of a block. */
bool canvas_has_blocks(void);
const char *glyph(Glyph which);

Theme canvas_theme(void);

/* As far as is known. */
bool canvas_is_light(void);

/* Whether frames take so long to arrive that a run of them would only be in the way. */
bool canvas_link_is_slow(void);

/* The window, at the size that it has now. */
Rect canvas_window(void);

/* A frame is all that is drawn between these two. It is held back while `more_to_come`, or while
 * the link is still busy with earlier ones, and a later frame then takes its place. */
void canvas_begin(void);
void canvas_show(bool more_to_come);

/* Starts this frame afresh, in greys if the terminal has them, and else with no colour. */
void canvas_go_monochrome(void);

/* Until the next call or frame, nothing is drawn outside `area`. */
void canvas_clip(Rect area);

/* Draws at most `width` columns of UTF-8, and returns how many it drew. */
int32_t canvas_text(int32_t x, int32_t y, int32_t width, Style style, const char *text);
void canvas_fill(Rect area, Style style, const char *symbol);
void canvas_paint(Rect area, Ink paper);
int32_t canvas_measure(const char *text);

/* Moves past one character and the marks on it, and returns the columns that they take. */
int32_t canvas_advance(const char **text);

/* Until the next frame, a click in `area` is the key `code`. */
void canvas_button(Rect area, uint32_t code);

/* Turns a click on a button into its key, and leaves any other event as it is. */
Event canvas_press_button(Event event);

/* Asks the player's own terminal to put `text` on its clipboard (OSC 52). Returns whether it
 * could be asked; whether it does so is never known. */
bool canvas_copy(const char *text);

#endif
