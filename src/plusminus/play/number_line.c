#include "number_line.h"

#include "term/widgets.h"

#include <stdio.h>

typedef struct {
    int32_t x;      /* of 0 */
    int32_t length; /* from there to the top of the range */
    int32_t top;
} Axis;

static int32_t place_of(Axis axis, int32_t value) {
    return axis.x + (2 * value * axis.length + axis.top) / (2 * axis.top);
}

static int32_t digits_of(int32_t number) {
    return snprintf(NULL, 0, "%d", number);
}

/* The least round step that leaves a space between labels. */
static int32_t tick_step(Axis axis) {
    static const int32_t steps[] = {1, 2, 5, 10, 20, 50, 100, 200, 500};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (steps[i] * axis.length / axis.top > digits_of(axis.top - 1)) {
            return steps[i];
        }
    }
    return axis.top;
}

static void draw_tick(Axis axis, int32_t y, int32_t value) {
    draw_format(place_of(axis, value), y, digits_of(value), ON_PAGE(INK_DIM), "%d", value);
    canvas_text(place_of(axis, value), y + 1, 1, ON_PAGE(INK_DIM), glyph(GLYPH_TICK));
}

/* Subtracting from the cell's number, as --reverse does, goes neither way from the player's. */
static void draw_player(const PlusMinus *game, Axis axis, int32_t y) {
    const int32_t x = place_of(axis, game->value);
    const Style style = ON_PAGE(INK_ACCENT);
    canvas_text(x, y, 1, style, glyph(GLYPH_DISC));
    if (game->sign == OPERATOR_PLUS) {
        canvas_text(x + 1, y, 1, style, glyph(GLYPH_POINT_RIGHT));
    } else if (!game->setup.reverse) {
        canvas_text(x - 1, y, 1, style, glyph(GLYPH_POINT_LEFT));
    }
}

/* Whole numbers are evenly spaced, if there is a column for each. */
void number_line_draw(const PlusMinus *game, Rect area) {
    const int32_t top = game->setup.max + 1;
    const int32_t room = area.width - 1 - digits_of(top);
    const int32_t length = room >= top ? room - room % top : room;
    const Axis axis = {area.x + 1 + (room - length) / 2, length, top};
    const int32_t step = tick_step(axis);
    canvas_fill((Rect){axis.x, area.y + 1, length, 1}, ON_PAGE(INK_DIM), glyph(GLYPH_ACROSS));
    for (int32_t value = 0; place_of(axis, value) + digits_of(value) < place_of(axis, top);
         value += step) {
        draw_tick(axis, area.y, value);
    }
    draw_tick(axis, area.y, top);
    draw_player(game, axis, area.y + 1);
}
