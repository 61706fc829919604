/* Draws squares and discs in real pixels. Sizes are shares of a square's side. */
#include "squares.h"

#include "term/lettering.h"

#include <stdio.h>

enum { LAYER_FELT, LAYER_HIGHLIGHT, LAYER_DISC, LAYER_MARK, LAYER_CURSOR };

static const float disc_size = 0.8F;
static const float dot_size = 0.22F;
static const float corner_radius = 0.14F;

static float side_of(Rect cell) {
    const Point size = canvas_pixel_size(cell);
    return min_float(size.x, size.y);
}

/* Lines are whole pixels wide, so that they are sharp. */
static float line_width(Rect cell, float share) {
    return max_float(round_float(side_of(cell) * share), 1);
}

/* A square has the grid's lines at its top and left, unless it is at the board's edge. */
static float grid_width(Rect cell) {
    return line_width(cell, 0.016F);
}

/* The centre of what the grid's lines leave of a square. */
static Point middle_of(Rect cell) {
    return (Point){grid_width(cell) / 2, grid_width(cell) / 2};
}

/* The felt reaches past the square on each side that has a neighbour, so that only the board's own
 * corners come out round. */
static void add_felt(Rect cell, Size count, int32_t column, int32_t row) {
    const Point size = canvas_pixel_size(cell);
    const float line = grid_width(cell);
    const Point before = {column > 0 ? size.x : 0, row > 0 ? size.y : 0};
    const Point after = {column + 1 < count.width ? size.x : 0,
                         row + 1 < count.height ? size.y : 0};
    Shape shapes[3] = {shape_box((Point){before.x + size.x + after.x, before.y + size.y + after.y},
                                 side_of(cell) * corner_radius, COLOUR_BOARD)};
    size_t used = 1;
    shapes[0].centre = (Point){(after.x - before.x) / 2, (after.y - before.y) / 2};
    if (column > 0) {
        shapes[used] = shape_box((Point){line, size.y}, 0, COLOUR_GRID);
        shapes[used++].centre.x = (line - size.x) / 2;
    }
    if (row > 0) {
        shapes[used] = shape_box((Point){size.x, line}, 0, COLOUR_GRID);
        shapes[used++].centre.y = (line - size.y) / 2;
    }
    canvas_add_sprite(cell, LAYER_FELT, shapes, used);
}

/* Returns a box that fills a square inside the grid's lines. */
static Shape inner_box(Rect cell, Colour colour) {
    const Point size = canvas_pixel_size(cell);
    Shape box = shape_box((Point){size.x - grid_width(cell), size.y - grid_width(cell)},
                          side_of(cell) * corner_radius, colour);
    box.centre = middle_of(cell);
    return box;
}

static void add_shape(Rect cell, int32_t layer, Shape shape) {
    canvas_add_sprite(cell, layer, &shape, 1);
}

static Shape disc_face(Point centre, Point size, Side side) {
    return (Shape){.kind = SHAPE_ELLIPSE,
                   .centre = centre,
                   .size = size,
                   .colour = disc_colour(side),
                   .top_shade = side == SIDE_BLACK ? 0.2F : 0,
                   .bottom_shade = side == SIDE_BLACK ? 0.02F : -0.13F};
}

/* A disc is lit from above, and has a rim and a soft shadow. As it turns over, it narrows, rises
 * from the felt, and shows the edge of its other side. */
static void add_disc(Rect cell, float diameter, SquareLook look) {
    const float face = (float)look.face / DISC_FULL_SIZE;
    const float thickness = diameter * 0.05F;
    const Point size = {diameter * face, diameter - thickness};
    const Point middle = middle_of(cell);
    const Point top = {middle.x, middle.y - thickness * (1.5F - face)};
    Shape shadow = {.kind = SHAPE_ELLIPSE,
                    .centre = {middle.x, middle.y + 1.3F * thickness},
                    .size = size,
                    .blur = 2 * thickness,
                    .colour = COLOUR_BLACK,
                    .transparency = 0.62F};
    Shape rim = {.kind = SHAPE_ELLIPSE,
                 .centre = {top.x, top.y + thickness},
                 .size = size,
                 .colour = disc_colour(look.side)};
    if (look.face < DISC_FULL_SIZE) {
        rim.centre = (Point){top.x + 2 * thickness * (1 - face / 2), top.y};
        rim.colour = disc_colour(side_other(look.side));
    }
    rim.top_shade = rim.bottom_shade = rim.colour == COLOUR_WHITE ? -0.3F : 0;
    const Shape shapes[] = {shadow, rim, disc_face(top, size, look.side)};
    canvas_add_sprite(cell, LAYER_DISC, shapes, COUNT_OF(shapes));
}

/* The shadow of a disc that could be placed. */
static void add_ghost(Rect cell, Side side) {
    Shape ghost = shape_circle(middle_of(cell), side_of(cell) * 0.62F, disc_colour(side));
    ghost.transparency = 0.35F;
    add_shape(cell, LAYER_DISC, ghost);
}

/* An exact value is underlined. */
static void add_value(Rect cell, SquareLook look) {
    const float side = side_of(cell);
    char text[MOVE_TEXT_SIZE];
    snprintf(text, sizeof text, "%+d", look.value);
    const Lettering lettering = {
        .centre = middle_of(cell),
        .height = lettering_fit("+00", (Point){canvas_pixel_size(cell).x * 0.72F, side / 2}),
        .colour = look.mark == SQUARE_HINTED ? COLOUR_BLACK : COLOUR_WHITE,
        .layer = LAYER_MARK};
    draw_lettering(cell, lettering, text);
    if (look.exact) {
        const Point size = {lettering_width(text, lettering.height), line_width(cell, 0.03F)};
        Shape underline = shape_box(size, 0, lettering.colour);
        underline.centre =
            (Point){middle_of(cell).x, round_float(lettering.height * 0.8F) + size.y / 2};
        add_shape(cell, LAYER_MARK, underline);
    }
}

