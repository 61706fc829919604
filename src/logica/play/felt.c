#include "felt.h"

#include "logica/play/scene.h"

/* A dot has to be larger where it lies across two columns. */
enum { DOT_SCALE = 27, SPLIT_DOT_SCALE = 48, SEED_SCALE = 58, ROWS_FOR_DETAIL = 3 };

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

static const char *army_glyph(Side side) {
    if (!canvas_has_utf8()) {
        return side == SIDE_BLACK ? "X" : "O";
    }
    return glyph(is_hollow(side) ? GLYPH_RING : GLYPH_DISC);
}

void draw_army(int32_t x, int32_t y, Side side) {
    draw_format(x, y, ARMY_WIDTH, (Style){army_ink(side), INK_FELT, TRAIT_BOLD}, " %s ",
                army_glyph(side));
}

static void fit_shapes(Shapes *shapes, Size cell) {
    const bool is_split = cell.width % 2 == 0 && cell.height < ROWS_FOR_DETAIL;
    disc_fit(&shapes->army, cell, (DiscShape){DISC_WHOLE, DISC_WHOLE, false});
    disc_fit(&shapes->dot, cell, (DiscShape){is_split ? SPLIT_DOT_SCALE : DOT_SCALE, DISC_WHOLE, false});
    if (!canvas_has_colour()) {
        disc_fit(&shapes->ring, cell, (DiscShape){DISC_WHOLE, DISC_WHOLE, true});
    }
}

/* Where blocks cannot make a disc, lines draw its outline on its own colour. */
static void draw_token(Rect cell, Side side) {
    const Rect token = rect_inset(cell, 1, 0);
    Style style = {army_ink(side_other(side)), army_ink(side), 0};
    if (!canvas_has_colour() && !is_hollow(side)) {
        style.traits = TRAIT_REVERSE;
    }
    canvas_fill(token, style, " ");
    draw_box(token, style);
}

static bool needs_token(Rect cell, Side side) {
    if (canvas_has_blocks()) {
        return is_hollow(side) && cell.height < ROWS_FOR_DETAIL;
    }
    return is_hollow(side) || cell.height < ROWS_FOR_DETAIL;
}

static void draw_round_army(const Shapes *shapes, Rect cell, SquareLook look, Ink paper) {
    const bool hollow = is_hollow(look.side);
    const Disc *disc = hollow ? &shapes->ring : &shapes->army;
    Disc fitted;
    if (look.holds == HOLDS_SEED && cell.height < ROWS_FOR_DETAIL) {
        disc = &shapes->dot;
    } else if (look.holds == HOLDS_SEED || look.face != DISC_WHOLE) {
        const int32_t scale = look.holds == HOLDS_SEED ? SEED_SCALE : DISC_WHOLE;
        disc_fit(&fitted, disc->size, (DiscShape){scale, look.face, hollow});
        disc = &fitted;
    }
    disc_draw(disc, cell.x, cell.y, army_ink(look.side), paper);
}

static void draw_middle(Rect cell, Style style, const char *symbol) {
    draw_centred(cell, rect_middle_row(cell), style, symbol);
}

static void draw_contents(const Shapes *shapes, Rect cell, SquareLook look, Ink paper) {
    const bool has_blocks = canvas_has_blocks() && cell.height > 1;
    canvas_paint(cell, paper);
    if (look.holds == HOLDS_VALUE) {
        return;
    }
    if (look.holds == HOLDS_NOTHING) {
        /* With no chequer, something must show where the squares are. A full stop lies at the foot
         * of its row, which is the middle of two. */
        if (!canvas_has_shades()) {
            draw_middle(cell, (Style){INK_GRID, paper, 0},
                        cell.height % 2 == 0 ? "." : glyph(GLYPH_DOT));
        }
    } else if (look.holds == HOLDS_DOT && has_blocks) {
        disc_draw(&shapes->dot, cell.x, cell.y, INK_LEGAL, paper);
    } else if (look.holds == HOLDS_DOT) {
        draw_middle(cell, (Style){INK_LEGAL, paper, 0}, glyph(GLYPH_LEGAL));
    } else if (cell.height == 1 || (look.holds == HOLDS_SEED && needs_token(cell, look.side))) {
        draw_middle(cell, (Style){army_ink(look.side), paper, TRAIT_BOLD}, army_glyph(look.side));
    } else if (needs_token(cell, look.side)) {
        draw_token(cell, look.side);
    } else {
        draw_round_army(shapes, cell, look, paper);
    }
}

static void draw_brackets(Rect cell, SquareMark mark) {
    static const char *const pairs[][2] = {
        [SQUARE_FLIPPED] = {"'", "'"},  [SQUARE_LAST] = {"(", ")"},    [SQUARE_HINTED] = {"!", "!"},
        [SQUARE_CAPTURED] = {"=", "="}, [SQUARE_POINTER] = {"<", ">"}, [SQUARE_CURSOR] = {"[", "]"},
    };
    const bool is_white_square = mark == SQUARE_CURSOR || mark == SQUARE_POINTER;
    const Style style = {INK_TEXT, INK_PAGE, is_white_square ? TRAIT_REVERSE : 0};
    const Rect edge = {cell.x, cell.y, 1, mark == SQUARE_FLIPPED ? 1 : cell.height};
    canvas_fill(edge, style, pairs[mark][0]);
    canvas_fill((Rect){rect_right(cell) - 1, edge.y, 1, edge.height}, style, pairs[mark][1]);
}

void felt_draw(const Patch *patch) {
    Shapes shapes;
    fit_shapes(&shapes, patch->cell);
    for (int32_t i = 0; i < patch->count.width * patch->count.height; i++) {
        const SquareLook look = patch->looks[i];
        draw_contents(&shapes, patch_cell(patch, i), look, square_paper(look));
        if (!canvas_has_colour() && look.mark != SQUARE_PLAIN) {
            draw_brackets(patch_cell(patch, i), look.mark);
        }
    }
}

void felt_draw_army(Rect cell, Side side) {
    const SquareLook look = {.holds = HOLDS_ARMY, .side = side, .face = DISC_WHOLE};
    felt_draw(&(Patch){cell, {cell.width, cell.height}, {1, 1}, &look});
}
