#include "grid.h"

#include "app/command.h"
#include "plusminus/play/words.h"
#include "plusminus/rules/game.h"
#include "tile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The path, by cell. */
typedef struct {
    uint8_t left_by[PLUS_MAX_CELLS]; /* the latest Step from each, or STEP_COUNT */
    uint8_t ink[PLUS_MAX_CELLS];
    bool is_line;
    int32_t fatal; /* the cell whose sum failed, or NO_CELL */
} Trail;

static void paint_step(Pixels *pixels, const Tiling *tiling, Rect from, Step step, Ink ink) {
    const int32_t thickness = tiling->pitch.height / 4 + 1;
    const Rect nib = {tile_column(from) - thickness / 2,
                      tile_row(from) * PIXELS_A_ROW + 1 - thickness / 2, thickness, thickness};
    pixels_line(pixels, nib, step_across(step) * tiling->pitch.width,
                step_down(step) * tiling->pitch.height * PIXELS_A_ROW, ink);
}

/* Follows the path back from the player. Where cells are used up it is a line, and on a board that
 * has been cleared it runs through the rainbow. */
static void trace_path(const Grid *grid, const Tiling *tiling, Pixels *pixels, Trail *trail) {
    const PlusMinus *game = grid->game;
    const bool is_cleared = game->ending == END_CLEARED;
    trail->is_line = game->setup.dots && tiling->pitch.height > 1 && canvas_has_blocks();
    int32_t length = (int32_t)strlen(grid->path);
    memset(trail->left_by, STEP_COUNT, sizeof trail->left_by);
    trail->fatal = NO_CELL;
    if (game->ending == END_OVERFLOW && length > 0) {
        trail->fatal = plus_destination(game, step_from_key(grid->path[--length]));
    }
    if (game->setup.clear && game->ending == END_NONE) {
        return;
    }
    for (int32_t cell = game->at, i = length - 1; i >= 0; i--) {
        const Step step = step_from_key(grid->path[i]);
        const Ink ink = is_cleared ? rainbow_ink(i * RAINBOW_INKS / length) : INK_PATH;
        cell -= step_down(step) * game->setup.size + step_across(step);
        if (trail->left_by[cell] == STEP_COUNT) {
            trail->left_by[cell] = (uint8_t)step;
            trail->ink[cell] = (uint8_t)ink;
        }
        if (trail->is_line) {
            paint_step(pixels, tiling, tiling_tile(tiling, &game->setup, cell), step, ink);
        }
    }
}

/* On a chequered board, the only operator with which a cell can be entered. */
static Operator entry_sign(const PlusMinus *game, int32_t cell) {
    const int32_t size = game->setup.size;
    const int32_t parity = (cell / size + cell % size + game->at / size + game->at % size) % 2;
    return parity == 1 ? game->sign : operator_other(game->sign);
}

/* STEP_COUNT for a cell that is not in reach. */
static Step step_to(const Grid *grid, int32_t cell) {
    if (grid->game->ending != END_NONE || grid->watched) {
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
        return (Style){INK_BLACK, INK_HINT, canvas_has_colour() ? 0 : TRAIT_REVERSE};
    }
    if (plus_is_cornered(grid->game)) {
        return (Style){INK_WHITE, INK_ALARM, 0};
    }
    const bool remembered = plus_hidden(grid->game, cell) && plus_known(grid->game, cell);
    return (Style){INK_ON_REACH, INK_REACH, remembered ? TRAIT_DIM : 0};
}

static Style style_out_of_reach(const PlusMinus *game, int32_t cell) {
    Style style = {plus_hidden(game, cell) ? INK_FADED : INK_NUMBER, INK_TILE, 0};
    if (is_chequered(&game->setup)) {
        style.paper = entry_sign(game, cell) == OPERATOR_PLUS ? INK_ADDING : INK_SUBTRACTING;
    }
    return style;
}

static const char *arrow_for(Step step) {
    static const Glyph arrows[STEP_COUNT] = {
        [STEP_UP] = GLYPH_ARROW_UP,
        [STEP_RIGHT] = GLYPH_ARROW_RIGHT,
        [STEP_DOWN] = GLYPH_ARROW_DOWN,
        [STEP_LEFT] = GLYPH_ARROW_LEFT,
        [STEP_UP_RIGHT] = GLYPH_ARROW_UP_RIGHT,
        [STEP_DOWN_RIGHT] = GLYPH_ARROW_DOWN_RIGHT,
        [STEP_DOWN_LEFT] = GLYPH_ARROW_DOWN_LEFT,
        [STEP_UP_LEFT] = GLYPH_ARROW_UP_LEFT,
    };
    return step != STEP_COUNT ? glyph(arrows[step]) : "";
}

