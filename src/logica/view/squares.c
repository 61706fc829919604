/* Draws squares in characters, in one of two styles: round discs on felt, or the Odyssey's thick
 * grid lines and blocky discs. */
#include "squares.h"

#include "logica/view/scene.h"
#include "term/blocks.h"

#include <stdio.h>

static bool has_disc(SquareLook look) {
    return look.content == CONTENT_GHOST || look.content == CONTENT_DISC;
}

/* With no colour, the side whose colour matches the terminal's background is drawn as a ring. */
static bool is_hollow(Side side) {
    return !canvas_has_colour() && (side == SIDE_WHITE) == canvas_is_light();
}

/* The best move's value is highlighted. The cursor's is reversed where there is no room for
 * brackets round it. */
static void draw_value(Rect cell, SquareLook look, Colour bg) {
    Style style =
        look.mark == SQUARE_HINTED ? SELECTED_STYLE : (Style){COLOUR_WHITE, bg, ATTR_BOLD};
    char text[MOVE_TEXT_SIZE];
    const int32_t width = snprintf(text, sizeof text, "%+d", look.value);
    if (look.exact) {
        style.attrs |= ATTR_UNDERLINE;
    }
    if (look.has_cursor && width > cell.width - 2) {
        style = (Style){COLOUR_CURSOR, COLOUR_BLACK, style.attrs | ATTR_REVERSE};
    }
    canvas_text(cell.x + (cell.width - width + 1) / 2, rect_middle_row(cell), cell.width, style,
                text);
}

/* The number has the disc's colour behind it, so that it still shows whose the disc is. With no
 * colour, it is reversed on a disc that is solid. */
static void draw_move_number(Rect cell, SquareLook look) {
    Style style = {disc_colour(side_other(look.side)), disc_colour(look.side), 0};
    char text[MOVE_TEXT_SIZE];
    const int32_t width =
        snprintf(text, sizeof text, cell.width % 2 == 0 ? "%2d" : "%d", look.number);
    if (!canvas_has_colour() && !is_hollow(look.side)) {
        style.attrs = ATTR_REVERSE;
    }
    canvas_text(cell.x + (cell.width - width + 1) / 2, rect_middle_row(cell), cell.width, style,
                text);
}

/* ---- Round discs on felt ---- */

enum { GHOST_SCALE = 64, ROWS_FOR_DETAIL = 3 };

static Colour square_background(SquareLook look) {
    static const Colour backgrounds[] = {
        [SQUARE_PLAIN] = COLOUR_BOARD,     [SQUARE_FLIPPED] = COLOUR_FLIPPED,
        [SQUARE_LAST] = COLOUR_FLIPPED,    [SQUARE_MISTAKE] = COLOUR_ALARM,
        [SQUARE_HINTED] = COLOUR_BOARD,    [SQUARE_CAPTURABLE] = COLOUR_CAPTURE,
        [SQUARE_CAPTURED] = COLOUR_CAPTURE};
    return backgrounds[look.mark];
}

/* The shapes that all squares of one size share, computed once for each frame. */
typedef struct {
    Disc whole;
    Disc ring;
} Shapes;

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
    if (!canvas_has_colour()) {
        disc_rasterize(&shapes->ring, cell, (DiscShape){DISC_FULL_SIZE, DISC_FULL_SIZE, true});
    }
}

static Colour colour_of_disc(SquareLook look) {
    return look.mark == SQUARE_HINTED ? COLOUR_CURRENT : disc_colour(look.side);
}

/* A disc that is about to be captured is half turned already. */
static void draw_round_disc(const Shapes *shapes, Rect cell, SquareLook look, Colour bg) {
    const bool hollow = is_hollow(look.side);
    const Disc *disc = hollow ? &shapes->ring : &shapes->whole;
    Disc fitted;
    if (look.content == CONTENT_GHOST || look.face != DISC_FULL_SIZE) {
        const int32_t scale = look.content == CONTENT_GHOST ? GHOST_SCALE : DISC_FULL_SIZE;
        disc_rasterize(&fitted, disc->size, (DiscShape){scale, look.face, hollow});
        disc = &fitted;
    }
    disc_draw(disc, cell.x, cell.y, colour_of_disc(look), bg);
    if (look.mark == SQUARE_CAPTURED) {
        Disc upper_half = *disc;
        upper_half.size.height /= 2;
        disc_draw(&upper_half, cell.x, cell.y, disc_colour(side_other(look.side)), bg);
    }
}

static void draw_in_middle(Rect cell, Style style, const char *symbol) {
    draw_centred(cell, rect_middle_row(cell), style, symbol);
}

/* In a square with no middle row, the dot uses only the row above the middle, which halves the
 * output for each move. */
