#include "felt.h"

#include "logica/play/scene.h"

enum {
    DOT_SCALE = 25,
    SMALL_DOT_SCALE = 16,
    ROWS_FOR_ROUND_DOT = 5,
    SEED_SCALE = 58,
    ROWS_FOR_DETAIL = 3
};

/* The shapes that all squares of one size share. */
typedef struct {
    Disc army;
    Disc ring;
    Disc dot;
} Shapes;

/* With no colour, the side that matches the background is hollow. */
static bool is_hollow(Side side) {
    return !canvas_has_colour() && (side == SIDE_WHITE) == canvas_is_light();
}

static const char *army_letter(Side side) {
    return side == SIDE_BLACK ? "X" : "O";
}

static const char *army_glyph(Side side) {
    if (!canvas_has_utf8()) {
        return army_letter(side);
    }
    return glyph(is_hollow(side) ? GLYPH_RING : GLYPH_DISC);
}

void draw_army(int32_t x, int32_t y, Side side) {
    draw_format(x, y, ARMY_WIDTH, (Style){army_ink(side), INK_FELT, TRAIT_BOLD}, " %s ",
                army_glyph(side));
}

static void fit_shapes(Shapes *shapes, Size cell) {
    disc_fit(&shapes->army, cell, (DiscShape){DISC_WHOLE, DISC_WHOLE, false});
    const int32_t dot =
        cell.height >= ROWS_FOR_ROUND_DOT || cell.width % 2 == 0 ? DOT_SCALE : SMALL_DOT_SCALE;
    disc_fit(&shapes->dot, cell, (DiscShape){dot, DISC_WHOLE, false});
    if (!canvas_has_colour()) {
        disc_fit(&shapes->ring, cell, (DiscShape){DISC_WHOLE, DISC_WHOLE, true});
    }
}

static void draw_round_army(const Shapes *shapes, Rect cell, SquareLook look, Ink paper) {
    const bool hollow = is_hollow(look.side);
    const Disc *disc = hollow ? &shapes->ring : &shapes->army;
    Disc fitted;
    if (look.holds == HOLDS_SEED || look.face != DISC_WHOLE) {
        const int32_t scale = look.holds == HOLDS_SEED ? SEED_SCALE : DISC_WHOLE;
        disc_fit(&fitted, disc->size, (DiscShape){scale, look.face, hollow});
        disc = &fitted;
    }
    disc_draw(disc, cell.x, cell.y, army_ink(look.side), paper);
}

static void draw_middle(Rect cell, Style style, const char *symbol) {
    draw_centred(cell, rect_middle_row(cell), style, symbol);
}

/* In the smallest round squares it keeps to the upper row, which halves what a move sends. The
 * no-break spaces go when it does, and wipe the pixel that some fonts spill beside it. */
static void draw_dot(const Shapes *shapes, Rect cell, Style style) {
    if (!canvas_has_blocks() || cell.height == 1) {
        style.traits = TRAIT_BOLD;
        draw_middle(cell, style, glyph(GLYPH_LEGAL));
    } else if (cell.height < ROWS_FOR_DETAIL) {
        draw_middle(cell, style, cell.width % 2 == 0 ? "▗▖" : "\u00a0▃\u00a0");
    } else if (cell.height == ROWS_FOR_DETAIL && cell.width % 2 == 1) {
        draw_middle(cell, style, glyph(GLYPH_DISC));
    } else {
        disc_draw(&shapes->dot, cell.x, cell.y, style.ink, style.paper);
    }
}

/* Where blocks cannot make a disc: a bar of its colour, with its letter. */
static void draw_bar(Rect cell, Side side) {
    Style style = {army_ink(side_other(side)), army_ink(side), 0};
    if (!canvas_has_colour() && !is_hollow(side)) {
        style.traits = TRAIT_REVERSE;
    }
    canvas_fill(rect_inset(cell, 1, 0), style, " ");
    draw_middle(cell, style, canvas_has_colour() && canvas_has_utf8() ? " " : army_letter(side));
}

