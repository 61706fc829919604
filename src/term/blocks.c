/* Draws mosaics, big text and discs with block characters. */
#include "term/blocks.h"

#include "term/lettering.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static_assert(COLOUR_COUNT <= UINT8_MAX, "a colour fits in a byte");

Mosaic mosaic_begin(Rect area, Colour background) {
    background = canvas_shows_background(background) ? background : COLOUR_PAGE;
    const size_t count = (size_t)max32(area.width * area.height * DOTS_PER_ROW, 1);
    const Mosaic mosaic = {.area = area,
                           .background = background,
                           .main_colour = COLOUR_TEXT,
                           .stretch = 1,
                           .colours = allocate(count, 1)};
    memset(mosaic.colours, (int)background, count);
    return mosaic;
}

static uint8_t *dot_at(const Mosaic *mosaic, int32_t x, int32_t y) {
    const Rect whole = dots_of(mosaic->area);
    return &mosaic->colours[(y - whole.y) * whole.width + x - whole.x];
}

void mosaic_fill(Mosaic *mosaic, Rect block, Colour colour) {
    const Rect whole = dots_of(mosaic->area);
    for (int32_t y = block.y; y < rect_bottom(block); y++) {
        for (int32_t x = block.x; x < rect_right(block); x++) {
            if (rect_contains(whole, x, y)) {
                *dot_at(mosaic, x, y) = (uint8_t)colour;
            }
        }
    }
}

Size bitmap_size(const char *bitmap) {
    const int32_t width = (int32_t)strcspn(bitmap, " ");
    return (Size){width, ((int32_t)strlen(bitmap) + 1) / (width + 1)};
}

void mosaic_bitmap(Mosaic *mosaic, int32_t x, int32_t y, int32_t scale, Colour colour,
                   const char *bitmap) {
    const Size size = bitmap_size(bitmap);
    const int32_t wide = scale * mosaic->stretch;
    for (int32_t row = 0; row < size.height; row++) {
        for (int32_t column = 0; column < size.width; column++) {
            if (bitmap[row * (size.width + 1) + column] == '#') {
                mosaic_fill(mosaic, (Rect){x + column * wide, y + row * scale, wide, scale},
                            colour);
            }
        }
    }
}

/* Many fonts leave a seam at the top of a block, so the upper dot is always the cell's background.
 * The terminal's default colours can change places only in reverse video. */
static Style style_for(const Mosaic *mosaic, Colour upper, Colour lower) {
    if (upper == lower && upper != COLOUR_PAGE && !canvas_shows_background(upper)) {
        return (Style){upper, COLOUR_PAGE, ATTR_REVERSE};
    }
    if (upper == lower && upper == mosaic->main_colour) {
        return mosaic->background == COLOUR_PAGE ? (Style){upper, COLOUR_PAGE, ATTR_REVERSE}
                                                 : (Style){mosaic->background, upper, 0};
    }
    if (upper == lower) {
        return (Style){mosaic->main_colour, upper, 0};
    }
    return lower == COLOUR_PAGE ? (Style){upper, lower, ATTR_REVERSE} : (Style){lower, upper, 0};
}

/* When colour is off, every dot that differs from the background is lit. */
static void show_cell(const Mosaic *mosaic, int32_t x, int32_t y) {
    const Colour upper = (Colour)*dot_at(mosaic, x, y * DOTS_PER_ROW);
    const Colour lower = (Colour)*dot_at(mosaic, x, y * DOTS_PER_ROW + 1);
    Style style = style_for(mosaic, upper, lower);
    bool is_split = upper != lower;
    if (mosaic->may_show_seams && is_split && lower == COLOUR_PAGE && canvas_has_colour()) {
        canvas_text(x, y, 1, ON_PAGE(upper), "▀");
        return;
    }
    if (!canvas_has_colour()) {
        const bool upper_is_lit = upper != mosaic->background;
        style = (Style){COLOUR_TEXT, COLOUR_PAGE, upper_is_lit ? ATTR_REVERSE : 0};
        is_split = upper_is_lit != (lower != mosaic->background);
    }
    canvas_text(x, y, 1, style, is_split ? glyph(GLYPH_LOWER_HALF) : " ");
}

void mosaic_show(Mosaic *mosaic) {
    for (int32_t y = mosaic->area.y; y < rect_bottom(mosaic->area); y++) {
        for (int32_t x = mosaic->area.x; x < rect_right(mosaic->area); x++) {
            show_cell(mosaic, x, y);
        }
    }
    free(mosaic->colours);
    mosaic->colours = NULL;
}

/* The gap between big letters, in dots. */
enum { LETTER_GAP = 1 };

