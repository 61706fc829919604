/* Draws the board of +-: the size and place of its tiles, the look of one tile, and the path that
 * the player has taken over them. */
#include "view.h"

#include "plusminus/play/words.h"
#include "term/pixels.h"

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
static const Size flat_pitch = {4, 1};
static const Size narrow_pitch = {3, 1};

/* The greatest width for a tile of `rows` rows. One of three rows is square, so that a diagonal of
 * the path looks straight. The others are wider, to hold a key beside the number, or large
 * digits. */
static int32_t max_columns(int32_t rows) {
    enum { SQUARE_ROWS = 3, SIDE_ROOM = 4 };
    return COLUMNS_PER_ROW * rows + (rows == SQUARE_ROWS ? 0 : SIDE_ROOM - rows % 2);
}

/* Returns the largest pitch at which tall tiles fit, or {0} if none do. Without half blocks the
 * pitch must be even: an odd number of rows, so that one is in the middle, and one for the gap. */
static Size tall_pitch(Size cells, Size room) {
    for (int32_t rows = MAX_TILE_ROWS; rows >= min_tall_pitch.height; rows--) {
        const int32_t columns = min32((room.width + 1) / cells.width, max_columns(rows));
        if (rows * cells.height <= room.height &&
            columns >= max32(COLUMNS_PER_ROW * rows, min_tall_pitch.width) &&
            (rows % 2 == 0 || canvas_has_blocks())) {
            return (Size){columns, rows};
        }
    }
    return (Size){0};
}

static Size tiles_size(const Tiling *tiling) {
    const int32_t last_gap = tiling->pitch.height > 1 ? 1 : 0;
    return (Size){tiling->view.width * tiling->pitch.width - last_gap,
                  tiling->view.height * tiling->pitch.height};
}

Tiling tiling_fit(Rect area, Rect view) {
    Tiling tiling = {.view = rect_centred(
                         view, (Size){min32(view.width, (area.width + 1) / min_tall_pitch.width),
                                      min32(view.height, area.height / min_tall_pitch.height)})};
    tiling.pitch =
        tall_pitch((Size){tiling.view.width, tiling.view.height}, (Size){area.width, area.height});
    assert(tiling.pitch.width > 0);
    tiling.area = rect_centred(area, tiles_size(&tiling));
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
                  pitch.height > 1 ? pitch.width - 1 : pitch.width, pitch.height};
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

enum { TILE_TEXT = 16, SHADOWED_ROWS = 2, BOXED_ROWS = 3, MARGINS = 2 };

/* A tile is drawn in two passes. Its face and any large digits are pixels, which all tiles paint
 * into one picture. Its text is then written on top. */
typedef struct {
    char text[TILE_TEXT]; /* a number, or a symbol */
    bool is_number;       /* the text is a number or `?`, which large digits can show */
    bool is_on_line;      /* it is a used cell on the path's line, and has no face */
    char sign;            /* the player's operator, or 0 */
    KeyName key;          /* the key that steps onto it */
    const char *note;     /* a symbol at its right, where there is no key */
    const char *arrow;    /* a symbol at its left */
    Style style;          /* with COLOUR_PAGE as its background, it has no face */
} Tile;

/* What all tiles of a board share. */
typedef struct {
    int32_t digits; /* the length of the longest number */
    int32_t scale;  /* the scale of large digits, or 0 for plain text */
} TileFont;

/* A tile's coloured face, in pixels. It fills a tile of one row, and has a shadow under it in a
 * tile of two. A taller tile has a gap of half a row at its top, and a row of its own for the
 * key. */
static Rect face_of(Rect place) {
    Rect face = pixels_of(place);
    if (place.height == SHADOWED_ROWS || (place.height > 1 && !canvas_has_blocks())) {
        face.height -= PIXELS_PER_ROW;
    } else if (place.height > SHADOWED_ROWS) {
        face = rect_skip_rows(face, 1);
    }
    return face;
}

