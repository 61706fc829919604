/* Stands in for the compiler's header, so that the vector kernels run on any x86-64. SIMDe has the
 * intrinsics in plain C. */
#ifndef TESTS_AVX512_IMMINTRIN_H
#define TESTS_AVX512_IMMINTRIN_H

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

/* SIMDe 0.7 gives this alias the wrong arguments, and lacks the function below. */
#undef _mm512_madd_epi16
#define _mm512_madd_epi16 simde_mm512_madd_epi16

#undef _mm256_lzcnt_epi64
static inline __m256i _mm256_lzcnt_epi64(__m256i lanes) {
    for (int i = 0; i < 4; i++) {
        lanes[i] = lanes[i] == 0 ? 64 : __builtin_clzll((unsigned long long)lanes[i]);
    }
    return lanes;
}

#endif
