/* Armies that can never be captured, under either rule. */
#ifndef LOGICA_ENGINE_KERNEL_STABILITY_H
#define LOGICA_ENGINE_KERNEL_STABILITY_H

#include "logica/rules/board.h"

/* The squares whose line of this stride holds an empty square. `up` and `down` are the squares
 * that a step may land on without having wrapped round. */
static inline Squares open_lines(Squares empty, int32_t stride, Squares up, Squares down) {
    Squares higher = empty;
    Squares lower = empty;
#pragma GCC unroll 3
    for (int32_t span = stride; span <= 4 * stride; span *= 2) {
        higher |= up & (higher << span);
        lower |= down & (lower >> span);
        up &= up << span;
        down &= down >> span;
    }
    return higher | lower;
}

/* An army is stable when, along each of its four lines, the line is full or the army touches
 * the edge or a stable friend. This finds most of them, and never a false one. */
static inline int32_t count_stable(Squares armies, Squares empty) {
    const Squares not_a = UINT64_C(0xfefefefefefefefe);
    const Squares not_h = UINT64_C(0x7f7f7f7f7f7f7f7f);
    const Squares ends = UINT64_C(0xff000000000000ff);
    const Squares rim = ends | ~INNER_COLUMNS;
    const Squares across = ~open_lines(empty, 1, not_a, not_h) | ~INNER_COLUMNS;
    const Squares down = ~open_lines(empty, 8, UINT64_MAX, UINT64_MAX) | ends;
    const Squares falling = ~open_lines(empty, 9, not_a, not_h) | rim;
    const Squares rising = ~open_lines(empty, 7, not_h, not_a) | rim;
    Squares stable = armies & across & down & falling & rising;
    for (Squares known = 0; stable != known;) {
        known = stable;
        stable = armies & (across | known << 1 | known >> 1) & (down | known << 8 | known >> 8) &
                 (falling | known << 9 | known >> 9) & (rising | known << 7 | known >> 7);
    }
    return squares_count(stable);
}

/* An upper bound on the final score, in armies. Worked out only if it may be at most `alpha`. */
static inline int32_t stability_bound(Board board, int32_t alpha, int32_t empties) {
    if (alpha < 2 * empties - 8 ||
        SQUARE_COUNT - 2 * squares_count(board.other) > alpha - empties) {
        return SQUARE_COUNT;
    }
    return SQUARE_COUNT - 2 * count_stable(board.other, board_empty(board));
}

#endif
