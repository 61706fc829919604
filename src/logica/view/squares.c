/* Draws squares in one of two styles: round discs on a chequered board, or the Odyssey's thick grid
 * lines and blocky discs. */
#include "squares.h"

#include "logica/view/scene.h"
#include "term/pixels.h"

static bool has_disc(SquareLook look) {
    return look.content == CONTENT_SMALL_DISC || look.content == CONTENT_DISC;
}

static bool is_under_cursor(SquareLook look) {
    return look.mark == SQUARE_CURSOR || look.mark == SQUARE_DIRECTION;
}

static Rect grid_cell(const SquareGrid *grid, int32_t index) {
    return (Rect){grid->area.x + index % grid->count.width * grid->cell.width,
                  grid->area.y + index / grid->count.width * grid->cell.height, grid->cell.width,
                  grid->cell.height};
}

static Colour square_background(SquareLook look) {
    const bool holds_white = has_disc(look) && look.side == SIDE_WHITE;
    switch (look.mark) {
    case SQUARE_CURSOR:
    case SQUARE_DIRECTION:
        return holds_white ? COLOUR_CURSOR_UNDER_WHITE : COLOUR_CURSOR;
    case SQUARE_CAPTURED:
        return COLOUR_CAPTURE;
    case SQUARE_HINTED:
        return COLOUR_HINT;
    case SQUARE_LAST:
        return COLOUR_LAST_MOVE;
    case SQUARE_FLIPPED:
        return COLOUR_FLIPPED;
    case SQUARE_PLAIN:
        break;
    }
    return look.is_alternate ? COLOUR_BOARD_ALT : COLOUR_BOARD;
}

static void draw_value(Rect cell, SquareLook look) {
    const bool is_cursor = look.mark == SQUARE_CURSOR;
    Style style = {look.mark == SQUARE_PLAIN ? COLOUR_WHITE : COLOUR_BLACK, square_background(look),
                   ATTR_BOLD};
    if (look.exact) {
        style.attrs |= ATTR_UNDERLINE;
    }
    if (is_cursor && !canvas_has_colour()) {
        style.attrs |= ATTR_REVERSE;
    }
    Text text = {0};
    text_printf(&text, "%+d", look.value);
    draw_centred(cell, cell.y + cell.height / 2, style, text.data);
    text_free(&text);
}

/* ---- Round discs on a chequered board ---- */

enum {
    DOT_SCALE = 25,
    SMALL_DOT_SCALE = 16,
    ROWS_FOR_ROUND_DOT = 5,
    SMALL_DISC_SCALE = 58,
    ROWS_FOR_DETAIL = 3
};

/* The shapes that all squares of one size share, computed once for each frame. */
typedef struct {
    Disc whole;
    Disc ring;
    Disc dot;
} Shapes;

/* With no colour, the side whose colour matches the terminal's background is drawn as a ring. */
static bool is_hollow(Side side) {
    return !canvas_has_colour() && (side == SIDE_WHITE) == canvas_is_light();
}

static const char *disc_letter(Side side) {
    return side == SIDE_BLACK ? "X" : "O";
}

static const char *disc_glyph(Side side) {
    if (!canvas_has_utf8()) {
        return disc_letter(side);
    }
    return glyph(is_hollow(side) ? GLYPH_RING : GLYPH_DISC);
}

void draw_disc_icon(int32_t x, int32_t y, Side side) {
    draw_format(x, y, DISC_ICON_WIDTH, (Style){disc_colour(side), COLOUR_BOARD, ATTR_BOLD}, " %s ",
                disc_glyph(side));
}

static void fit_shapes(Shapes *shapes, Size cell) {
    disc_rasterize(&shapes->whole, cell, (DiscShape){DISC_FULL_SIZE, DISC_FULL_SIZE, false});
    const int32_t dot =
        cell.height >= ROWS_FOR_ROUND_DOT || cell.width % 2 == 0 ? DOT_SCALE : SMALL_DOT_SCALE;
    disc_rasterize(&shapes->dot, cell, (DiscShape){dot, DISC_FULL_SIZE, false});
    if (!canvas_has_colour()) {
        disc_rasterize(&shapes->ring, cell, (DiscShape){DISC_FULL_SIZE, DISC_FULL_SIZE, true});
    }
}

