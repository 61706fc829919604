#include "term/rect.h"

/* How far apart two stretches of a line are. Less than zero if they overlap. */
static int32_t gap_between(int32_t start, int32_t length, int32_t other, int32_t other_length) {
    return max32(other - (start + length), start - (other + other_length));
}

int32_t rect_distance_towards(Rect from, Rect to, int32_t across, int32_t down) {
    enum { SIDEWAYS_COST = 3, COLUMNS_A_ROW = 2 };
    const int32_t columns = gap_between(from.x, from.width, to.x, to.width);
    const int32_t rows = gap_between(from.y, from.height, to.y, to.height);
    if (across != 0) {
        const bool lies_there = columns >= 0 && (to.x - from.x) * across > 0 && rows < 0;
        return lies_there ? columns : INT32_MAX;
    }
    if (rows < 0 || (to.y - from.y) * down < 0) {
        return INT32_MAX;
    }
    return rows * COLUMNS_A_ROW + max32(columns + 1, 0) * SIDEWAYS_COST;
}
