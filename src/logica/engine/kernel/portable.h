/* The kernel's primitives in plain C, for any processor. */
#ifndef LOGICA_ENGINE_KERNEL_PORTABLE_H
#define LOGICA_ENGINE_KERNEL_PORTABLE_H

#include "kernel.h"

#define INSTRUCTION_SET "portable"

static inline Squares legal_squares(Board board) {
    return board_legal(board);
}

/* A run of the opponent's discs is flipped if the square that ends it holds an own disc, the
 * outflank. */
static inline Squares ray_flips(Board board, int32_t square, int32_t line) {
    const Squares ray = geometry.rays[square][line];
    const Squares ends = ray & ~board.other;
    if (line < LINE_WEST) {
        const Squares outflank = ends & -ends & board.own;
        return outflank != 0 ? ray & (outflank - 1) : 0;
    }
    const Squares outflank = square_bit(63 - __builtin_clzll(ends | 1)) & ends & board.own;
    return ray & -(outflank << 1);
}

static inline Squares all_flips(Board board, int32_t square) {
    Squares flips = 0;
#pragma GCC unroll 8
    for (int32_t line = 0; line < LINE_COUNT; line++) {
        flips |= ray_flips(board, square, line);
    }
    return flips;
}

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

static inline int32_t network_output(const Network *network, const Features *features,
                                     const int8_t *by_mobility, const int8_t *by_empties,
                                     const int8_t *outputs) {
    int16_t sums[SYMMETRY_COUNT][NEURONS] = {0};
    for (int32_t i = 0; i < INPUT_COUNT; i++) {
        const int32_t slot = feature_slot(features, FIRST_INPUT_LANE + i);
#pragma GCC unroll 8
        for (Symmetry view = IDENTITY; view < SYMMETRY_COUNT; view++) {
            const uint8_t *bytes = network->inputs[slot][input_placement(i, view)];
            for (int32_t n = 0; n < NEURONS; n++) {
                sums[view][n] = (int16_t)(sums[view][n] + bytes[n]);
            }
        }
    }
    int32_t total = 0;
    for (Symmetry view = IDENTITY; view < SYMMETRY_COUNT; view++) {
        for (int32_t n = 0; n < NEURONS; n++) {
            const int32_t sum =
                sums[view][n] - INPUT_COUNT * INPUT_OFFSET + by_mobility[n] + by_empties[n];
            const int32_t active = clamp32(sum, 0, ACTIVATION_MAX);
            total += active * active * outputs[n];
        }
    }
    return total;
}

#endif