static const char *const letter_bitmaps[SCHAR_MAX + 1] = {
    ['0'] = "### #.# #.# #.# ###",
    ['1'] = ".#. ##. .#. .#. ###",
    ['2'] = "### ..# ### #.. ###",
    ['3'] = "### ..# .## ..# ###",
    ['4'] = "#.# #.# ### ..# ..#",
    ['5'] = "### #.. ### ..# ###",
    ['6'] = "### #.. ### #.# ###",
    ['7'] = "### ..# ..# ..# ..#",
    ['8'] = "### #.# ### #.# ###",
    ['9'] = "### #.# ### ..# ###",
    ['+'] = "... .#. ### .#. ...",
    ['-'] = "... ... ### ... ...",
    ['='] = "... ### ... ### ...",
    ['?'] = "### ..# .## ... .#.",
    [':'] = ". # . # .",
    [' '] = ". . . . .",
    ['A'] = ".##. #..# #### #..# #..#",
    ['B'] = "###. #..# ###. #..# ###.",
    ['C'] = ".### #... #... #... .###",
    ['E'] = "#### #... ###. #... ####",
    ['G'] = ".### #... #.## #..# .###",
    ['I'] = "### .#. .#. .#. ###",
    ['L'] = "#... #... #... #... ####",
    ['M'] = "#...# ##.## #.#.# #...# #...#",
    ['O'] = ".##. #..# #..# #..# .##.",
    ['R'] = "###. #..# ###. #.#. #..#",
    ['S'] = ".### #... .##. ...# ###.",
    ['T'] = "##### ..#.. ..#.. ..#.. ..#..",
    ['U'] = "#..# #..# #..# #..# .##.",
};

const char *big_text_bitmap(char letter) {
    assert(letter > 0 && letter_bitmaps[(uint8_t)letter] != NULL);
    return letter_bitmaps[(uint8_t)letter];
}

static int32_t letter_pitch(char letter, int32_t scale) {
    return (bitmap_size(big_text_bitmap(letter)).width + LETTER_GAP) * scale;
}

Size big_text_size(const char *text, int32_t scale) {
    int32_t width = -LETTER_GAP * scale;
    for (; *text != '\0'; text++) {
        width += letter_pitch(*text, scale);
    }
    return (Size){max32(width, 0), (BIG_TEXT_HEIGHT * scale + 1) / DOTS_PER_ROW};
}

int32_t big_text_scale(const char *text, Size room) {
    int32_t scale = room.height * DOTS_PER_ROW / BIG_TEXT_HEIGHT;
    while (scale > 0 &&
           (big_text_size(text, scale).width > room.width ||
            (scale % DOTS_PER_ROW != 0 && !canvas_has_blocks() && !canvas_has_pictures()))) {
        scale--;
    }
    return scale;
}

void mosaic_big_text(Mosaic *mosaic, Rect place, int32_t scale, Colour colour, const char *text) {
    assert(scale > 0);
    place.x += (place.width - big_text_size(text, scale).width * mosaic->stretch) / 2;
    place.y += (place.height - BIG_TEXT_HEIGHT * scale + 1) / 2;
    if (!canvas_has_blocks()) {
        place.y -= place.y % DOTS_PER_ROW;
    }
    for (int32_t i = 0; text[i] != '\0'; i++) {
        mosaic_bitmap(mosaic, place.x, place.y, scale,
                      colour == COLOUR_RAINBOW ? rainbow_colour(i) : colour,
                      big_text_bitmap(text[i]));
        place.x += letter_pitch(text[i], scale) * mosaic->stretch;
    }
}

static void draw_smooth_text(Rect area, int32_t scale, Style style, const char *text) {
    const float row = canvas_pixel_size(rect_row(area, 0)).y;
    const Point room = {canvas_pixel_size(area).x - 2,
                        0.86F * row * (float)(BIG_TEXT_HEIGHT * scale) / DOTS_PER_ROW};
    canvas_begin_picture(area, (Size){0}, style.bg);
    draw_lettering(area, (Lettering){.height = lettering_fit(text, room), .colour = style.fg},
                   text);
}

void draw_big_text(Rect area, int32_t scale, Style style, const char *text) {
    if (canvas_has_pictures() && lettering_can_draw(text)) {
        draw_smooth_text(area, scale, style, text);
        return;
    }
    Mosaic mosaic = mosaic_begin(area, style.bg);
    mosaic.main_colour = style.fg;
    mosaic_big_text(&mosaic, dots_of(area), scale, style.fg, text);
    mosaic_show(&mosaic);
}

/* A cell is sampled on a square grid. A Coverage has a bit for each point, from the top left. */
enum { SAMPLES = 8 };
typedef uint64_t Coverage;

#define FULL UINT64_MAX
#define LOWER(eighths) (FULL << (SAMPLES - (eighths)) * SAMPLES)
#define LEFT(eighths) (UINT64_C(0x0101010101010101) * ((1U << (eighths)) - 1))

typedef struct {
    const char *symbol;
    Coverage coverage;
} Block;