static void draw_round_disc(const Shapes *shapes, Rect cell, SquareLook look, Colour bg) {
    const bool hollow = is_hollow(look.side);
    const Disc *disc = hollow ? &shapes->ring : &shapes->whole;
    Disc fitted;
    if (look.content == CONTENT_SMALL_DISC || look.face != DISC_FULL_SIZE) {
        const int32_t scale =
            look.content == CONTENT_SMALL_DISC ? SMALL_DISC_SCALE : DISC_FULL_SIZE;
        disc_rasterize(&fitted, disc->size, (DiscShape){scale, look.face, hollow});
        disc = &fitted;
    }
    disc_draw(disc, cell.x, cell.y, disc_colour(look.side), bg);
}

static void draw_in_middle(Rect cell, Style style, const char *symbol) {
    draw_centred(cell, rect_middle_row(cell), style, symbol);
}

/* In squares of two rows the dot uses only the upper row, which halves the output for each move.
 * The no-break spaces are redrawn when the dot goes, and so erase the pixel that some fonts spill
 * beside it. */
static void draw_dot(const Shapes *shapes, Rect cell, Style style) {
    if (!canvas_has_blocks() || cell.height == 1) {
        style.attrs = ATTR_BOLD;
        draw_in_middle(cell, style, glyph(GLYPH_SMALL_SQUARE));
    } else if (cell.height < ROWS_FOR_DETAIL) {
        draw_in_middle(cell, style, cell.width % 2 == 0 ? "▗▖" : "\u00a0▃\u00a0");
    } else if (cell.height == ROWS_FOR_DETAIL && cell.width % 2 == 1) {
        draw_in_middle(cell, style, glyph(GLYPH_DISC));
    } else {
        disc_draw(&shapes->dot, cell.x, cell.y, style.fg, style.bg);
    }
}

/* Stands in for a disc on a terminal with no block characters: a bar in the disc's colour, with its
 * letter. */
static void draw_bar(Rect cell, Side side) {
    Style style = {disc_colour(side_other(side)), disc_colour(side), 0};
    if (!canvas_has_colour() && !is_hollow(side)) {
        style.attrs = ATTR_REVERSE;
    }
    canvas_fill(rect_inset(cell, 1, 0), style, " ");
    draw_in_middle(cell, style, canvas_has_colour() && canvas_has_utf8() ? " " : disc_letter(side));
}

static void draw_disc_in_square(const Shapes *shapes, Rect cell, SquareLook look, Colour bg) {
    const Style style = {disc_colour(look.side), bg, 0};
    const bool is_small = cell.height < ROWS_FOR_DETAIL;
    if (cell.width <= DISC_ICON_WIDTH ||
        (look.content == CONTENT_SMALL_DISC && !canvas_has_blocks())) {
        draw_in_middle(cell, style, disc_glyph(look.side));
    } else if (look.content == CONTENT_SMALL_DISC && is_small) {
        draw_dot(shapes, cell, style);
    } else if (is_hollow(look.side) && cell.height > 1 && (is_small || !canvas_has_blocks())) {
        draw_box(rect_inset(cell, 1, 0), style);
    } else if (is_small && !canvas_has_blocks()) {
        draw_bar(cell, look.side);
    } else {
        draw_round_disc(shapes, cell, look, bg);
    }
}

/* Marks an empty square on a board with no chequered pattern. A full stop sits at the foot of its
 * row, which is the middle of a square of two rows. */
static void draw_empty(Rect cell, Style style) {
    style.attrs = canvas_has_colour() ? 0 : ATTR_DIM;
    draw_in_middle(cell, style, cell.height % 2 == 0 ? "." : glyph(GLYPH_DOT));
}