static void draw_piece(const Shapes *shapes, Rect cell, SquareLook look, Ink paper) {
    const Style style = {army_ink(look.side), paper, 0};
    const bool is_small = cell.height < ROWS_FOR_DETAIL;
    if (cell.width <= ARMY_WIDTH || (look.holds == HOLDS_SEED && !canvas_has_blocks())) {
        draw_middle(cell, style, army_glyph(look.side));
    } else if (look.holds == HOLDS_SEED && is_small) {
        draw_dot(shapes, cell, style);
    } else if (is_hollow(look.side) && cell.height > 1 && (is_small || !canvas_has_blocks())) {
        draw_box(rect_inset(cell, 1, 0), style);
    } else if (is_small && !canvas_has_blocks()) {
        draw_bar(cell, look.side);
    } else {
        draw_round_army(shapes, cell, look, paper);
    }
}

/* With no chequer, something must show where the squares are. A full stop lies at the foot of its
 * row, which is the middle of two. */
static void draw_empty(Rect cell, Style style) {
    style.traits = canvas_has_colour() ? 0 : TRAIT_DIM;
    draw_middle(cell, style, cell.height % 2 == 0 ? "." : glyph(GLYPH_DOT));
}

/* Empty felt has the dots' ink, so that a dot comes and goes as one character. */
static void draw_contents(const Shapes *shapes, Rect cell, SquareLook look, bool chequered) {
    look.other_felt = look.other_felt && chequered;
    const Style on_felt = {INK_LEGAL, square_paper(look), 0};
    canvas_fill(cell, on_felt, " ");
    if (look_has_piece(look)) {
        draw_piece(shapes, cell, look, on_felt.paper);
    } else if (look.holds == HOLDS_DOT) {
        draw_dot(shapes, cell, on_felt);
    } else if (look.holds == HOLDS_VALUE) {
        square_draw_value(cell, look);
    } else if (!chequered) {
        draw_empty(cell, on_felt);
    }
}

/* A bar leaves too little of the white square in view. */
static bool needs_brackets(SquareLook look, Size size) {
    if (look.mark == SQUARE_PLAIN || look.holds == HOLDS_VALUE) {
        return false;
    }
    return !canvas_has_colour() ||
           (size.height == 1 && look_is_white_square(look) && look.holds == HOLDS_ARMY);
}

static void draw_brackets(Rect cell, SquareLook look) {
    static const char *const pairs[][2] = {
        [SQUARE_FLIPPED] = {"'", "'"},  [SQUARE_LAST] = {"(", ")"},    [SQUARE_HINTED] = {"!", "!"},
        [SQUARE_CAPTURED] = {"=", "="}, [SQUARE_POINTER] = {"<", ">"}, [SQUARE_CURSOR] = {"[", "]"},
    };
    const SquareMark mark = look.mark;
    Style style = {INK_BLACK, square_paper(look), 0};
    if (!canvas_has_colour() && look_is_white_square(look)) {
        style.traits = TRAIT_REVERSE;
    }
    const Rect edge = {cell.x, cell.y, 1, mark == SQUARE_FLIPPED ? 1 : cell.height};
    canvas_fill(edge, style, pairs[mark][0]);
    canvas_fill((Rect){rect_right(cell) - 1, edge.y, 1, edge.height}, style, pairs[mark][1]);
}

/* Armies made of whole characters would touch, so then each square ends with a row of bare felt. */
void felt_draw(const Patch *patch) {
    const int32_t bare_rows = !canvas_has_blocks() && patch->cell.height > 1 ? 1 : 0;
    const Size size = {patch->cell.width, patch->cell.height - bare_rows};
    Shapes shapes;
    fit_shapes(&shapes, size);
    for (int32_t i = 0; i < patch->count.width * patch->count.height; i++) {
        const SquareLook look = patch->looks[i];
        const Rect cell = rect_top(patch_cell(patch, i), size.height);
        canvas_paint(rect_below(patch_cell(patch, i), size.height), INK_FELT);
        draw_contents(&shapes, cell, look, canvas_has_shades() && bare_rows == 0);
        if (needs_brackets(look, size)) {
            draw_brackets(cell, look);
        }
    }
}

void felt_draw_army(Rect cell, Side side) {
    Shapes shapes;
    if (!canvas_has_blocks()) {
        canvas_paint(cell, INK_FELT);
        cell = rect_inset(cell, 1, 1);
    }
    fit_shapes(&shapes, (Size){cell.width, cell.height});
    draw_contents(&shapes, cell,
                  (SquareLook){.holds = HOLDS_ARMY, .side = side, .face = DISC_WHOLE}, false);
}
