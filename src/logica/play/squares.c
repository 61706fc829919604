/* The 64 squares and the armies on them. Every mark is a character as well as a colour. */
#include "squares.h"

#include "logica/engine/player.h"

typedef struct {
    Position position;
    Squares placed;
    Squares flipped;
    Squares legal;
    Squares suggested;
    Squares captured; /* by the line being chosen, or suggested */
    Squares pointer;  /* the second white square */
} Marks;

/* A square's colour, and the characters on each side of its middle. */
typedef struct {
    Ink paper;
    const char *left; /* NULL for none */
    const char *right;
} Highlight;

const char *army_glyph(Side side) {
    return glyph(side == SIDE_BLACK ? GLYPH_BLACK : GLYPH_WHITE);
}

static Ink army_ink(Side side) {
    return side == SIDE_BLACK ? INK_BLACK : INK_WHITE;
}

void draw_army(int32_t x, int32_t y, Side side) {
    draw_format(x, y, ARMY_WIDTH, (Style){army_ink(side), INK_FELT, TRAIT_BOLD}, " %s ",
                army_glyph(side));
}

/* All that one side did in a row, when the other had to pass. */
static void mark_last_turn(const Scene *scene, Marks *marks) {
    const Ply *plies = scene->game->plies;
    const int32_t last = scene->shown - 1;
    for (int32_t i = last; i >= 0 && plies[i].before.side == plies[last].before.side; i--) {
        if (plies[i].move.square != SQUARE_PASS) {
            marks->placed |= square_bit(plies[i].move.square);
            marks->flipped |= board_flips(plies[i].before.board, plies[i].move);
        }
    }
}

static Marks find_marks(const Scene *scene) {
    Marks marks = {.position = logica_position(scene->game, scene->shown)};
    const Board board = marks.position.board;
    const Move *suggestion = scene->suggestion;
    mark_last_turn(scene, &marks);
    if (scene->mark_legal) {
        marks.legal = board_legal(board);
    }
    if (suggestion != NULL && suggestion->square != SQUARE_PASS) {
        marks.suggested = square_bit(suggestion->square);
    }
    if (scene->line != LINE_ALL) {
        marks.captured = board_flips(board, (Move){(uint8_t)scene->cursor, (uint8_t)scene->line});
        marks.pointer = square_bit(square_step(scene->cursor, scene->line));
    } else if (suggestion != NULL && suggestion->line != LINE_ALL && scene->values == NULL) {
        marks.captured = board_flips(board, *suggestion);
    }
    return marks;
}

static Highlight highlight_of(const Scene *scene, const Marks *marks, int32_t square) {
    if (square == scene->cursor) {
        return (Highlight){INK_CURSOR, "[", "]"};
    }
    if (squares_have(marks->pointer, square)) {
        return (Highlight){INK_CURSOR, "<", ">"};
    }
    if (squares_have(marks->captured, square)) {
        return (Highlight){INK_CAPTURE, glyph(GLYPH_CAPTURE), glyph(GLYPH_CAPTURE)};
    }
    if (squares_have(marks->suggested, square)) {
        return (Highlight){.paper = INK_HINT};
    }
    if (squares_have(marks->placed, square)) {
        return (Highlight){INK_LAST, "(", ")"};
    }
    if (squares_have(marks->flipped, square)) {
        return (Highlight){INK_FLIPPED, glyph(GLYPH_FLIPPED), glyph(GLYPH_FLIPPED)};
    }
    return (Highlight){.paper = INK_FELT};
}

static bool is_light(Ink paper) {
    return paper == INK_CURSOR || paper == INK_CAPTURE || paper == INK_HINT;
}

static bool holds_large_disc(Rect cell) {
    return cell.height > 1 && canvas_has_blocks();
}

static void draw_piece(Rect cell, Side side, Ink paper) {
    const Style style = {is_light(paper) ? INK_ON_LIGHT : army_ink(side), paper, TRAIT_BOLD};
    const int32_t middle = rect_middle_row(cell);
    if (holds_large_disc(cell)) {
        draw_disc(cell, style, side == SIDE_WHITE);
    } else if (cell.height > 1) {
        const int32_t rows = cell.height % 2 == 0 ? 2 : 1;
        canvas_fill((Rect){cell.x + (cell.width - ARMY_WIDTH) / 2, middle, ARMY_WIDTH, rows}, style,
                    army_glyph(side));
    } else {
        draw_centred(cell, middle, style, army_glyph(side));
    }
}

/* The best of a square's moves, which are sorted. NULL if it has none. */
static const ScoredMove *value_of(const Answer *values, int32_t square) {
    for (int32_t i = 0; values != NULL && i < values->count; i++) {
        if (values->moves[i].move.square == square) {
            return &values->moves[i];
        }
    }
    return NULL;
}

static void draw_value(Rect cell, Style style, int32_t score, bool exact) {
    Text text = {0};
    text_printf(&text, "%+d", score_armies(score));
    style.traits = exact ? TRAIT_BOLD | TRAIT_UNDERLINE : 0;
    draw_centred(cell, rect_middle_row(cell), style, text.data);
    text_free(&text);
}

/* A large disc fills its cell, so its marks stand on the lines beside it. */
static void draw_sides(Rect cell, Style style, Highlight highlight) {
    if (holds_large_disc(cell)) {
        cell.x--;
        cell.width += 2;
        style = (Style){INK_WHITE, INK_FELT, TRAIT_BOLD};
    }
    canvas_text(cell.x, rect_middle_row(cell), 1, style, highlight.left);
    canvas_text(cell.x + cell.width - 1, rect_middle_row(cell), 1, style, highlight.right);
}

static void draw_square(const Scene *scene, const Layout *layout, const Marks *marks,
                        int32_t square) {
    const Rect cell = layout_square(layout, square);
    const Highlight highlight = highlight_of(scene, marks, square);
    const Style style = {is_light(highlight.paper) ? INK_ON_LIGHT : INK_LEGAL, highlight.paper, 0};
    const ScoredMove *value = value_of(scene->values, square);
    canvas_fill(cell, style, " ");
    if (squares_have(position_armies(marks->position, SIDE_BLACK), square)) {
        draw_piece(cell, SIDE_BLACK, highlight.paper);
    } else if (squares_have(position_armies(marks->position, SIDE_WHITE), square)) {
        draw_piece(cell, SIDE_WHITE, highlight.paper);
    } else if (square == scene->cursor && scene->line != LINE_ALL) {
        draw_piece(cell, marks->position.side, highlight.paper);
    } else if (value != NULL) {
        draw_value(cell, style, value->score, scene->values->exact);
        return; /* it needs the columns of the side marks */
    } else if (squares_have(marks->suggested, square)) {
        draw_centred(cell, rect_middle_row(cell), style, glyph(GLYPH_HINT));
    } else if (squares_have(marks->legal, square)) {
        draw_centred(cell, rect_middle_row(cell), style, glyph(GLYPH_LEGAL));
    } else if (layout->style == BOARD_COMPACT && highlight.paper == INK_FELT) {
        /* With no grid, something must show where the squares are. */
        draw_centred(cell, cell.y, (Style){INK_GRID, INK_FELT, 0}, ".");
    }
    if (highlight.left != NULL) {
        draw_sides(cell, style, highlight);
    }
}

void squares_draw(const Scene *scene, const Layout *layout) {
    const Marks marks = find_marks(scene);
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        if (scene->hidden) {
            canvas_fill(layout_square(layout, square), (Style){INK_GRID, INK_FELT, 0}, " ");
        } else {
            draw_square(scene, layout, &marks, square);
        }
    }
}
