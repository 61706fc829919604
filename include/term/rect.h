/* Rectangles in the window, measured in columns and rows from its top left corner. */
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

static inline bool rect_contains(Rect rect, int32_t x, int32_t y) {
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

static inline bool rect_is_empty(Rect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

/* These functions return the first column, and the first row, that lie past the rectangle. */
static inline int32_t rect_right(Rect rect) {
    return rect.x + rect.width;
}

static inline int32_t rect_bottom(Rect rect) {
    return rect.y + rect.height;
}

/* Returns the middle row, or the upper of the two middle rows. */
static inline int32_t rect_middle_row(Rect rect) {
    return rect.y + (rect.height - 1) / 2;
}

/* Returns one row of the rectangle, counted from 0. */
static inline Rect rect_row(Rect rect, int32_t row) {
    return (Rect){rect.x, rect.y + row, rect.width, 1};
}

/* Returns the first `rows` rows of the rectangle. */
static inline Rect rect_top(Rect rect, int32_t rows) {
    return (Rect){rect.x, rect.y, rect.width, min32(rows, rect.height)};
}

/* Returns the rectangle without its first `rows` rows. */
static inline Rect rect_skip_rows(Rect rect, int32_t rows) {
    return (Rect){rect.x, rect.y + rows, rect.width, max32(rect.height - rows, 0)};
}

/* Returns the rectangle without its first `columns` columns. */
static inline Rect rect_skip_columns(Rect rect, int32_t columns) {
    return (Rect){rect.x + columns, rect.y, max32(rect.width - columns, 0), rect.height};
}

/* Shrinks the rectangle by `columns` on each side and by `rows` at the top and bottom. Negative
 * numbers enlarge it. */
static inline Rect rect_inset(Rect rect, int32_t columns, int32_t rows) {
    return (Rect){rect.x + columns, rect.y + rows, rect.width - 2 * columns,
                  rect.height - 2 * rows};
}

static inline Rect rect_centred(Rect rect, Size size) {
    return (Rect){rect.x + (rect.width - size.width) / 2, rect.y + (rect.height - size.height) / 2,
                  size.width, size.height};
}

static inline Rect rect_intersection(Rect a, Rect b) {
    const int32_t x = max32(a.x, b.x);
    const int32_t y = max32(a.y, b.y);
    const Rect shared = {x, y, min32(rect_right(a), rect_right(b)) - x,
                         min32(rect_bottom(a), rect_bottom(b)) - y};
    return rect_is_empty(shared) ? (Rect){0} : shared;
}

/* Returns the smallest rectangle that holds both. An empty one adds nothing. */
static inline Rect rect_union(Rect a, Rect b) {
    if (rect_is_empty(a) || rect_is_empty(b)) {
        return rect_is_empty(a) ? b : a;
    }
    const int32_t x = min32(a.x, b.x);
    const int32_t y = min32(a.y, b.y);
    return (Rect){x, y, max32(rect_right(a), rect_right(b)) - x,
                  max32(rect_bottom(a), rect_bottom(b)) - y};
}

#endif