/* The last move's number takes the colour of the dot that it replaces. */
static void add_move_number(Rect cell, SquareLook look) {
    const float side = side_of(cell);
    char text[MOVE_TEXT_SIZE];
    snprintf(text, sizeof text, "%d", look.number);
    draw_lettering(cell,
                   (Lettering){.centre = {middle_of(cell).x, middle_of(cell).y - side * 0.02F},
                               .height = lettering_fit("00", (Point){side * 0.52F, side * 0.34F}),
                               .colour = look.mark == SQUARE_LAST
                                             ? COLOUR_LAST_MOVE
                                             : disc_colour(side_other(look.side)),
                               .layer = LAYER_MARK},
                   text);
}

static void add_content(Rect cell, SquareLook look) {
    const float side = side_of(cell);
    switch (look.content) {
    case CONTENT_NONE:
        break;
    case CONTENT_VALUE:
        add_value(cell, look);
        break;
    case CONTENT_DOT:
        add_shape(cell, LAYER_DISC,
                  shape_circle(middle_of(cell), side * dot_size, COLOUR_LEGAL_MOVE));
        break;
    case CONTENT_GHOST:
        add_ghost(cell, look.side);
        break;
    case CONTENT_DISC:
        add_disc(cell, side * disc_size, look);
        if (look.number > 0) {
            add_move_number(cell, look);
        }
        break;
    }
}

static void add_cross(Rect cell) {
    const float arm = side_of(cell) * 0.15F;
    const Point ends[] = {{-arm, -arm}, {arm, arm}, {arm, -arm}, {-arm, arm}};
    Shape strokes[] = {shape_line(ends, 2, side_of(cell) * 0.09F, COLOUR_WHITE),
                       shape_line(ends + 2, 2, side_of(cell) * 0.09F, COLOUR_WHITE)};
    strokes[0].centre = strokes[1].centre = middle_of(cell);
    const Shape shapes[] = {shape_circle(middle_of(cell), side_of(cell) * 0.68F, COLOUR_ALARM),
                            strokes[0], strokes[1]};
    canvas_add_sprite(cell, LAYER_MARK, shapes, COUNT_OF(shapes));
}

/* A disc that can be captured has a spot of the capturing colour, which is large on the chosen
 * line. */
static void add_mark(Rect cell, SquareLook look) {
    const float side = side_of(cell);
    const Point on_disc = {middle_of(cell).x, middle_of(cell).y - side * 0.02F};
    const Colour captor = disc_colour(side_other(look.side));
    Shape ring = shape_circle(middle_of(cell), side * 0.84F, COLOUR_CURRENT);
    ring.stroke = look.content == CONTENT_VALUE ? 0 : line_width(cell, 0.06F);
    switch (look.mark) {
    case SQUARE_PLAIN:
        break;
    case SQUARE_LAST:
        if (look.number == 0) {
            add_shape(cell, LAYER_MARK, shape_circle(on_disc, side * dot_size, COLOUR_LAST_MOVE));
        }
        /* fall through */
    case SQUARE_FLIPPED:
        add_shape(cell, LAYER_HIGHLIGHT, inner_box(cell, COLOUR_FLIPPED));
        break;
    case SQUARE_MISTAKE:
        add_cross(cell);
        break;
    case SQUARE_HINTED:
        add_shape(cell, LAYER_HIGHLIGHT, ring);
        break;
    case SQUARE_CAPTURABLE:
    case SQUARE_CAPTURED:
        add_shape(cell, LAYER_HIGHLIGHT, inner_box(cell, COLOUR_CAPTURE));
        add_shape(
            cell, LAYER_MARK,
            shape_circle(on_disc, side * (look.mark == SQUARE_CAPTURED ? 0.52F : 0.14F), captor));
        break;
    }
}

void squares_draw_picture(const SquareGrid *grid) {
    canvas_begin_picture(grid->area, grid->cell, COLOUR_PAGE);
    for (int32_t i = 0; i < grid->count.width * grid->count.height; i++) {
        const Rect cell = grid_cell(grid, i);
        const SquareLook look = grid->looks[i];
        add_felt(cell, grid->count, i % grid->count.width, i / grid->count.width);
        add_content(cell, look);
        add_mark(cell, look);
        if (look.has_cursor) {
            Shape frame = inner_box(cell, COLOUR_CURSOR);
            frame.stroke = line_width(cell, 0.05F);
            add_shape(cell, LAYER_CURSOR, frame);
        }
    }
}

/* The outline keeps a disc clear of a card of nearly its own colour. */
void draw_count_picture(Rect area, Side side, const char *count) {
    const Point room = canvas_pixel_size(area);
    const float diameter = min_float(room.x * 0.95F, room.y * 0.72F);
    Shape outline = shape_circle((Point){0}, diameter + 2, COLOUR_CARD_DIM);
    outline.transparency = 0.5F;
    const Shape shapes[] = {outline, disc_face((Point){0}, (Point){diameter, diameter}, side)};
    canvas_begin_picture(area, (Size){0}, COLOUR_CARD);
    canvas_add_sprite(area, LAYER_FELT, shapes, COUNT_OF(shapes));
    draw_lettering(area,
                   (Lettering){.height = round_float(diameter * 0.38F),
                               .colour = disc_colour(side_other(side)),
                               .layer = LAYER_DISC},
                   count);
}