/* clang-format off */
static const Block blocks[] = {
    {" ", 0},
    {"▁", LOWER(1)}, {"▂", LOWER(2)}, {"▃", LOWER(3)}, {"▄", LOWER(4)},
    {"▅", LOWER(5)}, {"▆", LOWER(6)}, {"▇", LOWER(7)},
    {"▖", LOWER(4) & LEFT(4)},  {"▗", LOWER(4) & ~LEFT(4)},
    {"▘", ~LOWER(4) & LEFT(4)}, {"▝", ~LOWER(4) & ~LEFT(4)},
    {"▙", LOWER(4) | LEFT(4)},  {"▟", LOWER(4) | ~LEFT(4)},
    {"▌", LEFT(4)},             {"▐", ~LEFT(4)},
};
/* clang-format on */

/* A character is about this much taller than it is wide. */
static const double cell_aspect = 2.1;

/* A disc's radius in rows, indexed by the area's height. The values were chosen by eye, and
 * slightly smaller ones look square. */
static const double radii[DISC_MAX_ROWS + 1] = {0, 0.45, 0.8, 1.4, 1.87, 2.33, 2.8, 3.28, 3.75};

/* Shrinks a disc in a narrow area, so that neighbours do not touch. */
static const double narrow_area_scale = 0.875;

/* The hole in a hollow disc, as a share of its radius. */
static const double hole_radius = 0.68;

/* `dx` and `dy` are measured from the centre, in rows. */
static bool is_inside(double dx, double dy, double radius, DiscShape shape) {
    dx = dx * DISC_FULL_SIZE / shape.width_percent;
    const double squared = (dx * dx + dy * dy) / (radius * radius);
    return squared <= 1 && (!shape.hollow || squared > hole_radius * hole_radius);
}

static Coverage coverage_of(Size size, DiscShape shape, int32_t column, int32_t row) {
    double radius = radii[size.height] * shape.scale / DISC_FULL_SIZE;
    if (size.height > 2 && size.width <= 2 * size.height) {
        radius *= narrow_area_scale;
    }
    Coverage covered = 0;
    for (int32_t y = 0; y < SAMPLES; y++) {
        for (int32_t x = 0; x < SAMPLES; x++) {
            const double dx = (column + (x + 0.5) / SAMPLES - size.width / 2.0) / cell_aspect;
            const double dy = row + (y + 0.5) / SAMPLES - size.height / 2.0;
            if (is_inside(dx, dy, radius, shape)) {
                covered |= UINT64_C(1) << (y * SAMPLES + x);
            }
        }
    }
    return covered;
}

static int32_t count_points(Coverage coverage) {
    return __builtin_popcountll(coverage);
}

/* Returns the block that differs from `wanted` at the fewest points. A block may have its colours
 * swapped unless it reaches the top of its cell, where many fonts leave a seam that would stick out
 * of the disc. */
static DiscCell best_block(Coverage wanted) {
    DiscCell best = {" ", false};
    int32_t min_error = INT32_MAX;
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        const int32_t error = count_points(blocks[i].coverage ^ wanted);
        const int32_t error_swapped = count_points(~blocks[i].coverage ^ wanted);
        if (error < min_error) {
            min_error = error;
            best = (DiscCell){blocks[i].symbol, false};
        }
        if (error_swapped < min_error && (blocks[i].coverage & ~LOWER(SAMPLES - 1)) == 0) {
            min_error = error_swapped;
            best = (DiscCell){blocks[i].symbol, true};
        }
    }
    return best;
}

static DiscCell whole_cell(Coverage wanted) {
    enum { MIN_POINTS = SAMPLES * SAMPLES * 2 / 5 };
    return (DiscCell){" ", count_points(wanted) >= MIN_POINTS};
}

void disc_rasterize(Disc *disc, Size size, DiscShape shape) {
    assert(size.height >= 1 && size.height <= DISC_MAX_ROWS && size.width <= DISC_MAX_COLUMNS);
    assert(shape.scale > 0 && shape.width_percent > 0);
    disc->size = size;
    for (int32_t row = 0; row < size.height; row++) {
        for (int32_t column = 0; column < size.width; column++) {
            const Coverage wanted = coverage_of(size, shape, column, row);
            disc->cells[row][column] =
                canvas_has_blocks() ? best_block(wanted) : whole_cell(wanted);
        }
    }
}

void disc_draw(const Disc *disc, int32_t x, int32_t y, Colour fg, Colour bg) {
    Style plain = {fg, bg, 0};
    Style swapped = {bg, fg, 0};
    if (!canvas_has_colour()) {
        plain = ON_PAGE(COLOUR_TEXT);
        swapped = (Style){COLOUR_TEXT, COLOUR_PAGE, ATTR_REVERSE};
    }
    for (int32_t row = 0; row < disc->size.height; row++) {
        for (int32_t column = 0; column < disc->size.width; column++) {
            const DiscCell cell = disc->cells[row][column];
            canvas_text(x + column, y + row, 1, cell.swapped ? swapped : plain, cell.symbol);
        }
    }
}
