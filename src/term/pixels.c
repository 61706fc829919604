/* Draws pixel pictures, big text and discs with block characters. */
#include "term/pixels.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static_assert(COLOUR_COUNT <= UINT8_MAX, "a colour fits in a byte");

Pixels pixels_begin(Rect area, Colour background) {
    const size_t count = (size_t)max32(area.width * area.height * PIXELS_PER_ROW, 1);
    const Pixels pixels = {.area = area,
                           .background = background,
                           .main_colour = COLOUR_TEXT,
                           .stretch = 1,
                           .colours = allocate(count, 1)};
    memset(pixels.colours, (int)background, count);
    return pixels;
}

static uint8_t *pixel_at(const Pixels *pixels, int32_t x, int32_t y) {
    const Rect whole = pixels_of(pixels->area);
    return &pixels->colours[(y - whole.y) * whole.width + x - whole.x];
}

void pixels_fill(Pixels *pixels, Rect block, Colour colour) {
    const Rect whole = pixels_of(pixels->area);
    for (int32_t y = block.y; y < rect_bottom(block); y++) {
        for (int32_t x = block.x; x < rect_right(block); x++) {
            if (rect_contains(whole, x, y)) {
                *pixel_at(pixels, x, y) = (uint8_t)colour;
            }
        }
    }
}

/* Returns `distance` * `part` / `whole`, rounded to the nearest integer. */
static int32_t interpolate(int32_t distance, int32_t part, int32_t whole) {
    const int32_t length = (2 * abs(distance) * part + whole) / (2 * whole);
    return distance < 0 ? -length : length;
}

void pixels_line(Pixels *pixels, Rect brush, int32_t dx, int32_t dy, Colour colour) {
    const int32_t steps = max32(max32(abs(dx), abs(dy)), 1);
    for (int32_t step = 0; step <= steps; step++) {
        Rect stamp = brush;
        stamp.x += interpolate(dx, step, steps);
        stamp.y += interpolate(dy, step, steps);
        pixels_fill(pixels, stamp, colour);
    }
}

Size sprite_size(const char *sprite) {
    const int32_t width = (int32_t)strcspn(sprite, " ");
    return (Size){width, ((int32_t)strlen(sprite) + 1) / (width + 1)};
}

void pixels_sprite(Pixels *pixels, int32_t x, int32_t y, int32_t scale, Colour colour,
                   const char *sprite) {
    const Size size = sprite_size(sprite);
    const int32_t wide = scale * pixels->stretch;
    for (int32_t row = 0; row < size.height; row++) {
        for (int32_t column = 0; column < size.width; column++) {
            if (sprite[row * (size.width + 1) + column] == '#') {
                pixels_fill(pixels, (Rect){x + column * wide, y + row * scale, wide, scale},
                            colour);
            }
        }
    }
}

/* Many fonts leave a seam at the top of a block, so the upper pixel is always the cell's
 * background. The page may be the terminal's default background, which can be a foreground only in
 * reverse video. */
static Style style_for(const Pixels *pixels, Colour upper, Colour lower) {
    if (upper == lower && upper == pixels->main_colour) {
        return pixels->background == COLOUR_PAGE ? (Style){upper, COLOUR_PAGE, ATTR_REVERSE}
                                                 : (Style){pixels->background, upper, 0};
    }
    if (upper == lower) {
        return (Style){pixels->main_colour, upper, 0};
    }
    return lower == COLOUR_PAGE ? (Style){upper, lower, ATTR_REVERSE} : (Style){lower, upper, 0};
}

/* When colour is off, every pixel that differs from the background is lit. */
static void show_cell(const Pixels *pixels, int32_t x, int32_t y) {
    const Colour upper = (Colour)*pixel_at(pixels, x, y * PIXELS_PER_ROW);
    const Colour lower = (Colour)*pixel_at(pixels, x, y * PIXELS_PER_ROW + 1);
    Style style = style_for(pixels, upper, lower);
    bool is_split = upper != lower;
    if (pixels->may_show_seams && is_split && lower == COLOUR_PAGE && canvas_has_colour()) {
        canvas_text(x, y, 1, ON_PAGE(upper), "▀");
        return;
    }
    if (!canvas_has_colour()) {
        const bool upper_is_lit = upper != pixels->background;
        style = (Style){COLOUR_TEXT, COLOUR_PAGE, upper_is_lit ? ATTR_REVERSE : 0};
        is_split = upper_is_lit != (lower != pixels->background);
    }
    canvas_text(x, y, 1, style, is_split ? glyph(GLYPH_LOWER_HALF) : " ");
}

void pixels_show(Pixels *pixels) {
    for (int32_t y = pixels->area.y; y < rect_bottom(pixels->area); y++) {
        for (int32_t x = pixels->area.x; x < rect_right(pixels->area); x++) {
            show_cell(pixels, x, y);
        }
    }
    free(pixels->colours);
    pixels->colours = NULL;
}

/* The gap between big letters, in dots. */
enum { LETTER_GAP = 1 };

static const char *const letter_sprites[SCHAR_MAX + 1] = {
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

const char *big_text_sprite(char letter) {
    assert(letter > 0 && letter_sprites[(uint8_t)letter] != NULL);
    return letter_sprites[(uint8_t)letter];
}

static int32_t letter_pitch(char letter, int32_t scale) {
    return (sprite_size(big_text_sprite(letter)).width + LETTER_GAP) * scale;
}

Size big_text_size(const char *text, int32_t scale) {
    int32_t width = -LETTER_GAP * scale;
    for (; *text != '\0'; text++) {
        width += letter_pitch(*text, scale);
    }
    return (Size){max32(width, 0), (BIG_TEXT_HEIGHT * scale + 1) / PIXELS_PER_ROW};
}

int32_t big_text_scale(const char *text, Size room) {
    int32_t scale = room.height * PIXELS_PER_ROW / BIG_TEXT_HEIGHT;
    while (scale > 0 && (big_text_size(text, scale).width > room.width ||
                         (scale % PIXELS_PER_ROW != 0 && !canvas_has_blocks()))) {
        scale--;
    }
    return scale;
}

void pixels_big_text(Pixels *pixels, Rect place, int32_t scale, Colour colour, const char *text) {
    assert(scale > 0);
    place.x += (place.width - big_text_size(text, scale).width * pixels->stretch) / 2;
    place.y += (place.height - BIG_TEXT_HEIGHT * scale + 1) / 2;
    if (!canvas_has_blocks()) {
        place.y -= place.y % PIXELS_PER_ROW;
    }
    for (int32_t i = 0; text[i] != '\0'; i++) {
        pixels_sprite(pixels, place.x, place.y, scale,
                      colour == COLOUR_RAINBOW ? rainbow_colour(i) : colour,
                      big_text_sprite(text[i]));
        place.x += letter_pitch(text[i], scale) * pixels->stretch;
    }
}

void draw_big_text(Rect area, int32_t scale, Style style, const char *text) {
    Pixels pixels = pixels_begin(area, style.bg);
    pixels.main_colour = style.fg;
    pixels_big_text(&pixels, pixels_of(area), scale, style.fg, text);
    pixels_show(&pixels);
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
static const double radii[DISC_MAX_ROWS + 1] = {0, 0.45, 0.91, 1.4, 1.87, 2.33, 2.8, 3.28, 3.75};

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
    if (size.width <= 2 * size.height) {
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
