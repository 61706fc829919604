/* The network's sums for avx2.h and avx512.h, which differ only in how many views fit in a vector.
 * They define the type Views, views_of_input(), and VIEWS_CALL() to name their intrinsics. */
#ifndef LOGICA_ENGINE_KERNEL_NETWORK_VECTORS_H
#define LOGICA_ENGINE_KERNEL_NETWORK_VECTORS_H

typedef uint8_t Bytes __attribute__((vector_size(sizeof(Views))));
typedef int16_t Words __attribute__((vector_size(sizeof(Views))));
typedef int32_t Totals __attribute__((vector_size(sizeof(Views))));

enum {
    VIEW_PARTS = SYMMETRY_COUNT * NEURONS / 2 / sizeof(Views),
    /* The 16-bit sums are kept by the half of the byte that the weights came from, and by whether
     * that byte was even or odd. */
    QUARTERS = 4
};

typedef Words Sums[VIEW_PARTS][QUARTERS];

/* The sums of a group of inputs. Whole bytes are added, overflow and all, and their high halves are
 * also added alone. The difference is the sum of the low halves. */
typedef struct {
    Bytes whole[VIEW_PARTS];
    Bytes high[VIEW_PARTS];
} Group;

ALWAYS_INLINE void group_add(Group *group, const Network *network, int32_t slot,
                             Symmetry placement) {
#pragma GCC unroll 2
    for (int32_t part = 0; part < VIEW_PARTS; part++) {
        const Views bytes = views_of_input(network->inputs[slot][0], placement, part);
        group->whole[part] += (Bytes)bytes;
        group->high[part] += (Bytes)VIEWS_CALL(srli_epi16)(bytes, 4) & 15;
    }
}

ALWAYS_INLINE void group_finish(const Group *group, Sums sums) {
#pragma GCC unroll 2
    for (int32_t part = 0; part < VIEW_PARTS; part++) {
        const Views high = (Views)group->high[part];
        const Views low =
            (Views)(group->whole[part] - ((Bytes)VIEWS_CALL(slli_epi16)(high, 4) & 0xf0));
        sums[part][0] += (Words)low & 0xff;
        sums[part][1] += (Words)VIEWS_CALL(srli_epi16)(low, 8);
        sums[part][2] += (Words)high & 0xff;
        sums[part][3] += (Words)VIEWS_CALL(srli_epi16)(high, 8);
    }
}

/* Widens a quarter of the neurons' bytes to 16 bits, and repeats them for each view. */
ALWAYS_INLINE Words quarter_of(const int8_t bytes[NEURONS], int32_t quarter) {
    const __m128i *half = (const __m128i *)(bytes + quarter / 2 * NEURONS / 2);
    const Views pairs = VIEWS_CALL(broadcastq_epi64)(_mm_loadl_epi64(half));
    return (Words)(quarter % 2 == 0 ? VIEWS_CALL(slli_epi16)(pairs, 8) : pairs) >> 8;
}

ALWAYS_INLINE int32_t output_of_sums(Sums sums, int32_t excess, const int8_t *by_mobility,
                                     const int8_t *by_empties, const int8_t *outputs) {
    Totals totals = {0};
#pragma GCC unroll 4
    for (int32_t quarter = 0; quarter < QUARTERS; quarter++) {
        const Words start =
            quarter_of(by_mobility, quarter) + quarter_of(by_empties, quarter) - (int16_t)excess;
        const Words weights = quarter_of(outputs, quarter);
#pragma GCC unroll 2
        for (int32_t part = 0; part < VIEW_PARTS; part++) {
            const Views raised =
                VIEWS_CALL(max_epi16)((Views)(start + sums[part][quarter]), (Views){0});
            const Views active =
                VIEWS_CALL(min_epi16)(raised, VIEWS_CALL(set1_epi16)(ACTIVATION_MAX));
            totals += (Totals)VIEWS_CALL(madd_epi16)(active, (Views)((Words)active * weights));
        }
    }
    int32_t total = 0;
    for (size_t i = 0; i < sizeof totals / sizeof total; i++) {
        total += totals[i];
    }
    return total;
}

#include "network_inputs.h"

#endif