static void show_used_cell(const Trail *trail, int32_t cell, Tile *tile) {
    const Step left_by = (Step)trail->left_by[cell];
    tile->is_number = false;
    tile->style = ON_PAGE(left_by != STEP_COUNT ? (Ink)trail->ink[cell] : INK_FADED);
    tile->is_knot = left_by != STEP_COUNT && trail->is_line;
    string_copy(tile->text, sizeof tile->text,
                left_by != STEP_COUNT ? arrow_for(left_by) : glyph(GLYPH_DOT));
}

static void show_number(const PlusMinus *game, int32_t cell, Tile *tile) {
    tile->style = style_out_of_reach(game, cell);
    if (!plus_known(game, cell)) {
        return;
    }
    snprintf(tile->text, sizeof tile->text, "%d", game->cells[cell]);
    if (is_chequered(&game->setup)) {
        tile->note =
            glyph(entry_sign(game, cell) == OPERATOR_PLUS ? GLYPH_ADDING : GLYPH_SUBTRACTING);
    }
}

static Tile tile_for(const Grid *grid, const Trail *trail, int32_t cell) {
    const PlusMinus *game = grid->game;
    const Step step = step_to(grid, cell);
    Tile tile = {.text = "?", .is_number = true, .note = "", .arrow = ""};
    if (cell == game->at) {
        snprintf(tile.text, sizeof tile.text, "%d", game->value);
        tile.sign = operator_symbol(game->sign);
        tile.style = (Style){INK_BLACK, INK_CURRENT, 0};
        return tile;
    }
    if (game->cells[cell] == DOT) {
        show_used_cell(trail, cell, &tile);
    } else {
        show_number(game, cell, &tile);
        tile.arrow = arrow_for((Step)trail->left_by[cell]);
    }
    if (step != STEP_COUNT) {
        tile.is_knot = false;
        tile.style = style_in_reach(grid, cell, step);
        tile.key = direction_key(direction_for(step));
    } else if (cell == trail->fatal) {
        tile.style = (Style){INK_WHITE, INK_ALARM, 0};
    }
    if (cell == grid->noticed) {
        tile.style = (Style){INK_WHITE, INK_NOTICED, canvas_has_colour() ? 0 : TRAIT_UNDERLINE};
    }
    return tile;
}

void grid_draw(const Grid *grid, const Tiling *tiling) {
    const PlusSetup *setup = &grid->game->setup;
    const int32_t count = tiling->view.width * tiling->view.height;
    const TileFont font = tile_font(tiling_tile(tiling, setup, 0), setup->max + 1);
    Pixels pixels = pixels_begin(tiling->area, INK_PAGE);
    pixels.may_show_seams = true;
    Trail trail;
    trace_path(grid, tiling, &pixels, &trail);
    Tile *tiles = allocate((size_t)count, sizeof *tiles);
    for (int32_t i = 0; i < count; i++) {
        const int32_t cell = tiling_cell(tiling, setup, i);
        tiles[i] = tile_for(grid, &trail, cell);
        tile_paint(&pixels, &tiles[i], tiling_tile(tiling, setup, cell), font);
    }
    pixels_show(&pixels);
    for (int32_t i = 0; i < count; i++) {
        tile_write(&tiles[i], tiling_tile(tiling, setup, tiling_cell(tiling, setup, i)), font);
    }
    free(tiles);
}

/* Where the player is on a board that scrolls, on the side that the marker leaves free. */
static void draw_place(const PlusMinus *game, const Tiling *tiling, Rect frame) {
    enum { PLACE_WIDTH = 10 };
    const int32_t size = game->setup.size;
    const int32_t column = game->at % size;
    const bool marker_at_right = 2 * (column - tiling->view.x) >= tiling->view.width;
    const int32_t x = marker_at_right ? frame.x + 1 : rect_right(frame) - 1 - PLACE_WIDTH;
    draw_format(x, rect_bottom(frame) - 1, PLACE_WIDTH, ON_PAGE(INK_DIM), " %d,%d/%d ", column + 1,
                game->at / size + 1, size);
}

void grid_draw_markers(const PlusMinus *game, const Tiling *tiling, Rect frame) {
    const Style style = ON_PAGE(INK_TEXT);
    const Rect tile = tiling_tile(tiling, &game->setup, game->at);
    if (tiling->view.width < game->setup.size || tiling->view.height < game->setup.size) {
        draw_place(game, tiling, frame);
    }
    canvas_text(tile_column(tile), frame.y, 1, style, glyph(GLYPH_POINT_DOWN));
    canvas_text(tile_column(tile), rect_bottom(frame) - 1, 1, style, glyph(GLYPH_POINT_UP));
    canvas_text(frame.x, tile_row(tile), 1, style, glyph(GLYPH_POINT_RIGHT));
    canvas_text(rect_right(frame) - 1, tile_row(tile), 1, style, glyph(GLYPH_POINT_LEFT));
}
