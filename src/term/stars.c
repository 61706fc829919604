#include "term/stars.h"

#include "term/pixels.h"

#include <assert.h>

enum { GAP = 1 };

/* The largest first. */
static const char *const sprites[] = {
    "....#.... ...###... ######### .#######. ..#####.. ..#####.. .###.###. .#.....#.",
    "...#... ..###.. ####### .#####. ..###.. .##.##.",
};

static int32_t row_width(Stars stars, int32_t star_width) {
    return stars.count * (star_width + GAP) - GAP;
}

void draw_stars(Rect row, Stars stars, Style style, Ink unearned) {
    const bool is_spaced = row_width(stars, 1) <= row.width;
    const int32_t pitch = is_spaced ? 1 + GAP : 1;
    const Rect place = rect_centred(row, (Size){is_spaced ? row_width(stars, 1) : stars.count, 1});
    for (int32_t i = 0; i < stars.count; i++) {
        if (i == stars.earned) {
            style.ink = unearned;
        }
        canvas_text(place.x + i * pitch, place.y, 1, style,
                    glyph(i < stars.earned ? GLYPH_STAR : GLYPH_NO_STAR));
    }
}

/* Only a shade tells a large star that is earned from one that is not. */
static const char *sprite_for(Stars stars, Size room) {
    for (size_t i = 0; i < COUNT_OF(sprites) && canvas_has_blocks() && canvas_has_shades(); i++) {
        const Size size = sprite_size(sprites[i]);
        if (row_width(stars, size.width) <= room.width &&
            size.height <= room.height * PIXELS_A_ROW) {
            return sprites[i];
        }
    }
    return NULL;
}

int32_t large_stars_rows(Stars stars, Size room) {
    const char *sprite = sprite_for(stars, room);
    return sprite != NULL ? sprite_size(sprite).height / PIXELS_A_ROW : 0;
}

void draw_large_stars(Rect area, Stars stars, Ink paper) {
    const char *sprite = sprite_for(stars, (Size){area.width, area.height});
    assert(sprite != NULL);
    const Size size = sprite_size(sprite);
    const Rect place =
        rect_centred(pixels_of(area), (Size){row_width(stars, size.width), size.height});
    Pixels pixels = pixels_begin(area, paper);
    for (int32_t i = 0; i < stars.count; i++) {
        pixels_sprite(&pixels, place.x + i * (size.width + GAP), place.y, 1,
                      i < stars.earned ? INK_STAR : INK_RULE, sprite);
    }
    pixels_show(&pixels);
}
