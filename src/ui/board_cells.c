/* The 64 cells. Every mark is a character as well as a colour. */
#include "board_view.h"

#include "logica/engine/player.h"

#include <stdio.h>

typedef struct {
    Position position;
    Squares placed;
    Squares flipped;
    Squares legal;
    Squares captured; /* by the line being chosen, or suggested */
    Squares pointer;  /* the second white square */
} Marks;

typedef struct {
    Ink paper;
    const char *left;
    const char *right;
} Dress;

static Marks find_marks(const Scene *scene) {
    const Logica *game = scene->game;
    Marks marks = {.position = logica_position(game, scene->shown)};
    const Board board = marks.position.board;
    /* All that one side did in a row, when the other had to pass. */
    for (int32_t i = scene->shown - 1;
         i >= 0 && game->plies[i].before.side == game->plies[scene->shown - 1].before.side; i--) {
        const Ply *ply = &game->plies[i];
        if (ply->move.square != SQUARE_PASS) {
            marks.placed |= square_bit(ply->move.square);
            marks.flipped |= board_flips(ply->before.board, ply->move);
        }
    }
    marks.legal = scene->mark_legal ? board_legal(board) : 0;
    if (scene->line != LINE_ALL) {
        marks.captured = board_flips(board, (Move){(uint8_t)scene->cursor, (uint8_t)scene->line});
        marks.pointer = square_bit(square_step(scene->cursor, scene->line));
    } else if (scene->suggestion != NULL && scene->suggestion->line != LINE_ALL &&
               scene->values == NULL) {
        marks.captured = board_flips(board, *scene->suggestion);
    }
    return marks;
}

static Dress dress_for(const Scene *scene, const Marks *marks, int32_t square) {
    const Squares bit = square_bit(square);
    if (square == scene->cursor) {
        return (Dress){INK_CURSOR, "[", "]"};
    }
    if ((marks->pointer & bit) != 0) {
        return (Dress){INK_CURSOR, "<", ">"};
    }
    if ((marks->captured & bit) != 0) {
        return (Dress){INK_CAPTURE, glyph(GLYPH_CAPTURE), glyph(GLYPH_CAPTURE)};
    }
    if (scene->suggestion != NULL && scene->suggestion->square == square) {
        return (Dress){INK_HINT, " ", " "};
    }
    if ((marks->placed & bit) != 0) {
        return (Dress){INK_LAST, "(", ")"};
    }
    if ((marks->flipped & bit) != 0) {
        return (Dress){INK_FLIPPED, glyph(GLYPH_FLIPPED), glyph(GLYPH_FLIPPED)};
    }
    return (Dress){INK_FELT, " ", " "};
}

/* The best of a square's moves, which are sorted. */
static bool draw_value(const Answer *values, int32_t square, Rect cell, Style style) {
    for (int32_t i = 0; values != NULL && i < values->count; i++) {
        if (values->moves[i].move.square == square) {
            char text[16];
            snprintf(text, sizeof text, "%+d", score_armies(values->moves[i].score));
            style.traits = values->exact ? TRAIT_BOLD | TRAIT_UNDERLINE : 0;
            canvas_fill((Rect){cell.x, cell.y + (cell.height - 1) / 2, cell.width, 1},
                        (Style){style.ink, style.paper, 0}, " ");
            draw_centred(cell, cell.y + (cell.height - 1) / 2, style, text);
            return true;
        }
    }
    return false;
}

static void draw_piece(Rect cell, Side side, Ink paper, bool light) {
    Style style = {side == SIDE_BLACK ? INK_BLACK : INK_WHITE, paper, TRAIT_BOLD};
    style.ink = light ? INK_ON_LIGHT : style.ink;
    const char *symbol = glyph(side == SIDE_BLACK ? GLYPH_BLACK : GLYPH_WHITE);
    if (cell.height > 1 && canvas_has_blocks()) {
        draw_disc(cell, style, side == SIDE_WHITE);
    } else if (cell.height > 1) {
        canvas_fill((Rect){cell.x + cell.width / 2 - 1, cell.y + (cell.height - 1) / 2, 3,
                           2 - cell.height % 2},
                    style, symbol);
    } else {
        canvas_text(cell.x + 1, cell.y, 1, style, symbol);
    }
}

static void draw_cell(const Scene *scene, const Marks *marks, int32_t square, Rect cell) {
    const Squares bit = square_bit(square);
    const Dress dress = dress_for(scene, marks, square);
    const bool light =
        dress.paper == INK_CURSOR || dress.paper == INK_CAPTURE || dress.paper == INK_HINT;
    const Style style = {light ? INK_ON_LIGHT : INK_LEGAL, dress.paper, 0};
    const int32_t middle = cell.y + (cell.height - 1) / 2;
    const bool empty = (board_empty(marks->position.board) & bit) != 0;
    canvas_fill(cell, style, " ");
    if (!empty) {
        draw_piece(cell,
                   (position_armies(marks->position, SIDE_BLACK) & bit) != 0 ? SIDE_BLACK
                                                                             : SIDE_WHITE,
                   dress.paper, light);
    } else if (square == scene->cursor && scene->line != LINE_ALL) {
        draw_piece(cell, marks->position.side, dress.paper, light);
    } else if (draw_value(scene->values, square, cell, style)) {
        return;
    } else if (scene->suggestion != NULL && scene->suggestion->square == square) {
        draw_centred(cell, middle, style, glyph(GLYPH_HINT));
    } else if ((marks->legal & bit) != 0) {
        draw_centred(cell, middle, style, glyph(GLYPH_LEGAL));
    }
    /* A large disc fills its cell, so its marks stand on the lines beside it. */
    const int32_t out = cell.height > 1 && canvas_has_blocks();
    const Style beside = out ? (Style){INK_WHITE, INK_FELT, TRAIT_BOLD} : style;
    if (dress.left[0] != ' ') {
        canvas_text(cell.x - out, middle, 1, beside, dress.left);
        canvas_text(cell.x + cell.width - 1 + out, middle, 1, beside, dress.right);
    }
}

void draw_cells(const Scene *scene, const Layout *layout) {
    const Marks marks = find_marks(scene);
    const int32_t line = layout->pitch_y > 1;
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        const Rect cell = {layout->cells.x + square % 8 * layout->pitch_x,
                           layout->cells.y + square / 8 * layout->pitch_y, layout->pitch_x - line,
                           layout->pitch_y - line};
        if (scene->hidden) {
            canvas_fill(cell, (Style){INK_GRID, INK_FELT, 0}, " ");
        } else {
            draw_cell(scene, &marks, square, cell);
        }
        /* With no grid, something must show where the cells are. */
        const Squares blank = board_empty(marks.position.board) & ~marks.legal;
        if (!line && (blank & square_bit(square)) != 0 &&
            dress_for(scene, &marks, square).paper == INK_FELT) {
            canvas_text(cell.x + 1, cell.y, 1, (Style){INK_GRID, INK_FELT, 0}, ".");
        }
    }
}