static void draw_dot(Rect cell, Style style) {
    if (!canvas_has_blocks() || cell.height == 1) {
        style.attrs = ATTR_BOLD;
        draw_in_middle(cell, style, glyph(GLYPH_SMALL_SQUARE));
    } else if (cell.width % 2 == 0) {
        draw_in_middle(cell, style, "▗▖");
    } else {
        draw_in_middle(cell, style, cell.height % 2 == 0 ? "▃" : glyph(GLYPH_DISC));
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
    const Style style = {colour_of_disc(look), bg, 0};
    const bool is_small = cell.height < ROWS_FOR_DETAIL;
    if (cell.width <= DISC_ICON_WIDTH || (look.content == CONTENT_GHOST && !canvas_has_blocks())) {
        draw_in_middle(cell, style, disc_glyph(look.side));
    } else if (look.content == CONTENT_GHOST && is_small && look.mark == SQUARE_PLAIN) {
        draw_dot(cell, style);
    } else if (is_hollow(look.side) && cell.height > 1 && (is_small || !canvas_has_blocks())) {
        draw_box(rect_inset(cell, 1, 0), style);
    } else if (is_small && !canvas_has_blocks()) {
        draw_bar(cell, look.side);
    } else {
        draw_round_disc(shapes, cell, look, bg);
    }
}

/* Only an empty square has lines of the grid, at its left and foot, since a cell has only two
 * colours. Where lines cannot be drawn it has a speck. A full stop sits at the foot of its row,
 * which is the middle of a square of two rows. */
static void draw_empty(Rect cell, Colour bg) {
    Style style = {COLOUR_GRID, bg, 0};
    if (!canvas_has_blocks() || !canvas_has_colour() || cell.height == 1) {
        style.attrs = canvas_has_colour() ? 0 : ATTR_DIM;
        draw_in_middle(cell, style, cell.height % 2 == 0 ? "." : glyph(GLYPH_DOT));
        return;
    }
    for (int32_t row = 0; row < cell.height; row++) {
        style.attrs = row + 1 == cell.height ? ATTR_UNDERLINE : 0;
        canvas_fill(rect_row(cell, row), style, " ");
        canvas_text(cell.x, cell.y + row, 1, style, "▏");
    }
}

static void draw_contents(const Shapes *shapes, Rect cell, SquareLook look) {
    const Colour bg = square_background(look);
    canvas_fill(cell, (Style){COLOUR_GRID, bg, 0}, " ");
    if (has_disc(look)) {
        draw_disc_in_square(shapes, cell, look, bg);
        return;
    }
    draw_empty(cell, bg);
    if (look.content == CONTENT_DOT) {
        draw_dot(cell, (Style){COLOUR_LEGAL_MOVE, bg, 0});
    }
}

/* A small disc has no cell to spare for the mark, which then takes the gap under it. */
static void draw_last_move_mark(Rect cell, SquareLook look) {
    const Style on_disc = {COLOUR_LAST_MOVE, disc_colour(look.side), 0};
    if (cell.height < ROWS_FOR_DETAIL) {
        canvas_fill(rect_inset(rect_row(cell, cell.height - 1), 1, 0), on_disc, "▂");
    } else {
        draw_dot(cell, on_disc);
    }
}

static void draw_sides(Rect cell, Style style, const char *left, const char *right) {
    canvas_fill((Rect){cell.x, cell.y, 1, cell.height}, style, left);
    canvas_fill((Rect){rect_right(cell) - 1, cell.y, 1, cell.height}, style, right);
}

/* The cursor is a pair of brackets as tall as its square. Their corners would touch a small disc.
 * With eight colours, only bold is truly white. */
static void draw_cursor(Rect cell, SquareLook look) {
    const Style style = {COLOUR_CURSOR, square_background(look),
                         canvas_has_256_colours() ? 0 : ATTR_BOLD};
    if (!canvas_has_colour() || !canvas_has_blocks() || cell.height == 1) {
        draw_sides(cell,
                   (Style){COLOUR_BLACK, COLOUR_CURSOR, canvas_has_colour() ? 0 : ATTR_REVERSE},
                   "[", "]");
        return;
    }
    draw_sides(cell, style, "▌", "▐");
    if (look.content != CONTENT_DISC || cell.height >= ROWS_FOR_DETAIL) {
        draw_sides(rect_row(cell, 0), style, "▛", "▜");
        draw_sides(rect_row(cell, cell.height - 1), style, "▙", "▟");
    }
}

/* Brackets stand in for what needs colour or block characters. */
static void draw_mark(Rect cell, SquareLook look) {
    static const char *const brackets[][2] = {
        [SQUARE_FLIPPED] = {"'", "'"},    [SQUARE_LAST] = {"(", ")"},
        [SQUARE_MISTAKE] = {"?", "?"},    [SQUARE_HINTED] = {"!", "!"},
        [SQUARE_CAPTURABLE] = {"-", "-"}, [SQUARE_CAPTURED] = {"=", "="}};
    const SquareMark mark = look.mark;
    const bool has_round_discs = canvas_has_colour() && canvas_has_blocks() && cell.height > 1;
    const bool needs_round_discs = mark == SQUARE_LAST || mark == SQUARE_CAPTURED;
    if (mark == SQUARE_LAST && has_round_discs && look.content == CONTENT_DISC) {
        draw_last_move_mark(cell, look);
    } else if (mark != SQUARE_PLAIN && look.content != CONTENT_VALUE &&
               (!canvas_has_colour() || (needs_round_discs && !has_round_discs))) {
        draw_sides(mark == SQUARE_FLIPPED ? rect_row(cell, 0) : cell,
                   (Style){COLOUR_BLACK, square_background(look), 0}, brackets[mark][0],
                   brackets[mark][1]);
    }
}

/* Discs made of whole characters would touch, so without block characters each square ends with a
 * blank row. */
static void draw_felt_grid(const SquareGrid *grid) {
    const int32_t bare_rows = !canvas_has_blocks() && grid->cell.height > 1 ? 1 : 0;
    const Size size = {grid->cell.width, grid->cell.height - bare_rows};
    Shapes shapes;
    fit_shapes(&shapes, size);
    for (int32_t i = 0; i < grid->count.width * grid->count.height; i++) {
        const SquareLook look = grid->looks[i];
        const Rect cell = rect_top(grid_cell(grid, i), size.height);
        canvas_paint(rect_skip_rows(grid_cell(grid, i), size.height), COLOUR_BOARD);
        draw_contents(&shapes, cell, look);
        draw_mark(cell, look);
        if (look.has_cursor) {
            draw_cursor(cell, look);
        }
        if (look.content == CONTENT_VALUE) {
            draw_value(cell, look, square_background(look));
        } else if (look.number > 0) {
            draw_move_number(cell, look);
        }
    }
}

/* In three rows, a rasterized disc that clears the card's edges would look like a cross. */
static void draw_disc_on_card(Rect area, Colour colour) {
    enum { SCALE = 80 };
    if (area.height > ROWS_FOR_DETAIL) {
        Disc disc;
        disc_rasterize(&disc, (Size){area.width, area.height},
                       (DiscShape){SCALE, DISC_FULL_SIZE, false});
        disc_draw(&disc, area.x, area.y, colour, COLOUR_CARD);
        return;
    }
    const Rect inner = rect_inset(area, 1, 0);
    canvas_fill(rect_row(inner, 0), ON_CARD(colour), glyph(GLYPH_LOWER_HALF));
    canvas_paint(rect_row(inner, 1), colour);
    draw_sides(rect_row(area, 1), ON_CARD(colour), "▐", "▌");
    canvas_fill(rect_row(inner, 2), (Style){COLOUR_CARD, colour, 0}, glyph(GLYPH_LOWER_HALF));
}

/* Where a disc could not be told from its card, the count stands beside a small one on felt. */
void draw_count(Rect area, Side side, int32_t count) {
    const Style style = {disc_colour(side_other(side)), disc_colour(side), ATTR_BOLD};
    char text[MOVE_TEXT_SIZE];
    snprintf(text, sizeof text, "%d", count);
    if (canvas_has_pictures() && area.height > 1) {
        draw_count_picture(area, side, text);
        return;
    }
    if (canvas_has_256_colours() && canvas_has_blocks() && area.height > 1) {
        draw_disc_on_card(area, disc_colour(side));
        draw_in_middle(area, style, text);
        return;
    }
    const Rect row = rect_centred(area, (Size){COUNT_WIDTH, 1});
    draw_disc_icon(row.x, row.y, side);
    draw_right_aligned(row, DISC_ICON_WIDTH, BOLD_ON_CARD(COLOUR_CARD_TEXT), text);
}

/* ---- The console's grid ---- */

enum { MARGIN_DIVISOR = 7, CORNER_DIVISOR = 4, SMALL_INSET = 40 /* percent */ };

static bool can_draw_console_style(Size cell) {
    return cell.height > 1 && canvas_has_colour() && canvas_has_blocks();
}

/* Draws a rectangle with its corners cut off, or a plain square if there are too few pixels for
 * that. */
static void fill_block_disc(Mosaic *mosaic, Rect place, SquareLook look) {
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
    mosaic_fill(mosaic, rect_inset(place, place.width / CORNER_DIVISOR, 0), fg);
    mosaic_fill(mosaic, rect_inset(place, 0, place.height / CORNER_DIVISOR), fg);
}

/* Returns the pixels of a square, including the grid lines on all four sides. */
static Rect square_with_border(const SquareGrid *grid, int32_t index) {
    Rect block = dots_of(grid_cell(grid, index));
    block.width++;
    block.height++;
    return block;
}

static void fill_square(Mosaic *mosaic, Rect block, Colour border, Colour inside) {
    mosaic_fill(mosaic, block, border);
    mosaic_fill(mosaic, rect_inset(block, 1, 1), inside);
}

static Colour console_background(SquareLook look) {
    static const Colour backgrounds[] = {
        [SQUARE_PLAIN] = COLOUR_BOARD,     [SQUARE_FLIPPED] = COLOUR_FLIPPED,
        [SQUARE_LAST] = COLOUR_LAST_MOVE,  [SQUARE_MISTAKE] = COLOUR_ALARM,
        [SQUARE_HINTED] = COLOUR_HINT,     [SQUARE_CAPTURABLE] = COLOUR_LABEL,
        [SQUARE_CAPTURED] = COLOUR_CAPTURE};
    return backgrounds[look.mark];
}

/* A disc nearly fills its square, so a mark also colours the grid lines round it. The cursor
 * colours only those lines, and comes last so that no neighbour paints over them. */
static void fill_squares(Mosaic *mosaic, const SquareGrid *grid) {
    const int32_t count = grid->count.width * grid->count.height;
    for (SquareMark mark = SQUARE_PLAIN; mark <= SQUARE_CAPTURED; mark++) {
        for (int32_t i = 0; i < count; i++) {
            if (mark == SQUARE_PLAIN) {
                fill_square(mosaic, square_with_border(grid, i), COLOUR_GRID, COLOUR_BOARD);
            } else if (grid->looks[i].mark == mark) {
                mosaic_fill(mosaic, square_with_border(grid, i),
                            console_background(grid->looks[i]));
            }
        }
    }
    for (int32_t i = 0; i < count; i++) {
        if (grid->looks[i].has_cursor) {
            fill_square(mosaic, square_with_border(grid, i), COLOUR_CURSOR,
                        console_background(grid->looks[i]));
        }
    }
}

/* Each square has a grid line at its top and left. The right and bottom edges get theirs if the
 * area has room. */
static void draw_console_grid(const SquareGrid *grid) {
    const int32_t count = grid->count.width * grid->count.height;
    Mosaic mosaic = mosaic_begin(grid->area, COLOUR_BOARD);
    fill_squares(&mosaic, grid);
    for (int32_t i = 0; i < count; i++) {
        if (has_disc(grid->looks[i]) || grid->looks[i].content == CONTENT_DOT) {
            fill_block_disc(&mosaic, rect_inset(square_with_border(grid, i), 1, 1), grid->looks[i]);
        }
    }
    mosaic_show(&mosaic);
    for (int32_t i = 0; i < count; i++) {
        const SquareLook look = grid->looks[i];
        if (look.content == CONTENT_VALUE) {
            draw_value(rect_skip_rows(grid_cell(grid, i), 1), look, console_background(look));
        } else if (look.number > 0) {
            draw_move_number(rect_skip_rows(grid_cell(grid, i), 1), look);
        }
    }
}

void draw_console_disc(Rect cell, Side side) {
    if (!can_draw_console_style((Size){cell.width, cell.height})) {
        draw_disc_icon(cell.x + (cell.width - DISC_ICON_WIDTH) / 2, rect_middle_row(cell), side);
        return;
    }
    Mosaic mosaic = mosaic_begin(cell, COLOUR_BOARD);
    fill_block_disc(&mosaic, rect_skip_rows(dots_of(cell), 1),
                    (SquareLook){.content = CONTENT_DISC, .side = side, .face = DISC_FULL_SIZE});
    mosaic_show(&mosaic);
}

/* An odd width gives a square a middle column. Without block characters or colour, a disc also
 * needs a column at each side for brackets. */
int32_t square_columns(int32_t rows) {
    int32_t extra = rows % 2;
    if (canvas_has_pictures()) {
        extra = 0;
    } else if (canvas_theme() == THEME_RETRO) {
        extra = 2;
    } else if (!canvas_has_blocks() || !canvas_has_colour()) {
        extra = 1;
    }
    return min32(canvas_square_columns(rows) + extra, DISC_MAX_COLUMNS);
}

void squares_draw(const SquareGrid *grid) {
    if (canvas_has_pictures()) {
        squares_draw_picture(grid);
    } else if (canvas_theme() == THEME_RETRO && can_draw_console_style(grid->cell)) {
        draw_console_grid(grid);
    } else {
        draw_felt_grid(grid);
    }
}
