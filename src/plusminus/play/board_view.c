/* The board of +-: the size and place of its tiles, what each shows, and the markers round it. */
#include "tiles.h"

#include "plusminus/play/words.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    COLUMNS_PER_ROW = 2, /* a character is about twice as tall as it is wide */
    SCROLL_MARGIN = 2,   /* the cells to keep in view beyond the player */
    MAX_TILE_ROWS = 12,
    THREE_DIGIT_MAX = 99 /* from this -m on, a value can have three digits */
};

/* Tall tiles have two rows or more, and gaps between them. Flat and narrow tiles have one row. */
static const Size min_tall_pitch = {5, 2};
static const Size min_path_pitch = {4, 2};
static const Size flat_pitch = {4, 1};
static const Size narrow_pitch = {3, 1};

/* Tiles of one row are left to the terminal's own font, which is clearer at that size. */
static bool is_picture(const Tiling *tiling) {
    return canvas_has_pictures() && tiling->pitch.height > 1;
}

/* Returns the columns between two tall tiles. A picture leaves its gaps in pixels. */
static int32_t tall_gap(void) {
    return canvas_has_pictures() ? 0 : 1;
}

static int32_t gap_of(const Tiling *tiling) {
    return tiling->pitch.height > 1 ? tall_gap() : 0;
}

/* The greatest width for a tile of `rows` rows. One of three rows is square, so that a diagonal of
 * the path looks straight. The others are wider, to hold a key beside the number, or large
 * digits. */
static int32_t max_columns(int32_t rows) {
    enum { SQUARE_ROWS = 3, SIDE_ROOM = 4 };
    if (canvas_has_pictures()) {
        return max32(canvas_square_columns(rows), min_tall_pitch.width);
    }
    return COLUMNS_PER_ROW * rows + (rows == SQUARE_ROWS ? 0 : SIDE_ROOM - rows % 2);
}

/* Returns the largest pitch at which tall tiles fit, or {0} if none do. Without half blocks the
 * pitch must be even: an odd number of rows, so that one is in the middle, and one for the gap. */
static Size tall_pitch(Size cells, Size room) {
    for (int32_t rows = MAX_TILE_ROWS; rows >= min_tall_pitch.height; rows--) {
        const int32_t columns = min32((room.width + tall_gap()) / cells.width, max_columns(rows));
        if (rows * cells.height <= room.height &&
            columns >= max32(min32(COLUMNS_PER_ROW * rows, canvas_square_columns(rows)),
                             min_tall_pitch.width) &&
            (rows % 2 == 0 || canvas_has_blocks() || canvas_has_pictures())) {
            return (Size){columns, rows};
        }
    }
    return (Size){0};
}

static Size tiles_size(const Tiling *tiling) {
    return (Size){tiling->view.width * tiling->pitch.width - gap_of(tiling),
                  tiling->view.height * tiling->pitch.height};
}

Tiling tiling_fit(Rect area, Rect view) {
    Tiling tiling = {
        .view = rect_centred(
            view, (Size){min32(view.width, (area.width + tall_gap()) / min_tall_pitch.width),
                         min32(view.height, area.height / min_tall_pitch.height)})};
    tiling.pitch =
        tall_pitch((Size){tiling.view.width, tiling.view.height}, (Size){area.width, area.height});
    assert(tiling.pitch.width > 0);
    tiling.area = rect_centred(area, tiles_size(&tiling));
    return tiling;
}

Tiling tiling_for_path(Rect room, int32_t board_size) {
    Tiling tiling = {
        .view = {0, 0, board_size, board_size},
        .is_for_path = true,
        .pitch = tall_pitch((Size){board_size, board_size}, (Size){room.width, room.height})};
    if (tiling.pitch.height <= min_path_pitch.height) {
        tiling.pitch = min_path_pitch;
    }
    const Size size = tiles_size(&tiling);
    if (size.width <= room.width && size.height <= room.height) {
        tiling.area = (Rect){room.x, room.y, size.width, size.height};
    }
    return tiling;
}

/* Returns the first column or row to show. It stays `first` unless that would hide the cells round
 * the player. */
static int32_t scroll(int32_t first, int32_t at, int32_t shown, int32_t size) {
    const int32_t margin = min32(SCROLL_MARGIN, (shown - 1) / 2);
    return clamp32(clamp32(first, at + margin - shown + 1, at - margin), 0, size - shown);
}

