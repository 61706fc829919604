/* The kernel's primitives on AVX-512. Move generation is mostly that of avx2.h. */
#ifndef LOGICA_ENGINE_KERNEL_AVX512_H
#define LOGICA_ENGINE_KERNEL_AVX512_H

#include "avx2.h"

#define INSTRUCTION_SET "avx512"

typedef __m512i Vector512;

/* A run ends at the highest square without an opponent's disc, found by counting leading zeros. */
static inline Vector256 flips_down(Board board, int32_t square) {
    const Vector256 rays = vector_load(&geometry.rays[square][LINE_WEST]);
    const Vector256 ends = _mm256_andnot_si256(broadcast(board.other), rays);
    const Vector256 highest =
        _mm256_srlv_epi64(broadcast(square_bit(63)), _mm256_lzcnt_epi64(ends));
    const Vector256 outflank = highest & broadcast(board.own);
    return (-outflank ^ outflank) & rays;
}

enum { FEATURE_VECTORS = FEATURE_LANES / 32 };

static inline void features_play(const Features *before, int32_t square, Squares flips,
                                 Features *after) {
    Vector512 flipped_sum[FEATURE_VECTORS] = {0};
    for (; flips != 0; flips &= flips - 1) {
        const Vector512 *flipped = (const Vector512 *)&pattern_tables.square[squares_first(flips)];
#pragma GCC unroll 3
        for (int32_t i = 0; i < FEATURE_VECTORS; i++) {
            flipped_sum[i] = _mm512_sub_epi16(flipped_sum[i], flipped[i]);
        }
    }
    const Vector512 *placed = (const Vector512 *)&pattern_tables.square[square];
#pragma GCC unroll 3
    for (int32_t i = 0; i < FEATURE_VECTORS; i++) {
        const Vector512 kept = _mm512_add_epi16(((const Vector512 *)before)[i], placed[i]);
        ((Vector512 *)after)[i] =
            _mm512_sub_epi16(_mm512_add_epi16(flipped_sum[i], flipped_sum[i]), kept);
    }
}

static inline Vector512 neurons_load(const int8_t bytes[NEURONS], int32_t parity) {
    const Vector512 pairs = _mm512_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)bytes));
    return _mm512_srai_epi16(parity == 0 ? _mm512_slli_epi16(pairs, 8) : pairs, 8);
}

static inline Vector512 neurons_activate(Vector512 sums, Vector512 outputs) {
    const Vector512 active = _mm512_min_epi16(_mm512_max_epi16(sums, _mm512_setzero_si512()),
                                              _mm512_set1_epi16(ACTIVATION_MAX));
    return _mm512_madd_epi16(active, _mm512_mullo_epi16(active, outputs));
}

/* The method is that of avx2.h, with all eight views in one vector. */
static inline int32_t network_output(const Network *network, const Features *features,
                                     const int8_t *by_mobility, const int8_t *by_empties,
                                     const int8_t *outputs) {
    Vector512 pairs = _mm512_setzero_si512();
    Vector512 odd = _mm512_setzero_si512();
#pragma GCC unroll 38
    for (int32_t i = 0; i < INPUT_COUNT; i++) {
        const Vector512 slot =
            _mm512_load_si512(network->inputs[feature_slot(features, FIRST_INPUT_LANE + i)]);
        const Vector512 bytes =
            _mm512_permutexvar_epi32(_mm512_load_si512(pattern_tables.placement[i]), slot);
        pairs = _mm512_add_epi16(pairs, bytes);
        odd = _mm512_add_epi16(odd, _mm512_srli_epi16(bytes, 8));
    }
    Vector512 sum = _mm512_setzero_si512();
#pragma GCC unroll 2
    for (int32_t parity = 0; parity < 2; parity++) {
        const Vector512 start = _mm512_add_epi16(
            _mm512_add_epi16(neurons_load(by_mobility, parity), neurons_load(by_empties, parity)),
            _mm512_set1_epi16(-INPUT_COUNT * INPUT_OFFSET));
        const Vector512 inputs =
            parity == 0 ? _mm512_sub_epi16(pairs, _mm512_slli_epi16(odd, 8)) : odd;
        sum = _mm512_add_epi32(
            sum, neurons_activate(_mm512_add_epi16(start, inputs), neurons_load(outputs, parity)));
    }
    return _mm512_reduce_add_epi32(sum);
}