/* An empty square is filled in the dots' colour, so that adding or removing a dot sends one
 * character. */
static void draw_contents(const Shapes *shapes, Rect cell, SquareLook look, bool chequered) {
    look.is_alternate = look.is_alternate && chequered;
    const Style style = {COLOUR_LEGAL_MOVE, square_background(look), 0};
    canvas_fill(cell, style, " ");
    if (has_disc(look)) {
        draw_disc_in_square(shapes, cell, look, style.bg);
    } else if (look.content == CONTENT_DOT) {
        draw_dot(shapes, cell, style);
    } else if (look.content == CONTENT_VALUE) {
        draw_value(cell, look);
    } else if (!chequered) {
        draw_empty(cell, style);
    }
}

/* Brackets show a highlight where there is no colour. They also show the cursor in a square of one
 * row, where a disc hides most of the background. */
static bool needs_brackets(SquareLook look, Size size) {
    if (look.mark == SQUARE_PLAIN || look.content == CONTENT_VALUE) {
        return false;
    }
    return !canvas_has_colour() ||
           (size.height == 1 && is_under_cursor(look) && look.content == CONTENT_DISC);
}

static void draw_brackets(Rect cell, SquareLook look) {
    static const char *const pairs[][2] = {
        [SQUARE_FLIPPED] = {"'", "'"},   [SQUARE_LAST] = {"(", ")"},
        [SQUARE_HINTED] = {"!", "!"},    [SQUARE_CAPTURED] = {"=", "="},
        [SQUARE_DIRECTION] = {"<", ">"}, [SQUARE_CURSOR] = {"[", "]"},
    };
    const SquareMark mark = look.mark;
    Style style = {COLOUR_BLACK, square_background(look), 0};
    if (!canvas_has_colour() && is_under_cursor(look)) {
        style.attrs = ATTR_REVERSE;
    }
    const Rect edge = {cell.x, cell.y, 1, mark == SQUARE_FLIPPED ? 1 : cell.height};
    canvas_fill(edge, style, pairs[mark][0]);
    canvas_fill((Rect){rect_right(cell) - 1, edge.y, 1, edge.height}, style, pairs[mark][1]);
}

/* Discs made of whole characters would touch, so without block characters each square ends with a
 * blank row. */
static void draw_chequered_grid(const SquareGrid *grid) {
    const int32_t bare_rows = !canvas_has_blocks() && grid->cell.height > 1 ? 1 : 0;
    const Size size = {grid->cell.width, grid->cell.height - bare_rows};
    Shapes shapes;
    fit_shapes(&shapes, size);
    for (int32_t i = 0; i < grid->count.width * grid->count.height; i++) {
        const SquareLook look = grid->looks[i];
        const Rect cell = rect_top(grid_cell(grid, i), size.height);
        canvas_paint(rect_skip_rows(grid_cell(grid, i), size.height), COLOUR_BOARD);
        draw_contents(&shapes, cell, look, canvas_has_256_colours() && bare_rows == 0);
        if (needs_brackets(look, size)) {
            draw_brackets(cell, look);
        }
    }
}

void draw_large_disc(Rect cell, Side side) {
    Shapes shapes;
    if (!canvas_has_blocks()) {
        canvas_paint(cell, COLOUR_BOARD);
        cell = rect_inset(cell, 1, 1);
    }
    fit_shapes(&shapes, (Size){cell.width, cell.height});
    draw_contents(&shapes, cell,
                  (SquareLook){.content = CONTENT_DISC, .side = side, .face = DISC_FULL_SIZE},
                  false);
}

/* ---- The console's grid ---- */

enum { MARGIN_DIVISOR = 7, CORNER_DIVISOR = 4, SMALL_INSET = 40 /* percent */ };

static bool can_draw_console_style(Size cell) {
    return cell.height > 1 && canvas_has_colour() && canvas_has_blocks();
}

/* Draws a rectangle with its corners cut off, or a plain square if there are too few pixels for
 * that. */
