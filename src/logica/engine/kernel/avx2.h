/* The kernel's primitives on AVX2. For move generation, a vector holds four directions of the
 * board, one in each lane. */
#ifndef LOGICA_ENGINE_KERNEL_AVX2_H
#define LOGICA_ENGINE_KERNEL_AVX2_H

#include "kernel.h"

#include <immintrin.h>

typedef __m256i Vector256;

static inline Vector256 broadcast(Squares squares) {
    return _mm256_set1_epi64x((int64_t)squares);
}

static inline Vector256 vector_load(const void *memory) {
    return _mm256_load_si256((const Vector256 *)memory);
}

/* The difference between neighbouring squares along each of the four lines that run towards higher
 * squares. */
static inline Vector256 strides(void) {
    return _mm256_set_epi64x(7, 9, 8, 1);
}

static inline Squares reduce_or(Vector256 vector) {
    const __m128i half = _mm256_castsi256_si128(vector) | _mm256_extracti128_si256(vector, 1);
    return (Squares)_mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
}

/* A parallel-prefix fill from the own discs through the opponent's, in both directions of each
 * line. */
static inline Squares legal_squares(Board board) {
    const int64_t inner = (int64_t)INNER_COLUMNS;
    const Vector256 step = strides();
    const Vector256 double_step = _mm256_add_epi64(step, step);
    const Vector256 own = broadcast(board.own);
    const Vector256 flippable = broadcast(board.other) & _mm256_set_epi64x(inner, inner, -1, inner);
    const Vector256 pairs_up = flippable & _mm256_sllv_epi64(flippable, step);
    const Vector256 pairs_down = _mm256_srlv_epi64(pairs_up, step);
    Vector256 up = flippable & _mm256_sllv_epi64(own, step);
    Vector256 down = flippable & _mm256_srlv_epi64(own, step);
    up |= flippable & _mm256_sllv_epi64(up, step);
    down |= flippable & _mm256_srlv_epi64(down, step);
    for (int32_t i = 0; i < 2; i++) {
        up |= pairs_up & _mm256_sllv_epi64(up, double_step);
        down |= pairs_down & _mm256_srlv_epi64(down, double_step);
    }
    return reduce_or(_mm256_sllv_epi64(up, step) | _mm256_srlv_epi64(down, step)) &
           board_empty(board);
}

/* Returns the flips along the four lines that run towards higher squares. A run ends at the lowest
 * square without an opponent's disc. It is flipped only if that square holds an own disc, which is
 * called the outflank. */
static inline Vector256 flips_up(Board board, int32_t square) {
    const Vector256 rays = vector_load(&geometry.rays[square][LINE_EAST]);
    const Vector256 ends = _mm256_andnot_si256(broadcast(board.other), rays);
    const Vector256 below = _mm256_add_epi64(ends, _mm256_set1_epi64x(-1));
    const Vector256 outflank = _mm256_andnot_si256(below, ends & broadcast(board.own));
    const Vector256 run = _mm256_andnot_si256(ends, below & rays);
    return _mm256_andnot_si256(_mm256_cmpeq_epi64(outflank, _mm256_setzero_si256()), run);
}

/* Returns the flips along the four lines that run towards lower squares. */
static inline Vector256 flips_down(Board board, int32_t square);

static inline Squares all_flips(Board board, int32_t square) {
    return reduce_or(flips_up(board, square) | flips_down(board, square));
}

static inline uint32_t nonzero_lanes(Vector256 vector) {
    const Vector256 zero = _mm256_cmpeq_epi64(vector, _mm256_setzero_si256());
    return (uint32_t)_mm256_movemask_pd(_mm256_castsi256_pd(zero)) ^ 15U;
}

static inline uint32_t line_flips(Board board, int32_t square, Squares flips[LINE_COUNT]) {
    const Vector256 up = flips_up(board, square);
    const Vector256 down = flips_down(board, square);
    _mm256_storeu_si256((Vector256 *)&flips[LINE_EAST], up);
    _mm256_storeu_si256((Vector256 *)&flips[LINE_WEST], down);
    return nonzero_lanes(up) | nonzero_lanes(down) << LINE_WEST;
}

/* avx512.h uses everything above, and replaces the rest. */
#ifndef KERNEL_AVX512
#define INSTRUCTION_SET "avx2"

/* A run ends at the highest square without an opponent's disc. A comparison tells whether that
 * square holds an own disc. */
static inline Vector256 flips_down(Board board, int32_t square) {
    const Vector256 rays = vector_load(&geometry.rays[square][LINE_WEST]);
    const Vector256 ends = _mm256_andnot_si256(broadcast(board.other), rays);
    const Vector256 own = broadcast(board.own) & rays;
    Vector256 beyond = ends | _mm256_srlv_epi64(ends, strides());
    beyond |= _mm256_srlv_epi64(beyond, _mm256_slli_epi64(strides(), 1));
    beyond |= _mm256_srlv_epi64(beyond, _mm256_slli_epi64(strides(), 2));
    return _mm256_andnot_si256(beyond, rays) & _mm256_cmpgt_epi64(own, ends ^ own);
}

