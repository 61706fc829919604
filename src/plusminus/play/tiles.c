/* Draws the tiles of +- and the path over them in characters. All faces and any big digits are
 * painted into one mosaic, and the text is then written on top. */
#include "tiles.h"

#include "term/blocks.h"

#include <stdio.h>
#include <stdlib.h>

enum { SHADOWED_ROWS = 2, BOXED_ROWS = 3, MARGINS = 2 };

/* What all tiles of a board share. */
typedef struct {
    int32_t digits; /* the length of the longest number */
    int32_t scale;  /* the scale of large digits, or 0 for plain text */
} TileFont;

/* A tile's coloured face, in dots. It fills a tile of one row, and has a shadow under it in a
 * tile of two. A taller tile has a gap of half a row at its top, and a row of its own for the
 * key. */
static Rect face_of(Rect place) {
    Rect face = dots_of(place);
    if (place.height == SHADOWED_ROWS || (place.height > 1 && !canvas_has_blocks())) {
        face.height -= DOTS_PER_ROW;
    } else if (place.height > SHADOWED_ROWS) {
        face = rect_skip_rows(face, 1);
    }
    return face;
}

int32_t tile_row(Rect place) {
    return place.height > SHADOWED_ROWS && canvas_has_blocks() ? place.y + place.height / 2
                                                               : rect_middle_row(place);
}

int32_t tile_column(Rect place) {
    return place.x + (place.width - 1) / 2;
}

/* Large digits leave a dot above and below, and room for a key at each side. A single digit
 * always leaves room for the sign. */
static TileFont tile_font(Rect place, int32_t largest_number) {
    enum { SIDE_ROOM = 4 };
    char widest[TILE_TEXT];
    const int32_t digits = snprintf(widest, sizeof widest, "%d", largest_number);
    const int32_t rows = (face_of(place).height - 1) / DOTS_PER_ROW;
    return (TileFont){digits, min32(big_text_scale(widest, (Size){place.width - SIDE_ROOM, rows}),
                                    big_text_scale("0+", (Size){place.width - MARGINS, rows}))};
}

/* Without colour, only the player's tile has a face. */
static bool has_face(const Tile *tile) {
    return canvas_shows_background(tile->style.bg) || tile->sign != '\0';
}

/* What a tile shows in large digits, or "". It includes the sign if that fits. */
typedef struct {
    char text[TILE_TEXT + 1];
    bool has_sign;
} LargeText;

static LargeText large_text(const Tile *tile, Rect place, TileFont font) {
    LargeText large = {0};
    if (font.scale == 0 || tile->number[0] == '\0') {
        return large;
    }
    const int32_t length =
        snprintf(large.text, sizeof large.text, "%s%c", tile->number, tile->sign);
    large.has_sign = big_text_size(large.text, font.scale).width <= place.width - MARGINS;
    if (!large.has_sign && tile->sign != '\0') {
        large.text[length - 1] = '\0';
    }
    return large;
}

static void tile_paint(Mosaic *mosaic, const Tile *tile, Rect place, TileFont font) {
    const Rect face = face_of(place);
    const LargeText large = large_text(tile, place, font);
    if (has_face(tile)) {
        mosaic_fill(mosaic, face, tile->style.bg);
    }
    if (place.height == SHADOWED_ROWS && has_face(tile) && canvas_has_blocks() &&
        canvas_has_256_colours()) {
        mosaic_fill(mosaic, rect_row(face, face.height), COLOUR_TILE_EDGE);
    }
    if (large.text[0] != '\0') {
        const bool is_inverted = has_face(tile) && !canvas_has_colour();
        mosaic_big_text(mosaic, face, font.scale, is_inverted ? COLOUR_PAGE : tile->style.fg,
                        large.text);
    }
}

/* The column after a tile's number. Numbers are aligned at the right, with room for the sign or
 * a key after them. */
static int32_t end_of_number(Rect place, TileFont font) {
    const int32_t centred = tile_column(place) + 1 + (font.digits - 1) / 2;
    return min32(max32(centred, place.x + font.digits), rect_right(place) - 1);
}

static void write_number(const Tile *tile, Rect place, TileFont font) {
    const char *dot = glyph(tile->steps != 0 && place.height > 1 ? GLYPH_BULLET : GLYPH_DOT);
    const char *text = tile->number[0] != '\0' ? tile->number : dot;
    const int32_t end =
        tile->number[0] != '\0' ? end_of_number(place, font) : tile_column(place) + 1;
    const int32_t y = tile_row(place);
    if (has_face(tile)) { /* one style for the row takes fewer bytes to send */
        const int32_t last = rect_bottom(face_of(place)) / DOTS_PER_ROW - 1;
        canvas_fill((Rect){place.x, y, place.width, last - y + 1}, tile->style, " ");
    }
    canvas_text(end - canvas_text_width(text), y, place.width, tile->style, text);
    if (tile->sign != '\0') {
        draw_format(end, y, 1, tile->style, "%c", tile->sign);
    }
}

