/* The parts that screens are drawn from: text, boxes, cards, charts and stars. */
#ifndef TERM_WIDGETS_H
#define TERM_WIDGETS_H

#include "term/canvas.h"

/* Draws text centred in the columns of `area`, on row `y` of the window. */
void draw_centred(Rect area, int32_t y, Style style, const char *text);

/* Draws text at the right of `row`, keeping clear of the first `reserved` columns. */
void draw_right_aligned(Rect row, int32_t reserved, Style style, const char *text);

/* Draws at most `width` columns of formatted text, and returns how many columns it drew. */
int32_t draw_format(int32_t x, int32_t y, int32_t width, Style style, const char *format, ...)
    PRINTF_LIKE(5, 6);

/* Draws text wrapped at spaces and line ends. Returns the number of lines, including any that do
 * not fit. */
int32_t draw_paragraph(Rect area, Style style, const char *text, bool centred);
int32_t paragraph_height(const char *text, int32_t width);

static inline Style message_style(bool warning) {
    return warning ? BOLD_ON_PAGE(COLOUR_WARNING) : ON_PAGE(COLOUR_TEXT);
}

/* Draws a message, dropping its first sentences until it fits. If the last sentence alone is too
 * long, it extends above `area`. */
void draw_message(Rect area, Style style, const char *text);

/* Returns the fewest rows that a message takes, which are those of its last sentence. */
int32_t message_height(const char *text, int32_t width);

typedef enum { STRIP_AT_TOP, STRIP_AT_BOTTOM } StripPlace;

/* Paints a strip across `area` with centred text, in as many rows as the text needs. */
void draw_strip(Rect area, StripPlace place, Style style, const char *text);

/* Draws a heading on row `y` of the window, with a line from it to the right edge of `area`. */
void draw_heading(Rect area, int32_t y, const char *text);

/* Draws a game's title row: its name, its kind, and a dim text in the right corner. The kind and
 * the corner are left out if they do not fit. */
void draw_title(Rect row, const char *name, const char *kind, const char *corner);

/* Draws a row of tabs, and sets the place of each. In a narrow row the first ones make way for the
 * one that is open. */
void draw_tabs(Rect row, const char *const *labels, int32_t count, int32_t open, Rect *places);

/* Draws a text field with the cursor at its end. A suggested text is underlined. */
void draw_field(Rect row, const char *prompt, const char *text, bool suggested);

/* Says that the window must be `width` by `height`, in as few words as it takes to fit. */
void draw_too_small(Rect window, int32_t width, int32_t height);

void draw_box(Rect area, Style style);

/* Draws a panel with a border of one cell, and returns the area inside the border. */
Rect draw_card(Rect area, Colour bg);

/* Marks a card with a bar down its left side. */
void draw_side_bar(Rect card);

/* Draws the program's name, centred and as large as `area` allows. */
enum { BANNER_ROWS = 3 };
void draw_banner(Rect area);

void draw_progress_bar(Rect row, int32_t percent);

typedef enum { BAR_UP, BAR_DOWN } BarDirection;

/* Draws a bar that rises from the bottom of `column` or hangs from its top. Even 0% is visible. */
void draw_chart_bar(Rect column, BarDirection direction, int32_t percent, Colour fg, Colour bg);

typedef struct {
    int32_t value;
    Colour fg;
} ChartBar;

/* The values at the foot and the top of a chart, and the sign that follows them. */
typedef struct {
    int32_t low;
    int32_t high;
    const char *unit;
} ChartScale;

#define PERCENT_SCALE ((ChartScale){0, 100, "%"})

/* Draws a bar chart with its scale at the left. The first bars are left out if not all fit. */
enum { CHART_MIN_ROWS = 4 };
void draw_chart(Rect area, ChartScale scale, const ChartBar *bars, int32_t count);

/* A rating of `earned` stars out of `count`. */
typedef struct {
    int32_t earned;
    int32_t count;
} Stars;

/* Draws stars centred in `row`. They are spaced if there is room, because many fonts draw a star
 * wide. */
void draw_stars(Rect row, Stars stars, Style style, Colour unearned);

/* Returns the rows that large stars take, or 0 if they do not fit or cannot be drawn. */
int32_t large_stars_rows(Stars stars, Size room);

/* Paints all of `area`, with large stars centred in it. large_stars_rows() must not be 0 for the
 * area. */
void draw_large_stars(Rect area, Stars stars, Colour bg);

/* Adds a star that is `size` pixels across to the current picture, in layer 1. One that is not
 * earned is faint. */
void add_star(Rect cells, Point centre, float size, Colour colour, bool is_earned);

/* Returns a centred column of `area` that is at most `max_width` wide, and leaves a margin. */
Rect centre_column(Rect area, int32_t max_width);

/* Returns how many rows a growing list must scroll for row `last`, counted from 1, to be among the
 * `room` visible rows. It scrolls by half a page, so most additions redraw only one line. */
int32_t rows_to_scroll(int32_t last, int32_t room);

/* Returns the distance from one rectangle to another in the direction `dx`, `dy`, for moving a
 * selection with the arrow keys. A sideways offset counts for more than one straight ahead. Returns
 * INT32_MAX if `to` does not lie in that direction. */
int32_t rect_distance_towards(Rect from, Rect to, int32_t dx, int32_t dy);

#endif
