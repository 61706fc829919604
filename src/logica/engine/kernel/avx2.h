/* The evaluation's primitives on AVX2. */
#ifndef LOGICA_ENGINE_KERNEL_AVX2_H
#define LOGICA_ENGINE_KERNEL_AVX2_H

#include "lanes.h"
#include "logica/engine/weights.h"

static inline int32_t lanes_total(Lanes sum) {
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256(sum, 1));
    half = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
    return _mm_cvtsi128_si32(half) + _mm_extract_epi32(half, 1);
}

enum { FEATURE_VECTORS = FEATURE_LANES / 16 };

static inline void features_play(const Features *before, int32_t square, Squares flips,
                                 Features *after) {
    Lanes turned[FEATURE_VECTORS] = {0};
    for (; flips != 0; flips &= flips - 1) {
        const Lanes *flipped = (const Lanes *)&pattern_tables.square[squares_first(flips)];
#pragma GCC unroll 6
        for (int32_t i = 0; i < FEATURE_VECTORS; i++) {
            turned[i] = _mm256_sub_epi16(turned[i], flipped[i]);
        }
    }
    const Lanes *placed = (const Lanes *)&pattern_tables.square[square];
#pragma GCC unroll 6
    for (int32_t i = 0; i < FEATURE_VECTORS; i++) {
        const Lanes kept = _mm256_add_epi16(((const Lanes *)before)[i], placed[i]);
        ((Lanes *)after)[i] = _mm256_sub_epi16(_mm256_add_epi16(turned[i], turned[i]), kept);
    }
}

/* A byte for each neuron, in every view, as 16-bit numbers: the even neurons' or the odd ones'. */
static inline Lanes neurons_load(const int8_t bytes[NEURONS], int32_t parity) {
    const Lanes pairs = _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)bytes));
    return _mm256_srai_epi16(parity == 0 ? _mm256_slli_epi16(pairs, 8) : pairs, 8);
}

static inline Lanes neurons_fire(Lanes sums, Lanes outputs) {
    const Lanes active = _mm256_min_epi16(_mm256_max_epi16(sums, _mm256_setzero_si256()),
                                          _mm256_set1_epi16(NEURON_FULL));
    return _mm256_madd_epi16(active, _mm256_mullo_epi16(active, outputs));
}

/* Bytes are added in pairs, as 16-bit numbers, with the odd ones also on their own. What they
 * spilt into the even ones' sums is then taken out. A vector holds four views. */
static inline int32_t neurons_weigh(const Network *network, const Features *features,
                                    const int8_t *first, const int8_t *second,
                                    const int8_t *outputs) {
    enum { HALVES = 2, VIEWS_A_HALF = SYMMETRY_COUNT / HALVES };
    Lanes pairs[HALVES] = {0};
    Lanes odd[HALVES] = {0};
#pragma GCC unroll 2
    for (int32_t i = 0; i < INPUT_COUNT; i++) {
        const Lanes *slot = (const Lanes *)network->inputs[feature_slot(features, FIRST_INPUT + i)];
        const int32_t *seen_at = pattern_tables.seen_at[i];
#pragma GCC unroll 2
        for (int32_t half = 0; half < HALVES; half++, seen_at += 2 * VIEWS_A_HALF) {
            const Lanes bytes = _mm256_permutevar8x32_epi32(
                slot[(uint32_t)seen_at[0] / (2 * VIEWS_A_HALF)], lanes_load(seen_at));
            pairs[half] = _mm256_add_epi16(pairs[half], bytes);
            odd[half] = _mm256_add_epi16(odd[half], _mm256_srli_epi16(bytes, 8));
        }
    }
    Lanes sum = _mm256_setzero_si256();
#pragma GCC unroll 2
    for (int32_t parity = 0; parity < 2; parity++) {
        const Lanes start = _mm256_add_epi16(
            _mm256_add_epi16(neurons_load(first, parity), neurons_load(second, parity)),
            _mm256_set1_epi16(-INPUT_COUNT * INPUT_ZERO));
#pragma GCC unroll 2
        for (int32_t half = 0; half < HALVES; half++) {
            const Lanes inputs =
                parity == 0 ? _mm256_sub_epi16(pairs[half], _mm256_slli_epi16(odd[half], 8))
                            : odd[half];
            sum = _mm256_add_epi32(
                sum, neurons_fire(_mm256_add_epi16(start, inputs), neurons_load(outputs, parity)));
        }
    }
    return lanes_total(sum);
}

#endif
