#include "grid.h"

#include <stdio.h>

enum { NUMBER_TEXT = 16, PLACE_WIDTH = 10, HALF_EDGED_PITCH = 3 };

/* What a tile shows: a number or a symbol, and a mark at its right. */
typedef struct {
    char text[NUMBER_TEXT];
    const char *mark;
    Style style;
} Face;

/* On a chequered board, the only operator with which a cell can be entered. */
static Operator entry_sign(const PlusMinus *game, int32_t cell) {
    const int32_t size = game->setup.size;
    const int32_t parity = (cell / size + cell % size + game->at / size + game->at % size) % 2;
    return parity == 1 ? game->sign : operator_other(game->sign);
}

/* STEP_COUNT for a cell that is not lit: out of reach, or on a board that is only being watched. */
static Step step_to(const Grid *grid, int32_t cell) {
    if (grid->game->ending != END_NONE || grid->trail != NULL) {
        return STEP_COUNT;
    }
    Step step = STEP_UP;
    while (step < STEP_COUNT && plus_destination(grid->game, step) != cell) {
        step++;
    }
    return step;
}

static Style style_in_reach(const Grid *grid, int32_t cell, Step step) {
    if (step == grid->hint) {
        return (Style){INK_ON_LIGHT, INK_CURSOR, TRAIT_BOLD};
    }
    const bool remembered = plus_hidden(grid->game, cell) && plus_known(grid->game, cell);
    return (Style){INK_ON_REACH, INK_REACH, remembered ? TRAIT_DIM : 0};
}

static Style style_out_of_reach(const PlusMinus *game, int32_t cell) {
    if (game->cells[cell] == DOT) {
        return (Style){INK_FADED, INK_SLATE, 0};
    }
    Style style = {plus_hidden(game, cell) ? INK_FADED : INK_NUMBER, INK_TILE, 0};
    if (is_chequered(&game->setup)) {
        style.paper = entry_sign(game, cell) == OPERATOR_PLUS ? INK_ADDING : INK_SUBTRACTING;
    }
    return style;
}

static Face face_of_player(const PlusMinus *game) {
    Face face = {.mark = game->sign == OPERATOR_PLUS ? "+" : "-",
                 .style = {INK_ON_LIGHT, INK_CURRENT, TRAIT_BOLD}};
    snprintf(face.text, sizeof face.text, "%d", game->value);
    return face;
}

static Face face_of_trail(Step step) {
    Face face = {.mark = "", .style = {INK_NUMBER, INK_SLATE, TRAIT_BOLD}};
    string_copy(face.text, sizeof face.text, glyph((Glyph)(GLYPH_ARROW_UP + step)));
    return face;
}

static Face face_of(const Grid *grid, int32_t cell) {
    const PlusMinus *game = grid->game;
    if (cell == game->at) {
        return face_of_player(game);
    }
    if (grid->trail != NULL && grid->trail[cell] != STEP_COUNT) {
        return face_of_trail((Step)grid->trail[cell]);
    }
    const Step step = step_to(grid, cell);
    Face face = {.text = "?", .mark = ""};
    face.style =
        step != STEP_COUNT ? style_in_reach(grid, cell, step) : style_out_of_reach(game, cell);
    if (game->cells[cell] == DOT) {
        string_copy(face.text, sizeof face.text, glyph(GLYPH_DOT));
    } else if (plus_known(game, cell)) {
        snprintf(face.text, sizeof face.text, "%d", game->cells[cell]);
        if (is_chequered(&game->setup)) {
            face.mark =
                glyph(entry_sign(game, cell) == OPERATOR_PLUS ? GLYPH_ADDING : GLYPH_SUBTRACTING);
        }
    }
    return face;
}

/* Where tiles leave no row between them, half blocks make the gap. */
static void fill_tile(const PlusLayout *layout, Rect tile, Style style, bool is_player) {
    const Rect middle = {tile.x, rect_middle_row(tile), tile.width, 1};
    if (layout->pitch_y != HALF_EDGED_PITCH) {
        canvas_fill(canvas_has_colour() || is_player ? tile : middle, style, " ");
        return;
    }
    canvas_fill(middle, style, " ");
    if (canvas_has_colour() && canvas_has_utf8()) {
        const Style edge = {style.paper, INK_SLATE, 0};
        canvas_fill((Rect){tile.x, middle.y - 1, tile.width, 1}, edge, glyph(GLYPH_LOWER));
        canvas_fill((Rect){tile.x, middle.y + 1, tile.width, 1}, edge, glyph(GLYPH_UPPER));
    }
}

/* Numbers end in one column, which centres the widest that the game can have. */
static void draw_cell(const Grid *grid, const PlusLayout *layout, int32_t cell) {
    const PlusSetup *setup = &grid->game->setup;
    const Rect tile = plus_layout_tile(layout, setup, cell);
    const Face face = face_of(grid, cell);
    const int32_t digits = snprintf(NULL, 0, "%d", setup->max + 1);
    const int32_t end = tile.x + min32(max32((tile.width + digits) / 2, digits), tile.width - 1);
    fill_tile(layout, tile, face.style, cell == grid->game->at);
    canvas_text(end - canvas_measure(face.text), rect_middle_row(tile), tile.width, face.style,
                face.text);
    canvas_text(end, rect_middle_row(tile), 1, face.style, face.mark);
}

/* Where the player is on a board that scrolls, on the side that the marker leaves free. */
static void draw_place(const PlusMinus *game, const PlusLayout *layout) {
    const int32_t size = game->setup.size;
    const int32_t column = game->at % size;
    const Rect frame = layout->frame;
    const bool marker_at_right = 2 * (column - layout->view.x) >= layout->view.width;
    const int32_t x = marker_at_right ? frame.x + 1 : frame.x + frame.width - 1 - PLACE_WIDTH;
    draw_format(x, frame.y + frame.height - 1, PLACE_WIDTH, (Style){INK_FADED, INK_SLATE, 0},
                " %d,%d/%d ", column + 1, game->at / size + 1, size);
}

/* The original's four markers point at the player from the edges. */
static void draw_markers(const PlusMinus *game, const PlusLayout *layout) {
    const Style style = {INK_MARKER, INK_SLATE, TRAIT_BOLD};
    const Rect frame = layout->frame;
    const Rect tile = plus_layout_tile(layout, &game->setup, game->at);
    const int32_t x = tile.x + (layout->pitch_x - 1) / 2;
    const int32_t y = rect_middle_row(tile);
    canvas_text(x, frame.y, 1, style, glyph(GLYPH_MARK_TOP));
    canvas_text(x, frame.y + frame.height - 1, 1, style, glyph(GLYPH_MARK_BOTTOM));
    canvas_text(frame.x, y, 1, style, glyph(GLYPH_MARK_LEFT));
    canvas_text(frame.x + frame.width - 1, y, 1, style, glyph(GLYPH_MARK_RIGHT));
}

void grid_draw(const Grid *grid, const PlusLayout *layout) {
    const int32_t size = grid->game->setup.size;
    const Rect view = layout->view;
    canvas_fill(layout->frame, (Style){INK_NUMBER, INK_SLATE, 0}, " ");
    draw_box(layout->frame, (Style){INK_FADED, INK_SLATE, 0});
    for (int32_t row = view.y; row < view.y + view.height; row++) {
        for (int32_t column = view.x; column < view.x + view.width; column++) {
            draw_cell(grid, layout, row * size + column);
        }
    }
    if (view.width < size || view.height < size) {
        draw_place(grid->game, layout);
    }
    draw_markers(grid->game, layout);
}
