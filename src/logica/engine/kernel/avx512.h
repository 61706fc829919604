/* The evaluation's primitives on AVX-512. They work as those of avx2.h do, on twice as much. */
#ifndef LOGICA_ENGINE_KERNEL_AVX512_H
#define LOGICA_ENGINE_KERNEL_AVX512_H

#include "lanes.h"
#include "logica/engine/weights.h"

typedef __m512i Wide;

enum { FEATURE_VECTORS = FEATURE_LANES / 32 };

static inline void features_play(const Features *before, int32_t square, Squares flips,
                                 Features *after) {
    Wide turned[FEATURE_VECTORS] = {0};
    for (; flips != 0; flips &= flips - 1) {
        const Wide *flipped = (const Wide *)&pattern_tables.square[squares_first(flips)];
#pragma GCC unroll 3
        for (int32_t i = 0; i < FEATURE_VECTORS; i++) {
            turned[i] = _mm512_sub_epi16(turned[i], flipped[i]);
        }
    }
    const Wide *placed = (const Wide *)&pattern_tables.square[square];
#pragma GCC unroll 3
    for (int32_t i = 0; i < FEATURE_VECTORS; i++) {
        const Wide kept = _mm512_add_epi16(((const Wide *)before)[i], placed[i]);
        ((Wide *)after)[i] = _mm512_sub_epi16(_mm512_add_epi16(turned[i], turned[i]), kept);
    }
}

static inline Wide neurons_load(const int8_t bytes[NEURONS], int32_t parity) {
    const Wide pairs = _mm512_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)bytes));
    return _mm512_srai_epi16(parity == 0 ? _mm512_slli_epi16(pairs, 8) : pairs, 8);
}

static inline Wide neurons_fire(Wide sums, Wide outputs) {
    const Wide active = _mm512_min_epi16(_mm512_max_epi16(sums, _mm512_setzero_si512()),
                                         _mm512_set1_epi16(NEURON_FULL));
    return _mm512_madd_epi16(active, _mm512_mullo_epi16(active, outputs));
}

static inline int32_t neurons_weigh(const Network *network, const Features *features,
                                    const int8_t *first, const int8_t *second,
                                    const int8_t *outputs) {
    Wide pairs = _mm512_setzero_si512();
    Wide odd = _mm512_setzero_si512();
#pragma GCC unroll 38
    for (int32_t i = 0; i < INPUT_COUNT; i++) {
        const Wide slot =
            _mm512_load_si512(network->inputs[feature_slot(features, FIRST_INPUT + i)]);
        const Wide bytes =
            _mm512_permutexvar_epi32(_mm512_load_si512(pattern_tables.seen_at[i]), slot);
        pairs = _mm512_add_epi16(pairs, bytes);
        odd = _mm512_add_epi16(odd, _mm512_srli_epi16(bytes, 8));
    }
    Wide sum = _mm512_setzero_si512();
#pragma GCC unroll 2
    for (int32_t parity = 0; parity < 2; parity++) {
        const Wide start = _mm512_add_epi16(
            _mm512_add_epi16(neurons_load(first, parity), neurons_load(second, parity)),
            _mm512_set1_epi16(-INPUT_COUNT * INPUT_ZERO));
        const Wide inputs = parity == 0 ? _mm512_sub_epi16(pairs, _mm512_slli_epi16(odd, 8)) : odd;
        sum = _mm512_add_epi32(
            sum, neurons_fire(_mm512_add_epi16(start, inputs), neurons_load(outputs, parity)));
    }
    return _mm512_reduce_add_epi32(sum);
}

#endif