/* Endgame move ordering, eight moves at once, one in each lane. It gives the same order as the
 * version in kernel.h. */
#if STANDARD_RULE

enum { BATCH = 8 };

typedef uint64_t Batch __attribute__((vector_size(BATCH * sizeof(uint64_t))));

ALWAYS_INLINE Batch batch_of(uint64_t value) {
    return (Batch)_mm512_set1_epi64((int64_t)value);
}

ALWAYS_INLINE Batch batch_count(Batch squares) {
    return (Batch)_mm512_popcnt_epi64((Vector512)squares);
}

/* Adds `addend` to `to` in the lanes where `a` and `b` have a square in common. */
ALWAYS_INLINE Batch add_where_overlap(Batch to, Batch addend, Batch a, Squares b) {
    return (Batch)_mm512_mask_add_epi64(
        (Vector512)to, _mm512_test_epi64_mask((Vector512)a, (Vector512)batch_of(b)), (Vector512)to,
        (Vector512)addend);
}

/* Adds the flips along one line, in both directions. `ray` starts next to a1 and `opposite_ray`
 * next to h8, and each is shifted to the move's square. A shifted ray may wrap round the board, but
 * a run of `flippable` squares never does. */
ALWAYS_INLINE Batch add_line_flips(Batch flips, Batch square, Squares ray, Squares opposite_ray,
                                   Squares own, Squares flippable) {
    const Batch up = batch_of(ray) << square;
    const Batch ends_up = up & ~flippable;
    const Batch below = ends_up - 1;
    flips = add_where_overlap(flips, up & below & ~ends_up, ends_up & ~below, own);
    const Batch down = batch_of(opposite_ray) >> (square ^ 63);
    const Batch outflank = (Batch)_mm512_srlv_epi64(
        (Vector512)batch_of(square_bit(63)), _mm512_lzcnt_epi64((Vector512)(down & ~flippable)));
    return add_where_overlap(flips, down & (-outflank ^ outflank), outflank, own);
}

ALWAYS_INLINE Batch batch_flips(Board board, Batch square) {
    const Squares inner = board.other & INNER_COLUMNS;
    Batch flips = batch_of(0);
    flips = add_line_flips(flips, square, UINT64_C(0x00000000000000fe),
                           UINT64_C(0x7f00000000000000), board.own, inner);
    flips = add_line_flips(flips, square, UINT64_C(0x0002040810204080),
                           UINT64_C(0x0102040810204000), board.own, inner);
    flips = add_line_flips(flips, square, UINT64_C(0x0101010101010100),
                           UINT64_C(0x0080808080808080), board.own, board.other);
    return add_line_flips(flips, square, UINT64_C(0x8040201008040200), UINT64_C(0x0040201008040201),
                          board.own, inner);
}

ALWAYS_INLINE Batch line_moves(Batch own, Batch flippable, int32_t stride) {
    const Batch pairs_up = flippable & flippable << stride;
    const Batch pairs_down = pairs_up >> stride;
    Batch up = flippable & own << stride;
    Batch down = flippable & own >> stride;
    up |= flippable & up << stride;
    down |= flippable & down >> stride;
#pragma GCC unroll 2
    for (int32_t i = 0; i < 2; i++) {
        up |= pairs_up & up << 2 * stride;
        down |= pairs_down & down >> 2 * stride;
    }
    return up << stride | down >> stride;
}

ALWAYS_INLINE Batch batch_legal(Batch own, Batch other) {
    const Batch inner = other & INNER_COLUMNS;
    return (line_moves(own, inner, 1) | line_moves(own, inner, 7) | line_moves(own, other, 8) |
            line_moves(own, inner, 9)) &
           ~(own | other);
}

ALWAYS_INLINE Batch batch_potential_mobility(Batch own, Batch other) {
    const Batch inner = other & INNER_COLUMNS;
    const Batch beside = inner << 1 | inner >> 1;
    const Batch row = beside | other;
    return batch_count((beside | row << 8 | row >> 8) & ~(own | other));
}