/* The row that holds a tile's text. */
static int32_t tile_row(Rect place) {
    return place.height > SHADOWED_ROWS && canvas_has_blocks() ? place.y + place.height / 2
                                                               : rect_middle_row(place);
}

static int32_t tile_column(Rect place) {
    return place.x + (place.width - 1) / 2;
}

/* Large digits leave a pixel above and below, and room for a key at each side. A single digit
 * always leaves room for the operator. */
static TileFont tile_font(Rect place, int32_t largest_number) {
    enum { SIDE_ROOM = 4 };
    char widest[TILE_TEXT];
    const int32_t digits = snprintf(widest, sizeof widest, "%d", largest_number);
    const int32_t rows = (face_of(place).height - 1) / PIXELS_PER_ROW;
    return (TileFont){digits, min32(big_text_scale(widest, (Size){place.width - SIDE_ROOM, rows}),
                                    big_text_scale("0+", (Size){place.width - MARGINS, rows}))};
}

/* Without colour, only the player's tile has a face. */
static bool has_face(const Tile *tile) {
    return tile->style.bg != COLOUR_PAGE && (canvas_has_colour() || tile->sign != '\0');
}

/* What a tile shows in large digits, or "". It includes the operator if that fits. */
typedef struct {
    char text[TILE_TEXT + 1];
    bool has_sign;
} LargeText;

static LargeText large_text(const Tile *tile, Rect place, TileFont font) {
    LargeText large = {0};
    if (font.scale == 0 || !tile->is_number) {
        return large;
    }
    const int32_t length = snprintf(large.text, sizeof large.text, "%s%c", tile->text, tile->sign);
    large.has_sign = big_text_size(large.text, font.scale).width <= place.width - MARGINS;
    if (!large.has_sign && tile->sign != '\0') {
        large.text[length - 1] = '\0';
    }
    return large;
}

static void tile_paint(Pixels *pixels, const Tile *tile, Rect place, TileFont font) {
    const Rect face = face_of(place);
    const LargeText large = large_text(tile, place, font);
    if (has_face(tile)) {
        pixels_fill(pixels, face, tile->style.bg);
    }
    if (place.height == SHADOWED_ROWS && has_face(tile) && canvas_has_blocks() &&
        canvas_has_256_colours()) {
        pixels_fill(pixels, rect_row(face, face.height), COLOUR_TILE_EDGE);
    }
    if (large.text[0] != '\0') {
        const bool is_inverted = has_face(tile) && !canvas_has_colour();
        pixels_big_text(pixels, face, font.scale, is_inverted ? COLOUR_PAGE : tile->style.fg,
                        large.text);
    }
}

/* The column after a tile's number. Numbers are aligned at the right, with room for the operator or
 * a key after them. */
static int32_t end_of_number(Rect place, TileFont font) {
    const int32_t centred = tile_column(place) + 1 + (font.digits - 1) / 2;
    return min32(max32(centred, place.x + font.digits), rect_right(place) - 1);
}

static void write_number(const Tile *tile, Rect place, TileFont font) {
    const int32_t end = end_of_number(place, font);
    const int32_t y = tile_row(place);
    if (has_face(tile)) { /* one style for the row takes fewer bytes to send */
        const int32_t last = rect_bottom(face_of(place)) / PIXELS_PER_ROW - 1;
        canvas_fill((Rect){place.x, y, place.width, last - y + 1}, tile->style, " ");
    }
    canvas_text(end - canvas_text_width(tile->text), y, place.width, tile->style, tile->text);
    if (tile->sign != '\0') {
        draw_format(end, y, 1, tile->style, "%c", tile->sign);
    }
}

/* Fills the last row of a tile's face: the path's arrow at the left, and the key or a note at the
 * right. */
