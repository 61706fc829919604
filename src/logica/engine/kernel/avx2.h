/* The kernel's primitives on AVX2. For move generation, a vector holds four directions of the
 * board, one in each lane. */
#ifndef LOGICA_ENGINE_KERNEL_AVX2_H
#define LOGICA_ENGINE_KERNEL_AVX2_H

#include "primitives.h"

typedef __m256i Vector256;

ALWAYS_INLINE Discs discs_of(Squares squares) {
    return _mm256_set1_epi64x((int64_t)squares);
}

ALWAYS_INLINE Squares discs_squares(Discs discs) {
    return (Squares)_mm_cvtsi128_si64(_mm256_castsi256_si128(discs));
}

static inline Vector256 vector_load(const void *memory) {
    return _mm256_load_si256((const Vector256 *)memory);
}

/* The difference between neighbouring squares along each of the four lines that run towards higher
 * squares. */
static inline Vector256 strides(void) {
    return _mm256_set_epi64x(7, 9, 8, 1);
}

/* The operator would be undefined for the lane that holds only h8, since lanes are signed. */
static inline Vector256 negate(Vector256 vector) {
    return _mm256_sub_epi64(_mm256_setzero_si256(), vector);
}

static inline Squares reduce_or(Vector256 vector) {
    const __m128i half = _mm256_castsi256_si128(vector) | _mm256_extracti128_si256(vector, 1);
    return (Squares)_mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
}

/* A parallel-prefix fill from the own discs through the opponent's, in both directions of each
 * line. */
ALWAYS_INLINE Squares enclosing_squares(Discs own, Discs other) {
    const int64_t inner = (int64_t)INNER_COLUMNS;
    const Vector256 step = strides();
    const Vector256 double_step = _mm256_add_epi64(step, step);
    const Vector256 flippable = other & _mm256_set_epi64x(inner, inner, -1, inner);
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
    return reduce_or(_mm256_sllv_epi64(up, step) | _mm256_srlv_epi64(down, step));
}

/* Returns the flips along the four lines that run towards higher squares. A run ends at the lowest
 * square without an opponent's disc. It is flipped only if that square holds an own disc, which is
 * called the outflank. */
ALWAYS_INLINE Vector256 flips_up(Discs own, Discs other, int32_t square) {
    const Vector256 rays = vector_load(&geometry.rays[square][LINE_EAST]);
    const Vector256 ends = _mm256_andnot_si256(other, rays);
    const Vector256 outflank = ends & negate(ends) & own;
    const Vector256 missing = _mm256_cmpeq_epi64(outflank, _mm256_setzero_si256());
    return _mm256_andnot_si256(_mm256_sub_epi64(missing, outflank), rays);
}

/* Returns the flips along the four lines that run towards lower squares. */
ALWAYS_INLINE Vector256 flips_down(Discs own, Discs other, int32_t square);

ALWAYS_INLINE Vector256 flips_by_axis(Discs own, Discs other, int32_t square) {
    return flips_up(own, other, square) | flips_down(own, other, square);
}

ALWAYS_INLINE Discs all_flips(Discs own, Discs other, int32_t square) {
    const Vector256 axes = flips_by_axis(own, other, square);
    const Vector256 halves = axes | _mm256_shuffle_epi32(axes, _MM_SHUFFLE(1, 0, 3, 2));
    return halves | _mm256_permute2x128_si256(halves, halves, 1);
}

/* The pext instruction could do this, but it takes hundreds of cycles on Zen 1 and 2. */
ALWAYS_INLINE uint32_t gather_axes(Discs discs, int32_t square) {
    const Axes *axes = &geometry.axes[square];
    const Vector256 columns = vector_load(axes->columns);
    const Vector256 rows = _mm256_shuffle_epi8(discs, vector_load(axes->rows));
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(rows & columns, columns));
}

static inline uint32_t nonzero_lanes(Vector256 vector) {
    const Vector256 zero = _mm256_cmpeq_epi64(vector, _mm256_setzero_si256());
    return (uint32_t)_mm256_movemask_pd(_mm256_castsi256_pd(zero)) ^ 15U;
}

ALWAYS_INLINE uint32_t line_flips(Discs own, Discs other, int32_t square,
                                  Squares flips[LINE_COUNT]) {
    const Vector256 up = flips_up(own, other, square);
    const Vector256 down = flips_down(own, other, square);
    _mm256_storeu_si256((Vector256 *)&flips[LINE_EAST], up);
    _mm256_storeu_si256((Vector256 *)&flips[LINE_WEST], down);
    return nonzero_lanes(up) | nonzero_lanes(down) << LINE_WEST;
}

/* Returns the lowest cost of a batch in the low 16 bits, and its index above them. */
ALWAYS_INLINE uint32_t lowest_of_batch(const uint16_t *costs) {
    return (uint32_t)_mm_cvtsi128_si32(_mm_minpos_epu16(_mm_load_si128((const __m128i *)costs)));
}

ALWAYS_INLINE int32_t lowest_cost(const uint16_t *costs, int32_t count) {
    uint32_t lowest = lowest_of_batch(costs);
    for (int32_t first = COST_BATCH; first < count; first += COST_BATCH) {
        const uint32_t next = lowest_of_batch(costs + first) + ((uint32_t)first << 16);
        lowest = (uint16_t)next < (uint16_t)lowest ? next : lowest;
    }
    return (int32_t)(lowest >> 16);
}

/* avx512.h uses everything above, and replaces the rest. */
#ifndef KERNEL_AVX512
#define INSTRUCTION_SET "avx2"

/* A run ends at the highest square without an opponent's disc. A comparison tells whether that
 * square holds an own disc. */
ALWAYS_INLINE Vector256 flips_down(Discs own, Discs other, int32_t square) {
    const Vector256 rays = vector_load(&geometry.rays[square][LINE_WEST]);
    const Vector256 ends = _mm256_andnot_si256(other, rays);
    const Vector256 own_on_rays = own & rays;
    Vector256 beyond = ends | _mm256_srlv_epi64(ends, strides());
    beyond |= _mm256_srlv_epi64(beyond, _mm256_slli_epi64(strides(), 1));
    beyond |= _mm256_srlv_epi64(beyond, _mm256_slli_epi64(strides(), 2));
    return _mm256_andnot_si256(beyond, rays & _mm256_cmpgt_epi64(own_on_rays, ends ^ own_on_rays));
}

/* What network_vectors.h needs: a vector holds four views. */
typedef Vector256 Views;

ALWAYS_INLINE Views views_of_input(const uint8_t *slot, Symmetry placement, int32_t part) {
    /* The second four views are the transposed ones, and so is the second half of a slot. */
    const Views *half = (const Views *)slot + ((uint32_t)placement / TRANSPOSE ^ (uint32_t)part);
    return _mm256_permutevar8x32_epi32(
        *half, ((const Views *)geometry.view_permutations[placement])[part]);
}

#define VIEWS_CALL(function) _mm256_##function

#include "network_vectors.h"

#endif

#endif