static inline int32_t reduce_add(Vector256 sum) {
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256(sum, 1));
    half = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
    return _mm_cvtsi128_si32(half) + _mm_extract_epi32(half, 1);
}

enum { FEATURE_VECTORS = FEATURE_LANES / 16 };

static inline void features_play(const Features *before, int32_t square, Squares flips,
                                 Features *after) {
    Vector256 flipped_sum[FEATURE_VECTORS] = {0};
    for (; flips != 0; flips &= flips - 1) {
        const Vector256 *flipped = (const Vector256 *)&pattern_tables.square[squares_first(flips)];
#pragma GCC unroll 6
        for (int32_t i = 0; i < FEATURE_VECTORS; i++) {
            flipped_sum[i] = _mm256_sub_epi16(flipped_sum[i], flipped[i]);
        }
    }
    const Vector256 *placed = (const Vector256 *)&pattern_tables.square[square];
#pragma GCC unroll 6
    for (int32_t i = 0; i < FEATURE_VECTORS; i++) {
        const Vector256 kept = _mm256_add_epi16(((const Vector256 *)before)[i], placed[i]);
        ((Vector256 *)after)[i] =
            _mm256_sub_epi16(_mm256_add_epi16(flipped_sum[i], flipped_sum[i]), kept);
    }
}

/* Widens the bytes of the even neurons (`parity` 0) or the odd ones (1) to 16 bits, repeated for
 * each view. */
static inline Vector256 neurons_load(const int8_t bytes[NEURONS], int32_t parity) {
    const Vector256 pairs = _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)bytes));
    return _mm256_srai_epi16(parity == 0 ? _mm256_slli_epi16(pairs, 8) : pairs, 8);
}

/* Clamps and squares each sum, and multiplies it by its output weight. */
static inline Vector256 neurons_activate(Vector256 sums, Vector256 outputs) {
    const Vector256 active = _mm256_min_epi16(_mm256_max_epi16(sums, _mm256_setzero_si256()),
                                              _mm256_set1_epi16(ACTIVATION_MAX));
    return _mm256_madd_epi16(active, _mm256_mullo_epi16(active, outputs));
}

/* A vector holds four views. Neighbouring bytes are summed as 16-bit pairs, and the odd bytes are
 * also summed alone. Subtracting the odd sums from the pairs leaves the even sums. */
static inline int32_t network_output(const Network *network, const Features *features,
                                     const int8_t *by_mobility, const int8_t *by_empties,
                                     const int8_t *outputs) {
    enum { HALVES = 2, VIEWS_PER_HALF = SYMMETRY_COUNT / HALVES };
    Vector256 pairs[HALVES] = {0};
    Vector256 odd[HALVES] = {0};
#pragma GCC unroll 2
    for (int32_t i = 0; i < INPUT_COUNT; i++) {
        const Vector256 *slot =
            (const Vector256 *)network->inputs[feature_slot(features, FIRST_INPUT_LANE + i)];
        const int32_t *placement = pattern_tables.placement[i];
#pragma GCC unroll 2
        for (int32_t half = 0; half < HALVES; half++, placement += 2 * VIEWS_PER_HALF) {
            const Vector256 bytes = _mm256_permutevar8x32_epi32(
                slot[(uint32_t)placement[0] / (2 * VIEWS_PER_HALF)], vector_load(placement));
            pairs[half] = _mm256_add_epi16(pairs[half], bytes);
            odd[half] = _mm256_add_epi16(odd[half], _mm256_srli_epi16(bytes, 8));
        }
    }
    Vector256 sum = _mm256_setzero_si256();
#pragma GCC unroll 2
    for (int32_t parity = 0; parity < 2; parity++) {
        const Vector256 start = _mm256_add_epi16(
            _mm256_add_epi16(neurons_load(by_mobility, parity), neurons_load(by_empties, parity)),
            _mm256_set1_epi16(-INPUT_COUNT * INPUT_OFFSET));
#pragma GCC unroll 2
        for (int32_t half = 0; half < HALVES; half++) {
            const Vector256 inputs =
                parity == 0 ? _mm256_sub_epi16(pairs[half], _mm256_slli_epi16(odd[half], 8))
                            : odd[half];
            sum = _mm256_add_epi32(sum, neurons_activate(_mm256_add_epi16(start, inputs),
                                                         neurons_load(outputs, parity)));
        }
    }
    return reduce_add(sum);
}

#endif

#endif
