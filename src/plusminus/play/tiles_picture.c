/* Draws the tiles of +- and the path over them in real pixels. Sizes are shares of a tile's
 * shorter side. */
#include "tiles.h"

#include "term/lettering.h"

#include <stdio.h>

/* A tile in reach gets a second face over its resting one, and keeps its digits. A step then only
 * moves a few sprites. */
enum { LAYER_PATH, LAYER_FACE, LAYER_LIT_FACE, LAYER_TEXT };

static float side_of(Rect place) {
    const Point size = canvas_pixel_size(place);
    return min_float(size.x, size.y);
}

/* Returns the size of a tile's face, which leaves a gap of whole pixels on every side. */
static Point face_size(Rect place) {
    const Point size = canvas_pixel_size(place);
    const float gap = 2 * round_float(side_of(place) * 0.06F);
    return (Point){size.x - gap, size.y - gap};
}

static void add_face(Rect place, int32_t layer, Colour colour) {
    const Shape face = shape_box(face_size(place), side_of(place) * 0.16F, colour);
    if (colour != COLOUR_PAGE) {
        canvas_add_sprite(place, layer, &face, 1);
    }
}

static void add_steps(const Tiling *tiling, const Tile *tile) {
    const Point pitch = canvas_pixel_size(tile->place);
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        if (!tile_was_left_by(tile, step)) {
            continue;
        }
        const Point half = {pitch.x * (float)step_dx(step) / 2, pitch.y * (float)step_dy(step) / 2};
        const Point ends[] = {{-half.x, -half.y}, half};
        Shape line =
            shape_line(ends, COUNT_OF(ends), side_of(tile->place) * 0.075F, tile->path_colour);
        line.transparency = 0.3F;
        canvas_add_sprite(rect_union(tile->place, tile_neighbour(tiling, tile->place, step)),
                          LAYER_PATH, &line, 1);
    }
}

static void add_dot(const Tile *tile) {
    const Shape dot =
        shape_circle((Point){0}, side_of(tile->place) * (tile->steps != 0 ? 0.24F : 0.14F),
                     tile->resting_style.fg);
    canvas_add_sprite(tile->place, LAYER_TEXT, &dot, 1);
}

static void add_number(const Tile *tile, float height) {
    char text[TILE_TEXT + 1];
    snprintf(text, sizeof text, "%s%c", tile->number, tile->sign);
    const Point room = {face_size(tile->place).x * 0.84F, height};
    const Style style = tile->style.bg == COLOUR_REACHABLE ? tile->resting_style : tile->style;
    draw_lettering(
        tile->place,
        (Lettering){.height = lettering_fit(text, room), .colour = style.fg, .layer = LAYER_TEXT},
        text);
}

/* `down` is 1 for the lower right corner, and -1 for the upper right. */
static void add_corner(const Tile *tile, const char *text, float down, Colour colour) {
    enum { MIN_LEGIBLE_HEIGHT = 9 };
    const Point face = face_size(tile->place);
    const float height = round_float(max_float(side_of(tile->place) * 0.2F, MIN_LEGIBLE_HEIGHT));
    const float margin = side_of(tile->place) * 0.075F;
    if (text[0] != '\0' && lettering_can_draw(text)) {
        const Point centre = {(face.x - lettering_width(text, height)) / 2 - margin,
                              down * ((face.y - height) / 2 - margin)};
        draw_lettering(tile->place, (Lettering){centre, height, colour, LAYER_TEXT}, text);
    }
}

void tiles_draw_picture(const TileGrid *grid) {
    const Rect place = grid->tiles[0].place;
    char widest[TILE_TEXT];
    snprintf(widest, sizeof widest, "%d", grid->largest_number);
    const float height =
        lettering_fit(widest, (Point){face_size(place).x * 0.66F, side_of(place) * 0.42F});
    canvas_begin_picture(grid->tiling->area, grid->tiling->pitch, COLOUR_PAGE);
    for (const Tile *tile = grid->tiles; tile < grid->tiles + grid->count; tile++) {
        add_steps(grid->tiling, tile);
        add_face(tile->place, LAYER_FACE, tile->resting_style.bg);
        if (tile->style.bg != tile->resting_style.bg) {
            add_face(tile->place, LAYER_LIT_FACE, tile->style.bg);
        }
        if (tile->number[0] == '\0') {
            add_dot(tile);
        } else {
            add_number(tile, height);
        }
        add_corner(tile, (const char[]){tile->entry_sign, '\0'}, -1, COLOUR_FADED);
        add_corner(tile, tile->key.text, 1,
                   tile->style.bg == COLOUR_REACHABLE ? COLOUR_KEY : tile->style.fg);
    }
}
