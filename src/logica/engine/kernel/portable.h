/* The kernel's primitives in plain C. They give the same answers as avx2.h. */
#ifndef LOGICA_ENGINE_KERNEL_PORTABLE_H
#define LOGICA_ENGINE_KERNEL_PORTABLE_H

#include "../geometry.h"
#include "logica/engine/patterns.h"

static inline Squares legal_squares(Board board) {
    return board_legal(board);
}

static inline Squares ray_flips(Board board, int32_t square, int32_t line) {
    const Squares ray = geometry.rays[square][line];
    const Squares ends = ray & ~board.other;
    if (line < LINE_WEST) {
        const Squares anchor = ends & -ends & board.own;
        return anchor != 0 ? ray & (anchor - 1) : 0;
    }
    const Squares anchor = square_bit(63 - __builtin_clzll(ends | 1)) & ends & board.own;
    return ray & -(anchor << 1);
}

static inline Squares all_flips(Board board, int32_t square) {
    Squares flips = 0;
#pragma GCC unroll 8
    for (int32_t line = 0; line < LINE_COUNT; line++) {
        flips |= ray_flips(board, square, line);
    }
    return flips;
}

/* Returns the set of lines that capture. */
static inline uint32_t line_flips(Board board, int32_t square, Squares flips[LINE_COUNT]) {
    uint32_t lines = 0;
#pragma GCC unroll 8
    for (int32_t line = 0; line < LINE_COUNT; line++) {
        flips[line] = ray_flips(board, square, line);
        lines |= (uint32_t)(flips[line] != 0) << line;
    }
    return lines;
}

static inline void features_play(const Features *restrict before, int32_t square, Squares flips,
                                 Features *restrict after) {
    for (int32_t i = 0; i < FEATURE_LANES; i++) {
        after->index[i] = (int16_t)(-before->index[i] - pattern_tables.square[square].index[i]);
    }
    for (; flips != 0; flips &= flips - 1) {
        const Features *flipped = &pattern_tables.square[squares_first(flips)];
        for (int32_t i = 0; i < FEATURE_LANES; i++) {
            after->index[i] = (int16_t)(after->index[i] - 2 * flipped->index[i]);
        }
    }
}

static inline int32_t features_weigh(const Features *features, const int8_t *weights) {
    int32_t sum = 0;
    for (int32_t i = 0; i < FEATURE_COUNT; i++) {
        sum += weights[pattern_tables.centre[i] + features->index[i]];
    }
    return sum;
}

#endif
