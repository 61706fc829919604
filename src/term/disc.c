/* Round armies for large windows, from quarter blocks. */
#include "term/widgets.h"

/* By the quarters that are filled: 1 and 2 above, 4 and 8 below. */
static const char *const blocks[] = {" ", "▘", "▝", "▀", "▖", "▌", "▞", "▛",
                                     "▗", "▚", "▐", "▜", "▄", "▙", "▟", "█"};

enum { FULL_BLOCK = 15 };

/* Lengths are in quarters of a character's width, and a character is twice as tall as wide. */
static bool is_covered(Rect area, int32_t x, int32_t y, bool ring) {
    const int32_t across = x - 2 * area.width;
    const int32_t down = y - 4 * area.height;
    const int32_t distance = across * across + down * down;
    const int32_t radius_squared = 16 * area.height * area.height - (area.height == 2 ? 2 : 0);
    return distance <= radius_squared && (!ring || 4 * distance > radius_squared);
}

void draw_disc(Rect area, Style style, bool ring) {
    for (int32_t cell = 0; cell < area.width * area.height; cell++) {
        const int32_t column = cell % area.width;
        const int32_t row = cell / area.width;
        uint32_t filled = 0;
        for (int32_t quarter = 0; quarter < 4; quarter++) {
            filled |= (uint32_t)is_covered(area, 4 * column + 1 + quarter % 2 * 2,
                                           8 * row + 2 + quarter / 2 * 4, ring)
                      << quarter;
        }
        /* Some fonts leave a seam under a block, which its own colour behind it hides. */
        const Ink paper = filled == FULL_BLOCK && canvas_has_colour() ? style.ink : style.paper;
        canvas_text(area.x + column, area.y + row, 1, (Style){style.ink, paper, 0}, blocks[filled]);
    }
}
