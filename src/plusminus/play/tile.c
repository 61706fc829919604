/* A tile of one row is all face. One of two is a key over its shadow. A larger one has half a row
 * of gap at its top, and a row of its own for the key's letter. */
#include "tile.h"

#include "term/big_text.h"
#include "term/widgets.h"

#include <stdio.h>

enum { LIPPED_ROWS = 2, BOXED_ROWS = 3, MARGINS = 2 };

static Rect face_of(Rect place) {
    Rect face = pixels_of(place);
    if (place.height == LIPPED_ROWS || (place.height > 1 && !canvas_has_blocks())) {
        face.height -= PIXELS_A_ROW;
    } else if (place.height > LIPPED_ROWS) {
        face = rect_below(face, 1);
    }
    return face;
}

int32_t tile_row(Rect place) {
    return place.height > LIPPED_ROWS && canvas_has_blocks() ? place.y + place.height / 2
                                                             : rect_middle_row(place);
}

int32_t tile_column(Rect place) {
    return place.x + (place.width - 1) / 2;
}

/* Large digits leave a pixel above and below, and room for a key at each side. One of them always
 * has room for the operator. */
TileFont tile_font(Rect place, int32_t largest_number) {
    enum { SIDE_ROOM = 4 };
    char widest[TILE_TEXT];
    const int32_t digits = snprintf(widest, sizeof widest, "%d", largest_number);
    const int32_t rows = (face_of(place).height - 1) / PIXELS_A_ROW;
    return (TileFont){digits, min32(big_text_scale(widest, (Size){place.width - SIDE_ROOM, rows}),
                                    big_text_scale("0+", (Size){place.width - MARGINS, rows}))};
}

/* With no colour, only the player has a face. */
static bool has_face(const Tile *tile) {
    return tile->style.paper != INK_PAGE && (canvas_has_colour() || tile->sign != '\0');
}

/* "" where it has none. The operator is large too, if it fits. */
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

void tile_paint(Pixels *pixels, const Tile *tile, Rect place, TileFont font) {
    const Rect face = face_of(place);
    const LargeText large = large_text(tile, place, font);
    if (has_face(tile)) {
        pixels_fill(pixels, face, tile->style.paper);
    }
    if (place.height == LIPPED_ROWS && has_face(tile) && canvas_has_blocks() &&
        canvas_has_shades()) {
        pixels_fill(pixels, rect_row(face, face.height), INK_TILE_EDGE);
    }
    if (large.text[0] != '\0') {
        const bool is_cut_out = has_face(tile) && !canvas_has_colour();
        pixels_big_text(pixels, face, font.scale, is_cut_out ? INK_PAGE : tile->style.ink,
                        large.text);
    }
}

/* Numbers end in one column, with room for the operator or a key after them. */
static int32_t end_of_number(Rect place, TileFont font) {
    const int32_t centred = tile_column(place) + 1 + (font.digits - 1) / 2;
    return min32(max32(centred, place.x + font.digits), rect_right(place) - 1);
}

static void write_number(const Tile *tile, Rect place, TileFont font) {
    const int32_t end = end_of_number(place, font);
    const int32_t y = tile_row(place);
    if (has_face(tile)) { /* in one style, to be sent as one run */
        const int32_t last = rect_bottom(face_of(place)) / PIXELS_A_ROW - 1;
        canvas_fill((Rect){place.x, y, place.width, last - y + 1}, tile->style, " ");
    }
    canvas_text(end - canvas_measure(tile->text), y, place.width, tile->style, tile->text);
    if (tile->sign != '\0') {
        draw_format(end, y, 1, tile->style, "%c", tile->sign);
    }
}

/* In the last row of its face: the path's arrow at the left, and the key or a note at the right. */
static void write_corners(const Tile *tile, Rect place, TileFont font, bool with_sign) {
    enum { WIDTH_FOR_MARGIN = 8 };
    const Rect face = face_of(place);
    Rect row = rect_inset((Rect){place.x, rect_bottom(face) / PIXELS_A_ROW - 1, place.width, 1},
                          place.width >= WIDTH_FOR_MARGIN ? 1 : 0, 0);
    const char sign[] = {tile->sign, '\0'};
    const char *right = with_sign ? sign : tile->note;
    if (place.height == 1) { /* with no gap after the tile, it keeps close to its own number */
        row.width = end_of_number(place, font) + 1 - row.x;
    }
    if (row.x + canvas_measure(tile->text) < end_of_number(place, font) ||
        place.height > LIPPED_ROWS) {
        canvas_text(row.x, row.y, 1, tile->style, tile->arrow);
    }
    if (tile->key.text[0] == '\0') {
        draw_at_right(row, 0, tile->style, right);
        return;
    }
    Style style = tile->style;
    if (style.paper == INK_REACH) {
        style.ink = INK_KEY;
    }
    draw_at_right(row, 0, style, tile->key.text);
}

void tile_write(const Tile *tile, Rect place, TileFont font) {
    const LargeText large = large_text(tile, place, font);
    if (tile->is_knot) {
        const Style knot = {INK_BLACK, tile->style.ink, canvas_has_colour() ? 0 : TRAIT_REVERSE};
        draw_format(tile_column(place) - 1, tile_row(place), 3, knot, " %s ", tile->text);
        return;
    }
    if (!canvas_has_colour() && tile->key.text[0] != '\0' && place.height == BOXED_ROWS) {
        draw_box(place, ON_PAGE(INK_TEXT));
    }
    if (large.text[0] == '\0') {
        write_number(tile, place, font);
    }
    write_corners(tile, place, font, large.text[0] != '\0' && !large.has_sign);
}
