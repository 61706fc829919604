/* The kernel's primitives in plain C. They give the same answers as avx2.h. */
#ifndef LOGICA_ENGINE_KERNEL_PORTABLE_H
#define LOGICA_ENGINE_KERNEL_PORTABLE_H

#include "../geometry.h"
#include "logica/engine/weights.h"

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

/* Each neuron starts from its byte of `first` and of `second`. */
static inline int32_t neurons_weigh(const Network *network, const Features *features,
                                    const int8_t *first, const int8_t *second,
                                    const int8_t *outputs) {
    int16_t sums[SYMMETRY_COUNT][NEURONS] = {0};
    for (int32_t i = 0; i < INPUT_COUNT; i++) {
        const int32_t slot = feature_slot(features, FIRST_INPUT + i);
#pragma GCC unroll 8
        for (Symmetry view = IDENTITY; view < SYMMETRY_COUNT; view++) {
            const uint8_t *bytes = network->inputs[slot][input_seen_at(i, view)];
            for (int32_t n = 0; n < NEURONS; n++) {
                sums[view][n] = (int16_t)(sums[view][n] + bytes[n]);
            }
        }
    }
    int32_t total = 0;
    for (Symmetry view = IDENTITY; view < SYMMETRY_COUNT; view++) {
        for (int32_t n = 0; n < NEURONS; n++) {
            const int32_t sum = sums[view][n] - INPUT_COUNT * INPUT_ZERO + first[n] + second[n];
            const int32_t active = clamp32(sum, 0, NEURON_FULL);
            total += active * active * outputs[n];
        }
    }
    return total;
}

#endif
