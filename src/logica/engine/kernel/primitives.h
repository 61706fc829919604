/* What a kernel needs from its instruction set. portable.h, avx2.h and avx512.h each define these
 * functions, and all three search the same tree. */
#ifndef LOGICA_ENGINE_KERNEL_PRIMITIVES_H
#define LOGICA_ENGINE_KERNEL_PRIMITIVES_H

#include "../search.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE static __attribute__((noinline))

/* A set of discs, in the form in which moves are generated: with vectors, a copy in each lane. The
 * solver keeps its boards in this form, because the trip to the integer registers and back takes as
 * long as generating a move. The operator ^ applies to it. */
#ifdef KERNEL_AVX2
#include <immintrin.h>
typedef __m256i Discs;
#else
typedef Squares Discs;
#endif

ALWAYS_INLINE Discs discs_of(Squares squares);
ALWAYS_INLINE Squares discs_squares(Discs discs);

/* Returns the squares from which `own` encloses a line. Some kernels include occupied squares, so
 * the caller must mask the result. */
ALWAYS_INLINE Squares enclosing_squares(Discs own, Discs other);

/* Returns the discs that a move on `square` flips along all lines together. */
ALWAYS_INLINE Discs all_flips(Discs own, Discs other, int32_t square);

/* Returns a byte for each axis through `square`, with a bit for each of the discs on it. */
ALWAYS_INLINE uint32_t gather_axes(Discs discs, int32_t square);

/* Stores the discs flipped along each line. Bit n of the result is set if line n flips any. */
ALWAYS_INLINE uint32_t line_flips(Discs own, Discs other, int32_t square,
                                  Squares flips[LINE_COUNT]);

/* Returns the index of the lowest of `count` costs, the first of them on a tie. The costs must be
 * aligned, and padded with UINT16_MAX, to a multiple of COST_BATCH. */
enum { COST_BATCH = 8 };
ALWAYS_INLINE int32_t lowest_cost(const uint16_t *costs, int32_t count);

/* Returns the sum of the network's neurons in all views, each times its output weight. */
ALWAYS_INLINE int32_t network_output(const Network *network, const Features *features,
                                     Squares empty, Mobility legal);

#endif