Size tiling_plan(Tiling *tiling, const PlusMinus *game, Size room) {
    const int32_t size = game->setup.size;
    Rect *view = &tiling->view;
    tiling->pitch = tall_pitch((Size){size, size}, room);
    if (tiling->pitch.width == 0) {
        const bool is_wide =
            size * flat_pitch.width <= room.width || game->setup.max >= THREE_DIGIT_MAX;
        tiling->pitch = is_wide ? flat_pitch : narrow_pitch;
    }
    view->width = tiling->pitch.height > 1 ? size : min32(size, room.width / tiling->pitch.width);
    view->height = min32(size, room.height);
    view->x = scroll(view->x, game->at % size, view->width, size);
    view->y = scroll(view->y, game->at / size, view->height, size);
    return tiles_size(tiling);
}

bool tiling_shows_all(int32_t board_size, Size room) {
    return board_size * flat_pitch.width <= room.width && board_size <= room.height;
}

/* The rectangle of a cell's tile, without the gap after it. For a cell that is out of view, it is
 * outside the tiling's area. */
static Rect tiling_tile(const Tiling *tiling, const PlusSetup *setup, int32_t cell) {
    const Size pitch = tiling->pitch;
    return (Rect){tiling->area.x + (cell % setup->size - tiling->view.x) * pitch.width,
                  tiling->area.y + (cell / setup->size - tiling->view.y) * pitch.height,
                  pitch.width - gap_of(tiling), pitch.height};
}

/* The cell at `index` among those in view, counted row by row. */
static int32_t tiling_cell(const Tiling *tiling, const PlusSetup *setup, int32_t index) {
    const Rect view = tiling->view;
    return (view.y + index / view.width) * setup->size + view.x + index % view.width;
}

Step tiling_step_at(const Tiling *tiling, const PlusMinus *game, int32_t x, int32_t y) {
    if (!rect_contains(tiling->area, x, y)) {
        return STEP_COUNT;
    }
    const int32_t column = tiling->view.x + (x - tiling->area.x) / tiling->pitch.width;
    const int32_t row = tiling->view.y + (y - tiling->area.y) / tiling->pitch.height;
    return plus_step_between(&game->setup, game->at, row * game->setup.size + column);
}

/* The player's path, by cell. */
typedef struct {
    uint8_t steps[PLUS_MAX_CELLS];   /* as in Tile */
    uint8_t colours[PLUS_MAX_CELLS]; /* a Colour, where there are steps */
    int32_t failed_cell;             /* the cell whose sum failed, or NO_CELL */
} Trail;

/* Follows the path back from the player. Only dots are joined, since a line would run through
 * refilled numbers. On a cleared board, the path has the colours of the rainbow. */
static void trace_path(const BoardView *board, Trail *trail) {
    const PlusMinus *game = board->game;
    int32_t length = (int32_t)strlen(board->path);
    *trail = (Trail){.failed_cell = NO_CELL};
    if (game->ending == END_OVERFLOW && length > 0) {
        trail->failed_cell = plus_destination(game, step_from_key(board->path[--length]));
    }
    if (!game->setup.dots || (game->setup.clear && game->ending == END_NONE)) {
        return;
    }
    for (int32_t cell = game->at, i = length - 1; i >= 0; i--) {
        const Step step = step_from_key(board->path[i]);
        cell -= step_dy(step) * game->setup.size + step_dx(step);
        trail->steps[cell] |= (uint8_t)(1U << step);
        trail->colours[cell] =
            (uint8_t)(game->ending == END_CLEARED ? rainbow_colour(i * RAINBOW_LENGTH / length)
                                                  : COLOUR_PATH);
    }
}

/* On a chequered board, the only operator with which a cell can be entered. */
static Operator entry_sign(const PlusMinus *game, int32_t cell) {
    const int32_t size = game->setup.size;
    const int32_t parity = (cell / size + cell % size + game->at / size + game->at % size) % 2;
    return parity == 1 ? game->sign : operator_other(game->sign);
}

/* The step that the player can take onto `cell`, or STEP_COUNT. */
static Step step_to(const BoardView *board, int32_t cell) {
    if (board->game->ending != END_NONE || board->is_replay) {
        return STEP_COUNT;
    }
    Step step = STEP_UP;
    while (step < STEP_COUNT && plus_destination(board->game, step) != cell) {
        step++;
    }
    return step;
}

static Style style_in_reach(const BoardView *board, int32_t cell, Step step) {
    if (step == board->hint) {
        return (Style){COLOUR_BLACK, COLOUR_HINT, canvas_has_colour() ? 0 : ATTR_REVERSE};
    }
    if (plus_is_cornered(board->game)) {
        return (Style){COLOUR_WHITE, COLOUR_ALARM, 0};
    }
    const bool remembered = plus_is_hidden(board->game, cell) && plus_is_known(board->game, cell);
    return (Style){COLOUR_REACHABLE_TEXT, COLOUR_REACHABLE, remembered ? ATTR_DIM : 0};
}