static void write_corners(const Tile *tile, Rect place, TileFont font, bool with_sign) {
    enum { WIDTH_FOR_MARGIN = 8 };
    const Rect face = face_of(place);
    Rect row = rect_inset((Rect){place.x, rect_bottom(face) / PIXELS_PER_ROW - 1, place.width, 1},
                          place.width >= WIDTH_FOR_MARGIN ? 1 : 0, 0);
    const char sign[] = {tile->sign, '\0'};
    const char *right = with_sign ? sign : tile->note;
    if (place.height == 1) { /* no gap follows, so the key stays next to its own number */
        row.width = end_of_number(place, font) + 1 - row.x;
    }
    if (row.x + canvas_text_width(tile->text) < end_of_number(place, font) ||
        place.height > SHADOWED_ROWS) {
        canvas_text(row.x, row.y, 1, tile->style, tile->arrow);
    }
    if (tile->key.text[0] == '\0') {
        draw_right_aligned(row, 0, tile->style, right);
        return;
    }
    Style style = tile->style;
    if (style.bg == COLOUR_REACHABLE) {
        style.fg = COLOUR_KEY;
    }
    draw_right_aligned(row, 0, style, tile->key.text);
}

static void tile_write(const Tile *tile, Rect place, TileFont font) {
    const LargeText large = large_text(tile, place, font);
    if (tile->is_on_line) {
        const Style on_line = {COLOUR_BLACK, tile->style.fg,
                               canvas_has_colour() ? 0 : ATTR_REVERSE};
        draw_format(tile_column(place) - 1, tile_row(place), 3, on_line, " %s ", tile->text);
        return;
    }
    if (!canvas_has_colour() && tile->key.text[0] != '\0' && place.height == BOXED_ROWS) {
        draw_box(place, ON_PAGE(COLOUR_TEXT));
    }
    if (large.text[0] == '\0') {
        write_number(tile, place, font);
    }
    write_corners(tile, place, font, large.text[0] != '\0' && !large.has_sign);
}

/* The player's path, by cell. */
typedef struct {
    uint8_t left_by[PLUS_MAX_CELLS]; /* the latest Step from the cell, or STEP_COUNT */
    uint8_t fg[PLUS_MAX_CELLS];
    bool is_line;        /* it is drawn as a line, and not only as arrows */
    int32_t failed_cell; /* the cell whose sum failed, or NO_CELL */
} Trail;

static void paint_step(Pixels *pixels, const Tiling *tiling, Rect from, Step step, Colour fg) {
    const int32_t thickness = tiling->pitch.height / 4 + 1;
    const Rect pen = {tile_column(from) - thickness / 2,
                      tile_row(from) * PIXELS_PER_ROW + 1 - thickness / 2, thickness, thickness};
    pixels_line(pixels, pen, step_dx(step) * tiling->pitch.width,
                step_dy(step) * tiling->pitch.height * PIXELS_PER_ROW, fg);
}

/* Follows the path back from the player, to fill in `trail` and paint its line. On a cleared board,
 * the line has the colours of the rainbow. */
