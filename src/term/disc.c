/* Round armies for large windows: each character cell takes the block that best matches it. */
#include "term/widgets.h"

#include <stdlib.h>

/* A cell is sampled in 2 columns of 8 rows; bit 2 * row + column stands for each. */
typedef struct {
    const char *symbol;
    uint16_t filled;
} Block;

static const Block blocks[] = {
    {" ", 0x0000}, {"█", 0xffff}, {"▀", 0x00ff}, {"▄", 0xff00}, {"▌", 0x5555}, {"▐", 0xaaaa},
    {"▘", 0x0055}, {"▝", 0x00aa}, {"▖", 0x5500}, {"▗", 0xaa00}, {"▛", 0x55ff}, {"▜", 0xaaff},
    {"▙", 0xff55}, {"▟", 0xffaa}, {"▂", 0xf000}, {"▃", 0xfc00}, {"▅", 0xffc0}, {"▆", 0xfff0},
};

enum { SAMPLE_ROWS = 8, FINE = 4 };

/* Lengths are in sixteenths of a character's width, and a character is twice as tall as wide. */
static int32_t coverage(Rect area, int32_t x, int32_t y, bool ring) {
    const int32_t radius = area.height * 16 - (area.height > 2 ? 2 : 1);
    const int32_t hole = ring ? radius * 9 / 20 : 0;
    int32_t covered = 0;
    for (int32_t i = 0; i < FINE; i++) {
        const int32_t across = x + 2 * i + 1 - area.width * 8;
        const int32_t down = y + 2 - area.height * 16;
        const int32_t distance = across * across + down * down;
        covered += distance <= radius * radius && distance >= hole * hole;
    }
    return covered;
}

static void draw_part(Rect area, int32_t column, int32_t row, Style style, bool ring) {
    int32_t samples[2 * SAMPLE_ROWS];
    for (int32_t i = 0; i < 2 * SAMPLE_ROWS; i++) {
        samples[i] = coverage(area, column * 16 + i % 2 * 8, row * 32 + i / 2 * 4, ring);
    }
    size_t best = 0;
    int32_t least = INT32_MAX;
    /* There are no upper eighths, so the second half tries each block in reverse video. */
    for (size_t choice = 0; choice < 2 * COUNT_OF(blocks); choice++) {
        const uint32_t filled =
            blocks[choice % COUNT_OF(blocks)].filled ^ (choice < COUNT_OF(blocks) ? 0U : 0xffffU);
        int32_t miss = 0;
        for (int32_t i = 0; i < 2 * SAMPLE_ROWS; i++) {
            miss += abs((int32_t)(filled >> i & 1) * FINE - samples[i]);
        }
        if (miss < least) {
            least = miss;
            best = choice;
        }
    }
    style.traits = best < COUNT_OF(blocks) ? 0 : TRAIT_REVERSE;
    screen_text(area.x + column, area.y + row, 1, style, blocks[best % COUNT_OF(blocks)].symbol);
}

void draw_disc(Rect area, Style style, bool ring) {
    for (int32_t row = 0; row < area.height; row++) {
        for (int32_t column = 0; column < area.width; column++) {
            draw_part(area, column, row, style, ring);
        }
    }
}
