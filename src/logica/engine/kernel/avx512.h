/* The kernel's primitives on AVX-512. Move generation is mostly that of avx2.h. */
#ifndef LOGICA_ENGINE_KERNEL_AVX512_H
#define LOGICA_ENGINE_KERNEL_AVX512_H

#include "avx2.h"

#define INSTRUCTION_SET "avx512"

/* A run ends at the highest square without an opponent's disc, found by counting leading zeros. */
ALWAYS_INLINE Vector256 flips_down(Discs own, Discs other, int32_t square) {
    const Vector256 rays = vector_load(&geometry.rays[square][LINE_WEST]);
    const Vector256 ends = _mm256_andnot_si256(other, rays);
    const Vector256 highest = _mm256_srlv_epi64(discs_of(square_bit(63)), _mm256_lzcnt_epi64(ends));
    const Vector256 outflank = highest & own;
    return (negate(outflank) ^ outflank) & rays;
}

/* What network_vectors.h needs: a vector holds all eight views. */
typedef __m512i Views;

ALWAYS_INLINE Views views_of_input(const uint8_t *slot, Symmetry placement, int32_t part) {
    (void)part;
    return _mm512_permutexvar_epi32(_mm512_load_si512(geometry.view_permutations[placement]),
                                    _mm512_load_si512(slot));
}

#define VIEWS_CALL(function) _mm512_##function

#include "network_vectors.h"

#endif
