#include "term/pixels.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static_assert(INK_COUNT <= UINT8_MAX, "an ink fits in a byte");

Pixels pixels_begin(Rect area, Ink background) {
    const size_t count = (size_t)max32(area.width * area.height * PIXELS_A_ROW, 1);
    const Pixels pixels = {.area = area,
                           .background = background,
                           .usual_ink = INK_TEXT,
                           .stretch = 1,
                           .inks = allocate(count, 1)};
    memset(pixels.inks, (int)background, count);
    return pixels;
}

static uint8_t *pixel_at(const Pixels *pixels, int32_t x, int32_t y) {
    const Rect whole = pixels_of(pixels->area);
    return &pixels->inks[(y - whole.y) * whole.width + x - whole.x];
}

void pixels_fill(Pixels *pixels, Rect block, Ink ink) {
    const Rect whole = pixels_of(pixels->area);
    for (int32_t y = block.y; y < rect_bottom(block); y++) {
        for (int32_t x = block.x; x < rect_right(block); x++) {
            if (rect_holds(whole, x, y)) {
                *pixel_at(pixels, x, y) = (uint8_t)ink;
            }
        }
    }
}

/* `part` of `whole` of the way along `distance`, to the nearest. */
static int32_t part_of_way(int32_t distance, int32_t part, int32_t whole) {
    const int32_t length = (2 * abs(distance) * part + whole) / (2 * whole);
    return distance < 0 ? -length : length;
}

void pixels_line(Pixels *pixels, Rect from, int32_t across, int32_t down, Ink ink) {
    const int32_t steps = max32(max32(abs(across), abs(down)), 1);
    for (int32_t step = 0; step <= steps; step++) {
        Rect nib = from;
        nib.x += part_of_way(across, step, steps);
        nib.y += part_of_way(down, step, steps);
        pixels_fill(pixels, nib, ink);
    }
}

Size sprite_size(const char *sprite) {
    const int32_t width = (int32_t)strcspn(sprite, " ");
    return (Size){width, ((int32_t)strlen(sprite) + 1) / (width + 1)};
}

void pixels_sprite(Pixels *pixels, int32_t x, int32_t y, int32_t scale, Ink ink,
                   const char *sprite) {
    const Size size = sprite_size(sprite);
    const int32_t wide = scale * pixels->stretch;
    for (int32_t row = 0; row < size.height; row++) {
        for (int32_t column = 0; column < size.width; column++) {
            if (sprite[row * (size.width + 1) + column] == '#') {
                pixels_fill(pixels, (Rect){x + column * wide, y + row * scale, wide, scale}, ink);
            }
        }
    }
}

/* Many fonts leave a seam at the top of a block, so the upper pixel is always the cell's paper. The
 * page may be the terminal's own colour, which is ink only in reverse. */
static Style style_for(const Pixels *pixels, Ink upper, Ink lower) {
    if (upper == lower && upper == pixels->usual_ink) {
        return pixels->background == INK_PAGE ? (Style){upper, INK_PAGE, TRAIT_REVERSE}
                                              : (Style){pixels->background, upper, 0};
    }
    if (upper == lower) {
        return (Style){pixels->usual_ink, upper, 0};
    }
    return lower == INK_PAGE ? (Style){upper, lower, TRAIT_REVERSE} : (Style){lower, upper, 0};
}

/* With no colour, all but the background is lit. */
static void show_cell(const Pixels *pixels, int32_t x, int32_t y) {
    const Ink upper = (Ink)*pixel_at(pixels, x, y * PIXELS_A_ROW);
    const Ink lower = (Ink)*pixel_at(pixels, x, y * PIXELS_A_ROW + 1);
    Style style = style_for(pixels, upper, lower);
    bool is_split = upper != lower;
    if (pixels->may_show_seams && is_split && lower == INK_PAGE && canvas_has_colour()) {
        canvas_text(x, y, 1, ON_PAGE(upper), "▀");
        return;
    }
    if (!canvas_has_colour()) {
        const bool upper_is_lit = upper != pixels->background;
        style = (Style){INK_TEXT, INK_PAGE, upper_is_lit ? TRAIT_REVERSE : 0};
        is_split = upper_is_lit != (lower != pixels->background);
    }
    canvas_text(x, y, 1, style, is_split ? glyph(GLYPH_LOWER) : " ");
}

void pixels_show(Pixels *pixels) {
    for (int32_t y = pixels->area.y; y < rect_bottom(pixels->area); y++) {
        for (int32_t x = pixels->area.x; x < rect_right(pixels->area); x++) {
            show_cell(pixels, x, y);
        }
    }
    free(pixels->inks);
    pixels->inks = NULL;
}