/* Both operands must fit in 32 bits, which allows the faster multiplication. */
ALWAYS_INLINE Batch batch_multiply(Batch batch, uint64_t factor) {
    return (Batch)_mm512_mul_epu32((Vector512)batch, (Vector512)batch_of(factor));
}

/* Lists the lowest eight squares of `legal` in `order`, from index `first` on. */
ALWAYS_INLINE void order_batch(MoveOrder *order, int32_t first, Board board, Squares legal,
                               Squares odd, Move hash_move) {
    const Vector512 all_squares = (Vector512)((Batch){0, 1, 2, 3, 4, 5, 6, 7} * (8 * FIRST_COLUMN) +
                                              UINT64_C(0x0706050403020100));
    const __m128i bytes = _mm512_castsi512_si128(_mm512_maskz_compress_epi8(legal, all_squares));
    const Batch square = (Batch)_mm512_cvtepu8_epi64(bytes);
    const Batch placed = batch_of(1) << square;
    const Batch flips = batch_flips(board, square);
    const Batch own = flips ^ board.other;
    const Batch other = flips ^ placed ^ board.own;
    const Batch replies = batch_legal(own, other);

    Batch cost = COST_BASE + COST_PER_REPLY * batch_count(replies) +
                 batch_multiply(batch_count(replies & CORNERS), COST_PER_CORNER_REPLY) +
                 COST_PER_POTENTIAL_REPLY * batch_potential_mobility(own, other) +
                 COST_PER_FLIP * (batch_count(flips) - 2 * batch_count(flips & BORDER));
    cost = add_where_overlap(cost, batch_of(COST_X_SQUARE), placed, X_SQUARES);
    cost = add_where_overlap(cost, -batch_of(BONUS_ODD_QUADRANT), placed, odd);
    cost = add_where_overlap(cost, -batch_of(BONUS_CORNER), placed, CORNERS);
    cost = add_where_overlap(cost, -batch_of(BONUS_ISOLATED_SQUARE), placed,
                             ~adjacent_squares(board_empty(board)));
    cost &= (Batch)(square != hash_move.square);

    const __mmask8 used = (__mmask8)((1U << squares_count(legal)) - 1);
    _mm512_store_si512(&order->flips[first], (Vector512)flips);
    _mm512_store_si512(&order->replies[first], (Vector512)replies);
    _mm_store_si128((__m128i *)&order->costs[first],
                    _mm512_mask_cvtepi64_epi16(_mm_set1_epi16(-1), used, (Vector512)cost));
    _mm_storeu_si128((__m128i *)&order->moves[first],
                     _mm_unpacklo_epi8(bytes, _mm_set1_epi8(LINE_ALL)));
}

_Static_assert(COST_OF_HASH_MOVE == 0, "the hash move's cost is masked to zero");

/* There must be at most two batches of moves. */
ALWAYS_INLINE void order_moves(MoveOrder *order, Board board, Squares legal, Squares odd,
                               Move hash_move) {
    order->count = squares_count(legal);
    for (int32_t first = 0; first < order->count; first += BATCH) {
        order_batch(order, first, board, legal, odd, hash_move);
        legal = _pdep_u64(UINT64_MAX << BATCH, legal);
    }
}

/* Returns the lowest cost in the low 16 bits, and its index above them. */
ALWAYS_INLINE uint32_t cheapest_of_batch(const uint16_t *costs) {
    return (uint32_t)_mm_cvtsi128_si32(_mm_minpos_epu16(_mm_load_si128((const __m128i *)costs)));
}

ALWAYS_INLINE int32_t order_take_next(MoveOrder *order) {
    const uint32_t cheapest = cheapest_of_batch(order->costs);
    int32_t index = (int32_t)(cheapest >> 16);
    if (order->count > BATCH) {
        const uint32_t other = cheapest_of_batch(order->costs + BATCH);
        index = (uint16_t)other < (uint16_t)cheapest ? BATCH + (int32_t)(other >> 16) : index;
    }
    order->costs[index] = COST_WHEN_TRIED;
    return index;
}

#endif

#endif
