/* Moves and captures on AVX2 and AVX-512: four directions of the board in one vector. */
#ifndef LOGICA_ENGINE_KERNEL_LANES_H
#define LOGICA_ENGINE_KERNEL_LANES_H

#include "../geometry.h"

#include <immintrin.h>

typedef __m256i Lanes;

static inline Lanes lanes_of(Squares squares) {
    return _mm256_set1_epi64x((int64_t)squares);
}

static inline Lanes lanes_load(const void *memory) {
    return _mm256_load_si256((const Lanes *)memory);
}

static inline Lanes strides(void) {
    return _mm256_set_epi64x(7, 9, 8, 1);
}

static inline Squares lanes_union(Lanes lanes) {
    const __m128i half = _mm256_castsi256_si128(lanes) | _mm256_extracti128_si256(lanes, 1);
    return (Squares)_mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
}

static inline Squares legal_squares(Board board) {
    const int64_t inner = (int64_t)INNER_COLUMNS;
    const Lanes one = strides();
    const Lanes two = _mm256_add_epi64(one, one);
    const Lanes own = lanes_of(board.own);
    const Lanes open = lanes_of(board.other) & _mm256_set_epi64x(inner, inner, -1, inner);
    const Lanes pairs_up = open & _mm256_sllv_epi64(open, one);
    const Lanes pairs_down = _mm256_srlv_epi64(pairs_up, one);
    Lanes up = open & _mm256_sllv_epi64(own, one);
    Lanes down = open & _mm256_srlv_epi64(own, one);
    up |= open & _mm256_sllv_epi64(up, one);
    down |= open & _mm256_srlv_epi64(down, one);
    for (int32_t i = 0; i < 2; i++) {
        up |= pairs_up & _mm256_sllv_epi64(up, two);
        down |= pairs_down & _mm256_srlv_epi64(down, two);
    }
    return lanes_union(_mm256_sllv_epi64(up, one) | _mm256_srlv_epi64(down, one)) &
           board_empty(board);
}

/* Towards higher squares, the lowest square without an enemy ends the run. */
static inline Lanes flips_up(Board board, int32_t square) {
    const Lanes rays = lanes_load(&geometry.rays[square][LINE_EAST]);
    const Lanes ends = _mm256_andnot_si256(lanes_of(board.other), rays);
    const Lanes below = _mm256_add_epi64(ends, _mm256_set1_epi64x(-1));
    const Lanes anchor = _mm256_andnot_si256(below, ends & lanes_of(board.own));
    const Lanes run = _mm256_andnot_si256(ends, below & rays);
    return _mm256_andnot_si256(_mm256_cmpeq_epi64(anchor, _mm256_setzero_si256()), run);
}

#ifdef __AVX512CD__
/* Towards lower squares the highest does. */
static inline Lanes flips_down(Board board, int32_t square) {
    const Lanes rays = lanes_load(&geometry.rays[square][LINE_WEST]);
    const Lanes ends = _mm256_andnot_si256(lanes_of(board.other), rays);
    const Lanes highest = _mm256_srlv_epi64(lanes_of(square_bit(63)), _mm256_lzcnt_epi64(ends));
    const Lanes anchor = highest & lanes_of(board.own);
    return (-anchor ^ anchor) & rays;
}
#else
/* Towards lower squares the highest does, and a comparison tells whose it is. */
static inline Lanes flips_down(Board board, int32_t square) {
    const Lanes rays = lanes_load(&geometry.rays[square][LINE_WEST]);
    const Lanes ends = _mm256_andnot_si256(lanes_of(board.other), rays);
    const Lanes own = lanes_of(board.own) & rays;
    Lanes beyond = ends | _mm256_srlv_epi64(ends, strides());
    beyond |= _mm256_srlv_epi64(beyond, _mm256_slli_epi64(strides(), 1));
    beyond |= _mm256_srlv_epi64(beyond, _mm256_slli_epi64(strides(), 2));
    return _mm256_andnot_si256(beyond, rays) & _mm256_cmpgt_epi64(own, ends ^ own);
}
#endif

static inline Squares all_flips(Board board, int32_t square) {
    return lanes_union(flips_up(board, square) | flips_down(board, square));
}

static inline uint32_t lanes_filled(Lanes lanes) {
    const Lanes zero = _mm256_cmpeq_epi64(lanes, _mm256_setzero_si256());
    return (uint32_t)_mm256_movemask_pd(_mm256_castsi256_pd(zero)) ^ 15U;
}

/* Returns the set of lines that capture. */
static inline uint32_t line_flips(Board board, int32_t square, Squares flips[LINE_COUNT]) {
    const Lanes up = flips_up(board, square);
    const Lanes down = flips_down(board, square);
    _mm256_storeu_si256((Lanes *)&flips[LINE_EAST], up);
    _mm256_storeu_si256((Lanes *)&flips[LINE_WEST], down);
    return lanes_filled(up) | lanes_filled(down) << LINE_WEST;
}

#endif
