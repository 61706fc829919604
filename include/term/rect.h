/* Areas of the window, in columns and rows. */
#ifndef TERM_RECT_H
#define TERM_RECT_H

#include "base/common.h"

typedef struct {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
} Rect;

typedef struct {
    int32_t width;
    int32_t height;
} Size;

static inline bool rect_holds(Rect rect, int32_t x, int32_t y) {
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

/* The first column and the first row past it. */
static inline int32_t rect_right(Rect rect) {
    return rect.x + rect.width;
}

static inline int32_t rect_bottom(Rect rect) {
    return rect.y + rect.height;
}

/* Of two, the upper. */
static inline int32_t rect_middle_row(Rect rect) {
    return rect.y + (rect.height - 1) / 2;
}

/* One of its rows, counted from 0. */
static inline Rect rect_row(Rect rect, int32_t row) {
    return (Rect){rect.x, rect.y + row, rect.width, 1};
}

/* Its first `rows`, and what is left under them. */
static inline Rect rect_top(Rect rect, int32_t rows) {
    return (Rect){rect.x, rect.y, rect.width, min32(rows, rect.height)};
}

static inline Rect rect_below(Rect rect, int32_t rows) {
    return (Rect){rect.x, rect.y + rows, rect.width, max32(rect.height - rows, 0)};
}

/* What is left after its first `columns`. */
static inline Rect rect_after(Rect rect, int32_t columns) {
    return (Rect){rect.x + columns, rect.y, max32(rect.width - columns, 0), rect.height};
}

/* With so many columns off each side, and rows off the top and the foot. Negative ones add. */
static inline Rect rect_inset(Rect rect, int32_t columns, int32_t rows) {
    return (Rect){rect.x + columns, rect.y + rows, rect.width - 2 * columns,
                  rect.height - 2 * rows};
}

static inline Rect rect_centred(Rect rect, Size size) {
    return (Rect){rect.x + (rect.width - size.width) / 2, rect.y + (rect.height - size.height) / 2,
                  size.width, size.height};
}

/* How far `to` is for one who sets out from `from` in one of the four directions, with a step aside
 * counting for more than a step ahead. INT32_MAX if it does not lie that way. */
int32_t rect_distance_towards(Rect from, Rect to, int32_t across, int32_t down);

#endif