static Style style_out_of_reach(const PlusMinus *game, int32_t cell) {
    Style style = {plus_is_hidden(game, cell) ? COLOUR_FADED : COLOUR_NUMBER, COLOUR_TILE, 0};
    if (is_chequered(&game->setup)) {
        style.bg = entry_sign(game, cell) == OPERATOR_PLUS ? COLOUR_PLUS : COLOUR_MINUS;
    }
    return style;
}

static void fill_in_number(const PlusMinus *game, int32_t cell, Tile *tile) {
    tile->resting_style = style_out_of_reach(game, cell);
    if (!plus_is_known(game, cell)) {
        string_copy(tile->number, sizeof tile->number, "?");
        return;
    }
    snprintf(tile->number, sizeof tile->number, "%d", game->cells[cell]);
    if (is_chequered(&game->setup)) {
        tile->entry_sign = operator_symbol(entry_sign(game, cell));
    }
}

static Tile tile_for(const BoardView *board, const Trail *trail, int32_t cell) {
    const PlusMinus *game = board->game;
    const Step step = step_to(board, cell);
    Tile tile = {.steps = trail->steps[cell], .path_colour = (Colour)trail->colours[cell]};
    if (cell == game->at) {
        snprintf(tile.number, sizeof tile.number, "%d", game->value);
        tile.sign = operator_symbol(game->sign);
        tile.style = tile.resting_style = (Style){COLOUR_BLACK, COLOUR_CURRENT, 0};
        return tile;
    }
    if (game->cells[cell] == DOT) {
        tile.resting_style = ON_PAGE(tile.steps != 0 ? tile.path_colour : COLOUR_FADED);
    } else {
        fill_in_number(game, cell, &tile);
    }
    tile.style = tile.resting_style;
    if (step != STEP_COUNT) {
        tile.style = style_in_reach(board, cell, step);
        tile.key = plus_step_key(step);
    } else if (cell == trail->failed_cell) {
        tile.style = (Style){COLOUR_WHITE, COLOUR_ALARM, 0};
    }
    if (cell == board->clue_cell) {
        tile.style =
            (Style){COLOUR_WHITE, COLOUR_HIGHLIGHT, canvas_has_colour() ? 0 : ATTR_UNDERLINE};
    }
    return tile;
}

void board_view_draw(const BoardView *board, const Tiling *tiling) {
    const PlusSetup *setup = &board->game->setup;
    const int32_t count = tiling->view.width * tiling->view.height;
    Trail trail;
    trace_path(board, &trail);
    Tile *tiles = allocate((size_t)count, sizeof *tiles);
    for (int32_t i = 0; i < count; i++) {
        const int32_t cell = tiling_cell(tiling, setup, i);
        tiles[i] = tile_for(board, &trail, cell);
        tiles[i].place = tiling_tile(tiling, setup, cell);
    }
    const TileGrid grid = {tiling, tiles, count, setup->max + 1};
    if (is_picture(tiling)) {
        tiles_draw_picture(&grid);
    } else {
        tiles_draw(&grid);
    }
    free(tiles);
}

/* On a board that scrolls, shows the player's column and row in the frame, on the side that the
 * marker leaves free. */
static void draw_coordinates(const PlusMinus *game, const Tiling *tiling, Rect frame) {
    enum { PLACE_WIDTH = 10 };
    const int32_t size = game->setup.size;
    const int32_t column = game->at % size;
    const bool marker_at_right = 2 * (column - tiling->view.x) >= tiling->view.width;
    const int32_t x = marker_at_right ? frame.x + 1 : rect_right(frame) - 1 - PLACE_WIDTH;
    draw_format(x, rect_bottom(frame) - 1, PLACE_WIDTH, ON_PAGE(COLOUR_DIM), " %d,%d/%d ",
                column + 1, game->at / size + 1, size);
}

void board_view_draw_markers(const PlusMinus *game, const Tiling *tiling, Rect frame) {
    const Style style = ON_PAGE(COLOUR_DIM);
    const Rect tile = tiling_tile(tiling, &game->setup, game->at);
    if (tiling->view.width < game->setup.size || tiling->view.height < game->setup.size) {
        draw_coordinates(game, tiling, frame);
    }
    canvas_text(tile_column(tile), frame.y, 1, style, glyph(GLYPH_TRIANGLE_DOWN));
    canvas_text(tile_column(tile), rect_bottom(frame) - 1, 1, style, glyph(GLYPH_TRIANGLE_UP));
    canvas_text(frame.x, tile_row(tile), 1, style, glyph(GLYPH_TRIANGLE_RIGHT));
    canvas_text(rect_right(frame) - 1, tile_row(tile), 1, style, glyph(GLYPH_TRIANGLE_LEFT));
}