static void trace_path(const BoardView *board, const Tiling *tiling, Pixels *pixels, Trail *trail) {
    const PlusMinus *game = board->game;
    const bool is_cleared = game->ending == END_CLEARED;
    trail->is_line = game->setup.dots && tiling->pitch.height > 1 && canvas_has_blocks();
    int32_t length = (int32_t)strlen(board->path);
    memset(trail->left_by, STEP_COUNT, sizeof trail->left_by);
    trail->failed_cell = NO_CELL;
    if (game->ending == END_OVERFLOW && length > 0) {
        trail->failed_cell = plus_destination(game, step_from_key(board->path[--length]));
    }
    if (game->setup.clear && game->ending == END_NONE) {
        return;
    }
    for (int32_t cell = game->at, i = length - 1; i >= 0; i--) {
        const Step step = step_from_key(board->path[i]);
        const Colour fg = is_cleared ? rainbow_colour(i * RAINBOW_LENGTH / length) : COLOUR_PATH;
        cell -= step_dy(step) * game->setup.size + step_dx(step);
        if (trail->left_by[cell] == STEP_COUNT) {
            trail->left_by[cell] = (uint8_t)step;
            trail->fg[cell] = (uint8_t)fg;
        }
        if (trail->is_line) {
            paint_step(pixels, tiling, tiling_tile(tiling, &game->setup, cell), step, fg);
        }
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
    tile->style = ON_PAGE(left_by != STEP_COUNT ? (Colour)trail->fg[cell] : COLOUR_FADED);
    tile->is_on_line = left_by != STEP_COUNT && trail->is_line;
    string_copy(tile->text, sizeof tile->text,
                left_by != STEP_COUNT ? arrow_for(left_by) : glyph(GLYPH_DOT));
}

static void show_number(const PlusMinus *game, int32_t cell, Tile *tile) {
    tile->style = style_out_of_reach(game, cell);
    if (!plus_is_known(game, cell)) {
        return;
    }
    snprintf(tile->text, sizeof tile->text, "%d", game->cells[cell]);
    if (is_chequered(&game->setup)) {
        tile->note =
            glyph(entry_sign(game, cell) == OPERATOR_PLUS ? GLYPH_SMALL_PLUS : GLYPH_SMALL_MINUS);
    }
}

static Tile tile_for(const BoardView *board, const Trail *trail, int32_t cell) {
    const PlusMinus *game = board->game;
    const Step step = step_to(board, cell);
    Tile tile = {.text = "?", .is_number = true, .note = "", .arrow = ""};
    if (cell == game->at) {
        snprintf(tile.text, sizeof tile.text, "%d", game->value);
        tile.sign = operator_symbol(game->sign);
        tile.style = (Style){COLOUR_BLACK, COLOUR_CURRENT, 0};
        return tile;
    }
    if (game->cells[cell] == DOT) {
        show_used_cell(trail, cell, &tile);
    } else {
        show_number(game, cell, &tile);
        tile.arrow = arrow_for((Step)trail->left_by[cell]);
    }
    if (step != STEP_COUNT) {
        tile.is_on_line = false;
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
    const TileFont font = tile_font(tiling_tile(tiling, setup, 0), setup->max + 1);
    Pixels pixels = pixels_begin(tiling->area, COLOUR_PAGE);
    pixels.may_show_seams = true;
    Trail trail;
    trace_path(board, tiling, &pixels, &trail);
    Tile *tiles = allocate((size_t)count, sizeof *tiles);
    for (int32_t i = 0; i < count; i++) {
        const int32_t cell = tiling_cell(tiling, setup, i);
        tiles[i] = tile_for(board, &trail, cell);
        tile_paint(&pixels, &tiles[i], tiling_tile(tiling, setup, cell), font);
    }
    pixels_show(&pixels);
    for (int32_t i = 0; i < count; i++) {
        tile_write(&tiles[i], tiling_tile(tiling, setup, tiling_cell(tiling, setup, i)), font);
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
    const Style style = ON_PAGE(COLOUR_TEXT);
    const Rect tile = tiling_tile(tiling, &game->setup, game->at);
    if (tiling->view.width < game->setup.size || tiling->view.height < game->setup.size) {
        draw_coordinates(game, tiling, frame);
    }
    canvas_text(tile_column(tile), frame.y, 1, style, glyph(GLYPH_TRIANGLE_DOWN));
    canvas_text(tile_column(tile), rect_bottom(frame) - 1, 1, style, glyph(GLYPH_TRIANGLE_UP));
    canvas_text(frame.x, tile_row(tile), 1, style, glyph(GLYPH_TRIANGLE_RIGHT));
    canvas_text(rect_right(frame) - 1, tile_row(tile), 1, style, glyph(GLYPH_TRIANGLE_LEFT));
}
