/* ranking.h for the standard rule on AVX-512: eight moves at once, one to a lane. The order is the
 * same. */
#ifndef LOGICA_ENGINE_KERNEL_RANKING_AVX512_H
#define LOGICA_ENGINE_KERNEL_RANKING_AVX512_H

enum { BATCH = 8 };

typedef uint64_t Batch __attribute__((vector_size(BATCH * sizeof(uint64_t))));

ALWAYS_INLINE Batch batch_of(uint64_t value) {
    return (Batch)_mm512_set1_epi64((int64_t)value);
}

ALWAYS_INLINE Batch batch_count(Batch squares) {
    return (Batch)_mm512_popcnt_epi64((Wide)squares);
}

/* `to` plus `more`, in the lanes where `a` and `b` share a square. */
ALWAYS_INLINE Batch add_if_shared(Batch to, Batch more, Batch a, Squares b) {
    return (Batch)_mm512_mask_add_epi64(
        (Wide)to, _mm512_test_epi64_mask((Wide)a, (Wide)batch_of(b)), (Wide)to, (Wide)more);
}

/* `ray` is the squares beyond a1 along a line, which is slid to each move and to its opposite. It
 * may wrap round the board, but a run of `open` squares never does. */
ALWAYS_INLINE Batch add_line_flips(Batch flips, Batch square, Squares ray, Squares back,
                                   Squares own, Squares open) {
    const Batch up = batch_of(ray) << square;
    const Batch ends_up = up & ~open;
    const Batch below = ends_up - 1;
    flips = add_if_shared(flips, up & below & ~ends_up, ends_up & ~below, own);
    const Batch down = batch_of(back) >> (square ^ 63);
    const Batch anchor = (Batch)_mm512_srlv_epi64((Wide)batch_of(square_bit(63)),
                                                  _mm512_lzcnt_epi64((Wide)(down & ~open)));
    return add_if_shared(flips, down & (-anchor ^ anchor), anchor, own);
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

ALWAYS_INLINE Batch line_reach(Batch own, Batch open, int32_t stride) {
    const Batch pairs_up = open & open << stride;
    const Batch pairs_down = pairs_up >> stride;
    Batch up = open & own << stride;
    Batch down = open & own >> stride;
    up |= open & up << stride;
    down |= open & down >> stride;
#pragma GCC unroll 2
    for (int32_t i = 0; i < 2; i++) {
        up |= pairs_up & up << 2 * stride;
        down |= pairs_down & down >> 2 * stride;
    }
    return up << stride | down >> stride;
}

ALWAYS_INLINE Batch batch_legal(Batch own, Batch other) {
    const Batch inner = other & INNER_COLUMNS;
    return (line_reach(own, inner, 1) | line_reach(own, inner, 7) | line_reach(own, other, 8) |
            line_reach(own, inner, 9)) &
           ~(own | other);
}

ALWAYS_INLINE Batch batch_potential_mobility(Batch own, Batch other) {
    const Batch inner = other & INNER_COLUMNS;
    const Batch beside = inner << 1 | inner >> 1;
    const Batch row = beside | other;
    return batch_count((beside | row << 8 | row >> 8) & ~(own | other));
}

/* The small products fit 32 bits, which is the quicker multiplication. */
ALWAYS_INLINE Batch times(Batch batch, uint64_t factor) {
    return (Batch)_mm512_mul_epu32((Wide)batch, (Wide)batch_of(factor));
}

/* Ranks the lowest eight of `legal` into the places from `first` on. */
ALWAYS_INLINE void rank_batch(Ranking *ranking, int32_t first, Board board, Squares legal,
                              Squares odd, Move hint) {
    const Wide counting =
        (Wide)((Batch){0, 1, 2, 3, 4, 5, 6, 7} * (8 * FIRST_COLUMN) + UINT64_C(0x0706050403020100));
    const __m128i bytes = _mm512_castsi512_si128(_mm512_maskz_compress_epi8(legal, counting));
    const Batch square = (Batch)_mm512_cvtepu8_epi64(bytes);
    const Batch placed = batch_of(1) << square;
    const Batch flips = batch_flips(board, square);
    const Batch own = flips ^ board.other;
    const Batch other = flips ^ placed ^ board.own;
    const Batch replies = batch_legal(own, other);

    Batch cost = COST_BASE + COST_A_REPLY * batch_count(replies) +
                 times(batch_count(replies & CORNERS), COST_A_CORNER_REPLY) +
                 COST_AN_OPENING * batch_potential_mobility(own, other) +
                 COST_A_FLIP * (batch_count(flips) - 2 * batch_count(flips & RIM));
    cost = add_if_shared(cost, batch_of(COST_X_SQUARE), placed, X_SQUARES);
    cost = add_if_shared(cost, -batch_of(GAIN_ODD_QUADRANT), placed, odd);
    cost = add_if_shared(cost, -batch_of(GAIN_CORNER), placed, CORNERS);
    cost = add_if_shared(cost, -batch_of(GAIN_LONE_SQUARE), placed,
                         ~squares_around(board_empty(board)));
    cost &= (Batch)(square != hint.square);

    const __mmask8 used = (__mmask8)((1U << squares_count(legal)) - 1);
    _mm512_store_si512(&ranking->flips[first], (Wide)flips);
    _mm512_store_si512(&ranking->replies[first], (Wide)replies);
    _mm_store_si128((__m128i *)&ranking->costs[first],
                    _mm512_mask_cvtepi64_epi16(_mm_set1_epi16(-1), used, (Wide)cost));
    _mm_storeu_si128((__m128i *)&ranking->moves[first],
                     _mm_unpacklo_epi8(bytes, _mm_set1_epi8(LINE_ALL)));
}

_Static_assert(COST_OF_HINT == 0, "a hint's cost is masked out");

/* For at most two batches of moves. */
ALWAYS_INLINE void ranking_fill(Ranking *ranking, Board board, Squares legal, Squares odd,
                                Move hint) {
    ranking->count = squares_count(legal);
    for (int32_t first = 0; first < ranking->count; first += BATCH) {
        rank_batch(ranking, first, board, legal, odd, hint);
        legal = _pdep_u64(UINT64_MAX << BATCH, legal);
    }
}

/* The least cost is in the low half, and its place in the high one. */
ALWAYS_INLINE uint32_t cheapest_of_batch(const uint16_t *costs) {
    return (uint32_t)_mm_cvtsi128_si32(_mm_minpos_epu16(_mm_load_si128((const __m128i *)costs)));
}

ALWAYS_INLINE int32_t ranking_take(Ranking *ranking) {
    const uint32_t cheapest = cheapest_of_batch(ranking->costs);
    int32_t index = (int32_t)(cheapest >> 16);
    if (ranking->count > BATCH) {
        const uint32_t other = cheapest_of_batch(ranking->costs + BATCH);
        index = (uint16_t)other < (uint16_t)cheapest ? BATCH + (int32_t)(other >> 16) : index;
    }
    ranking->costs[index] = COST_WHEN_TRIED;
    return index;
}

#endif