static void fill_block_disc(Pixels *pixels, Rect place, SquareLook look) {
    place = rect_inset(place, place.width / MARGIN_DIVISOR, place.height / MARGIN_DIVISOR);
    if (place.height < CORNER_DIVISOR) {
        place = rect_inset(place, (place.width - place.height) / 2, 0);
    }
    if (look.content != CONTENT_DISC) {
        place =
            rect_inset(place, place.width * SMALL_INSET / 100, place.height * SMALL_INSET / 100);
    }
    place = rect_inset(place, place.width * (DISC_FULL_SIZE - look.face) / DISC_FULL_SIZE / 2, 0);
    const Colour fg = look.content == CONTENT_DOT ? COLOUR_LEGAL_MOVE : disc_colour(look.side);
    pixels_fill(pixels, rect_inset(place, place.width / CORNER_DIVISOR, 0), fg);
    pixels_fill(pixels, rect_inset(place, 0, place.height / CORNER_DIVISOR), fg);
}

/* Returns the pixels of a square, including the grid lines on all four sides. */
static Rect square_with_border(const SquareGrid *grid, int32_t index) {
    Rect block = pixels_of(grid_cell(grid, index));
    block.width++;
    block.height++;
    return block;
}

static void fill_plain_square(Pixels *pixels, Rect block) {
    pixels_fill(pixels, block, COLOUR_BOARD_ALT);
    pixels_fill(pixels, rect_inset(block, 1, 1), COLOUR_BOARD);
}

/* A disc nearly fills its square, so a highlight also colours the grid lines round it. The cursor
 * colours only those lines. */
static void fill_marked_square(Pixels *pixels, Rect block, SquareLook look) {
    pixels_fill(pixels, block, square_background(look));
    if (is_under_cursor(look)) {
        pixels_fill(pixels, rect_inset(block, 1, 1), COLOUR_BOARD);
    }
}

/* Each square has a grid line at its top and left. The right and bottom edges get theirs if the
 * area has room. */
static void draw_console_grid(const SquareGrid *grid) {
    const int32_t count = grid->count.width * grid->count.height;
    Pixels pixels = pixels_begin(grid->area, COLOUR_BOARD);
    for (SquareMark mark = SQUARE_PLAIN; mark <= SQUARE_CURSOR; mark++) {
        for (int32_t i = 0; i < count; i++) {
            if (mark == SQUARE_PLAIN) {
                fill_plain_square(&pixels, square_with_border(grid, i));
            } else if (grid->looks[i].mark == mark) {
                fill_marked_square(&pixels, square_with_border(grid, i), grid->looks[i]);
            }
        }
    }
    for (int32_t i = 0; i < count; i++) {
        if (has_disc(grid->looks[i]) || grid->looks[i].content == CONTENT_DOT) {
            fill_block_disc(&pixels, rect_inset(square_with_border(grid, i), 1, 1), grid->looks[i]);
        }
    }
    pixels_show(&pixels);
    for (int32_t i = 0; i < count; i++) {
        SquareLook look = grid->looks[i];
        if (look.content == CONTENT_VALUE) {
            look.is_alternate = false;
            if (is_under_cursor(look)) {
                look.mark = SQUARE_PLAIN;
            }
            draw_value(rect_skip_columns(grid_cell(grid, i), 1), look);
        }
    }
}

void draw_console_disc(Rect cell, Side side) {
    if (!can_draw_console_style((Size){cell.width, cell.height})) {
        draw_large_disc(cell, side);
        return;
    }
    Pixels pixels = pixels_begin(cell, COLOUR_BOARD);
    fill_block_disc(&pixels, rect_skip_rows(pixels_of(cell), 1),
                    (SquareLook){.content = CONTENT_DISC, .side = side, .face = DISC_FULL_SIZE});
    pixels_show(&pixels);
}

void squares_draw(const SquareGrid *grid) {
    if (canvas_theme() == THEME_RETRO && can_draw_console_style(grid->cell)) {
        draw_console_grid(grid);
    } else {
        draw_chequered_grid(grid);
    }
}