/* Writes the key at the right of the face's last row. A tile with no key may have a sign there. */
static void write_corner(const Tile *tile, Rect place, TileFont font, bool with_sign) {
    enum { WIDTH_FOR_MARGIN = 8 };
    const Rect face = face_of(place);
    Rect row = rect_inset((Rect){place.x, rect_bottom(face) / DOTS_PER_ROW - 1, place.width, 1},
                          place.width >= WIDTH_FOR_MARGIN ? 1 : 0, 0);
    Style style = tile->style;
    if (place.height == 1) { /* no gap follows, so the key stays next to its own number */
        row.width = end_of_number(place, font) + 1 - row.x;
    }
    if (tile->key.text[0] != '\0') {
        style.fg = style.bg == COLOUR_REACHABLE ? COLOUR_KEY : style.fg;
        draw_right_aligned(row, 0, style, tile->key.text);
    } else if (with_sign) {
        draw_right_aligned(row, 0, style, (const char[]){tile->sign, '\0'});
    } else if (tile->entry_sign != '\0') {
        draw_right_aligned(row, 0, style,
                           glyph(tile->entry_sign == '+' ? GLYPH_SMALL_PLUS : GLYPH_SMALL_MINUS));
    }
}

static void tile_write(const Tile *tile, Rect place, TileFont font) {
    const LargeText large = large_text(tile, place, font);
    if (!canvas_has_colour() && tile->key.text[0] != '\0' && place.height == BOXED_ROWS) {
        draw_box(place, ON_PAGE(COLOUR_TEXT));
    }
    if (large.text[0] == '\0') {
        write_number(tile, place, font);
    }
    write_corner(tile, place, font, large.text[0] != '\0' && !large.has_sign);
}

/* The path runs only where no tile has a face. */
static bool is_free_for_path(const TileGrid *grid, int32_t x, int32_t y) {
    const Tiling *tiling = grid->tiling;
    if (!rect_contains(tiling->area, x, y)) {
        return false;
    }
    const Tile *tile =
        &grid->tiles[(y - tiling->area.y) / tiling->pitch.height * tiling->view.width +
                     (x - tiling->area.x) / tiling->pitch.width];
    return !has_face(tile) || !rect_contains(tile->place, x, y);
}

/* Whether the path also takes the other diagonal between the same four tiles. */
static bool is_crossed(const TileGrid *grid, const Tile *tile, Step step) {
    const Tile *beside = tile + step_dx(step);
    const Tile *beyond = tile + step_dy(step) * grid->tiling->view.width;
    for (Step other = STEP_UP_RIGHT; other < STEP_COUNT; other++) {
        const bool goes_back = step_dx(other) == -step_dx(step);
        const bool goes_on = step_dy(other) == step_dy(step);
        if (goes_back == goes_on && tile_was_left_by(goes_back ? beside : beyond, other)) {
            return true;
        }
    }
    return false;
}

/* Large tiles get a dotted line, since no character has the slope of their diagonal. */
static Glyph glyph_of_step(const TileGrid *grid, const Tile *tile, Step step) {
    if (!grid->tiling->is_for_path) {
        return GLYPH_SMALL_BULLET;
    }
    if (step < STEP_UP_RIGHT) {
        return step_dx(step) != 0 ? GLYPH_HLINE : GLYPH_VLINE;
    }
    if (grid->tiling->pitch.height == SHADOWED_ROWS && is_crossed(grid, tile, step)) {
        return GLYPH_CROSSING;
    }
    return step_dx(step) == step_dy(step) ? GLYPH_FALLING : GLYPH_RISING;
}

/* Joins the middles of two tiles. The line is laid from left to right, so that it is the same in
 * either direction. An upright one may cover a tile's shadow, or none of it would show. */
static void write_step(const TileGrid *grid, const Tile *tile, Step step) {
    const Rect other = tile_neighbour(grid->tiling, tile->place, step);
    const Rect from = other.x < tile->place.x ? other : tile->place;
    const Rect to = other.x < tile->place.x ? tile->place : other;
    const Size pitch = grid->tiling->pitch;
    const Glyph stroke = glyph_of_step(grid, tile, step);
    const int32_t length = stroke == GLYPH_HLINE ? pitch.width : pitch.height;
    for (int32_t i = 1; i < length; i++) {
        const int32_t x = tile_column(from) + (2 * (to.x - from.x) * i + length) / (2 * length);
        const int32_t y = tile_row(from) + (to.y - from.y) * i / length;
        if (is_free_for_path(grid, x, y) || (stroke == GLYPH_VLINE && length == SHADOWED_ROWS)) {
            canvas_text(x, y, 1, ON_PAGE(tile->path_colour), glyph(stroke));
        }
    }
}

void tiles_draw(const TileGrid *grid) {
    const Tile *end = grid->tiles + grid->count;
    const TileFont font = tile_font(grid->tiles[0].place, grid->largest_number);
    Mosaic mosaic = mosaic_begin(grid->tiling->area, COLOUR_PAGE);
    mosaic.may_show_seams = true;
    for (const Tile *tile = grid->tiles; tile < end; tile++) {
        tile_paint(&mosaic, tile, tile->place, font);
    }
    mosaic_show(&mosaic);
    for (const Tile *tile = grid->tiles; tile < end && grid->tiling->pitch.height > 1; tile++) {
        for (Step step = STEP_UP; step < STEP_COUNT; step++) {
            if (tile_was_left_by(tile, step)) {
                write_step(grid, tile, step);
            }
        }
    }
    for (const Tile *tile = grid->tiles; tile < end; tile++) {
        tile_write(tile, tile->place, font);
    }
}
