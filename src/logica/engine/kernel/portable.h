/* The kernel's primitives in plain C, for any processor. */
#ifndef LOGICA_ENGINE_KERNEL_PORTABLE_H
#define LOGICA_ENGINE_KERNEL_PORTABLE_H

#include "primitives.h"

#define INSTRUCTION_SET "portable"

ALWAYS_INLINE Discs discs_of(Squares squares) {
    return squares;
}

ALWAYS_INLINE Squares discs_squares(Discs discs) {
    return discs;
}

ALWAYS_INLINE Squares enclosing_squares(Discs own, Discs other) {
    return board_legal((Board){own, other});
}

/* A run of the opponent's discs is flipped if the square that ends it holds an own disc, the
 * outflank. */
ALWAYS_INLINE Squares ray_flips(Squares own, Squares other, int32_t square, int32_t line) {
    const Squares ray = geometry.rays[square][line];
    const Squares ends = ray & ~other;
    if (line < LINE_WEST) {
        const Squares outflank = ends & -ends & own;
        return outflank != 0 ? ray & (outflank - 1) : 0;
    }
    const Squares outflank = square_bit(63 - __builtin_clzll(ends | 1)) & ends & own;
    return ray & -(outflank << 1);
}

ALWAYS_INLINE Discs all_flips(Discs own, Discs other, int32_t square) {
    Squares flips = 0;
#pragma GCC unroll 8
    for (int32_t line = 0; line < LINE_COUNT; line++) {
        flips |= ray_flips(own, other, square, line);
    }
    return flips;
}

/* A multiplication moves the discs of a column or a diagonal into the top byte. */
ALWAYS_INLINE uint32_t gather_diagonal(Discs discs, int32_t square, Line axis) {
    const int32_t first_column = squares_first(geometry.axes[square].columns[axis][0]);
    const Squares on_axis = discs & geometry.whole_axes[square][axis];
    return (uint32_t)(on_axis * FIRST_COLUMN >> 56) >> first_column;
}

ALWAYS_INLINE uint32_t gather_axes(Discs discs, int32_t square) {
    const Squares column = discs >> (square & 7) & FIRST_COLUMN;
    return (uint32_t)(discs >> (square & 56) & 0xff) |
           (uint32_t)(column * UINT64_C(0x0102040810204080) >> 56) << 8 |
           gather_diagonal(discs, square, LINE_SOUTH_EAST) << 16 |
           gather_diagonal(discs, square, LINE_SOUTH_WEST) << 24;
}

ALWAYS_INLINE uint32_t line_flips(Discs own, Discs other, int32_t square,
                                  Squares flips[LINE_COUNT]) {
    uint32_t lines = 0;
#pragma GCC unroll 8
    for (int32_t line = 0; line < LINE_COUNT; line++) {
        flips[line] = ray_flips(own, other, square, line);
        lines |= (uint32_t)(flips[line] != 0) << line;
    }
    return lines;
}

ALWAYS_INLINE int32_t lowest_cost(const uint16_t *costs, int32_t count) {
    int32_t lowest = INT32_MAX;
    for (int32_t i = 0; i < count; i++) {
        lowest = min32(lowest, costs[i] << 8 | i);
    }
    return lowest & 0xff;
}

/* A word holds the eight bytes of one view, and two words fit in any processor's vectors. */
typedef uint64_t TwoViews __attribute__((vector_size(2 * sizeof(uint64_t))));

enum { VIEW_PAIRS = SYMMETRY_COUNT / 2 };

/* The sums of a group of inputs. Whole words are added, and the high halves of their bytes are also
 * added alone. The difference is the sum of the low halves. */
typedef struct {
    TwoViews whole[VIEW_PAIRS];
    TwoViews high[VIEW_PAIRS];
} Group;

ALWAYS_INLINE uint64_t view_of_input(const Network *network, int32_t slot, Symmetry placement) {
    uint64_t bytes;
    memcpy(&bytes, network->inputs[slot][placement], sizeof bytes);
    return bytes;
}

ALWAYS_INLINE void group_add(Group *group, const Network *network, int32_t slot,
                             Symmetry placement) {
#pragma GCC unroll 4
    for (int32_t pair = 0; pair < VIEW_PAIRS; pair++) {
        const Symmetry first = placement_in_view(placement, 2 * pair);
        const TwoViews bytes = {view_of_input(network, slot, first),
                                view_of_input(network, slot, first ^ FLIP_COLUMNS)};
        group->whole[pair] += bytes;
        group->high[pair] += bytes >> 4 & UINT64_C(0x0f0f0f0f0f0f0f0f);
    }
}

/* By the half of the byte that the weights came from, then by view and by byte. */
typedef int16_t Sums[2][SYMMETRY_COUNT * NEURONS / 2];

ALWAYS_INLINE void group_finish(const Group *group, Sums sums) {
    TwoViews halves[2][VIEW_PAIRS];
    for (int32_t pair = 0; pair < VIEW_PAIRS; pair++) {
        halves[0][pair] = group->whole[pair] - (group->high[pair] << 4);
        halves[1][pair] = group->high[pair];
    }
    for (int32_t half = 0; half < 2; half++) {
        const uint8_t *bytes = (const uint8_t *)halves[half];
        for (size_t i = 0; i < sizeof halves[half]; i++) {
            sums[half][i] = (int16_t)(sums[half][i] + bytes[i]);
        }
    }
}

/* Returns the output of the neurons of one half, in all views. */
ALWAYS_INLINE int32_t half_output(const int16_t *sums, const int16_t *starts,
                                  const int8_t *outputs) {
    int32_t total = 0;
    int32_t squares[NEURONS / 2] = {0};
    for (Symmetry view = IDENTITY; view < SYMMETRY_COUNT; view++, sums += NEURONS / 2) {
        for (int32_t n = 0; n < NEURONS / 2; n++) {
            const int16_t sum = (int16_t)(sums[n] + starts[n]);
            const int16_t raised = (int16_t)(sum > 0 ? sum : 0);
            const int16_t active = (int16_t)(raised < ACTIVATION_MAX ? raised : ACTIVATION_MAX);
            squares[n] += (int16_t)(active * active);
        }
    }
    for (int32_t n = 0; n < NEURONS / 2; n++) {
        total += squares[n] * outputs[n];
    }
    return total;
}

ALWAYS_INLINE int32_t output_of_sums(Sums sums, int32_t excess, const int8_t *by_mobility,
                                     const int8_t *by_empties, const int8_t *outputs) {
    int16_t starts[NEURONS];
    for (int32_t n = 0; n < NEURONS; n++) {
        starts[n] = (int16_t)(by_mobility[n] + by_empties[n] - excess);
    }
    return half_output(sums[0], starts, outputs) +
           half_output(sums[1], starts + NEURONS / 2, outputs + NEURONS / 2);
}

#include "network_inputs.h"

#endif
