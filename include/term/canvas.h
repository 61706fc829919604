/* The full screen, and the only user of curses. A screen paints a whole frame each time, and curses
 * sends only what changed. Anything outside the window is clipped. */
#ifndef TERM_CANVAS_H
#define TERM_CANVAS_H

#include "term/input.h"
#include "term/rect.h"
#include "term/shape.h"
#include "term/theme.h"

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;
typedef enum { GRAPHICS_AUTO, GRAPHICS_NEVER, GRAPHICS_KITTY, GRAPHICS_SIXEL } GraphicsChoice;

typedef struct {
    Theme theme;
    ColorChoice color;
    GraphicsChoice graphics;
    bool ascii;
    bool mouse;
} CanvasOptions;

/* Starts curses. Returns false if the terminal cannot address its cursor, or the host has no
 * terminfo. */
bool canvas_open(const CanvasOptions *options);
void canvas_close(void);

/* Changes the options, with effect from the next frame. */
void canvas_configure(const CanvasOptions *options);

/* Returns the sequence that clears the terminal, or "". Line mode uses it, without opening the
 * canvas. */
const char *terminal_clear_sequence(void);

/* These functions say what the current frame can use. Subtle shades, as of a card against the page,
 * need 256 colours. */
bool canvas_has_colour(void);
bool canvas_has_256_colours(void);
bool canvas_has_utf8(void);
bool canvas_has_blocks(void);   /* partial blocks, such as the lower half */
bool canvas_has_pictures(void); /* real pixels, in kitty's protocol or sixel */

/* Returns whether an area that is painted in `bg` can be told from the page. */
bool canvas_shows_background(Colour bg);

/* Returns a symbol in the terminal's font. */
const char *glyph(Glyph which);

Theme canvas_theme(void);

/* Returns whether the page is known to be light. */
bool canvas_is_light(void);

/* Returns whether frames take so long to reach the terminal that animation should be skipped. */
bool canvas_link_is_slow(void);

/* Returns the whole window, after taking account of any resize. */
Rect canvas_window(void);

/* Starts a frame by clearing the window. */
void canvas_begin(void);

/* Clears the frame again, and continues it in greys, or without colour if the terminal has no
 * greys. */
void canvas_begin_monochrome(void);

/* Sends the frame to the terminal. The frame is held back if `more_to_come` is true or the link is
 * still busy with earlier frames, and a later frame may then replace it. */
void canvas_show(bool more_to_come);

/* Restricts drawing to `area`, until the next call or the next frame. */
void canvas_clip(Rect area);

/* Draws at most `width` columns of UTF-8, and returns how many columns it drew. */
int32_t canvas_text(int32_t x, int32_t y, int32_t width, Style style, const char *text);

/* These functions fill `area` with one character, or with a background colour. */
void canvas_fill(Rect area, Style style, const char *symbol);
void canvas_paint(Rect area, Colour bg);

/* Makes `area` a picture with a plain background. It needs canvas_has_pictures(). Text that is
 * drawn later covers the picture. `tile` is the size of the parts that change separately, such as a
 * board's squares, or {0}. */
void canvas_begin_picture(Rect area, Size tile, Colour bg);

/* Adds a sprite to the picture: shapes that come and go together, each painted over the last. They
 * are placed from the centre of `cells`, and are clipped to them. A sprite lies over those of lower
 * layers, and in no set order with those of its own. Equal sprites are sent only once, if the
 * protocol allows, so keep what changes often in a sprite of its own. */
void canvas_add_sprite(Rect cells, int32_t layer, const Shape *shapes, size_t count);

/* Returns how many columns are about as wide as `rows` rows are high. */
int32_t canvas_square_columns(int32_t rows);

/* Returns the size of some cells in pixels. It needs canvas_has_pictures(). */
Point canvas_pixel_size(Rect cells);

/* Returns the number of columns that `text` takes. */
int32_t canvas_text_width(const char *text);

/* Advances `*text` past one character and its combining marks, and returns the columns that they
 * take. */
int32_t canvas_advance(const char **text);

/* Makes a click in `area` count as the key `code`, until the next frame. */
void canvas_add_button(Rect area, uint32_t code);

/* Turns a click on a button into that button's key, and returns any other event unchanged. */
Event canvas_translate_click(Event event);

/* Asks the terminal to put `text` on its clipboard, with OSC 52. Returns false if the terminal
 * cannot be asked. There is no way to learn whether it obeyed. */
bool canvas_copy_to_clipboard(const char *text);

#endif
