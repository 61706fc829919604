/* Seeded random numbers, from SplitMix64. A seed must give the same game in every release, so the
 * generator must never change. */
#ifndef BASE_RNG_H
#define BASE_RNG_H

#include "base/common.h"

typedef struct {
    uint64_t state;
} Rng;

#define RNG_INCREMENT UINT64_C(0x9e3779b97f4a7c15)

/* Returns one of the independent generators that a seed gives. */
static inline Rng rng_stream(uint32_t seed, uint32_t stream) {
    return (Rng){seed + ((uint64_t)stream << 32)};
}

/* A bijection that spreads every input bit over the output. */
static inline uint64_t rng_mix(uint64_t z) {
    z = (z ^ (z >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94d049bb133111eb);
    return z ^ (z >> 31);
}

/* Folds a value into a hash. */
static inline uint64_t hash_combine(uint64_t hash, uint64_t value) {
    return rng_mix(hash + RNG_INCREMENT) ^ rng_mix(value);
}

static inline uint64_t rng_next(Rng *rng) {
    rng->state += RNG_INCREMENT;
    return rng_mix(rng->state);
}

/* Returns the number that `rng` would give after `skipped` others, without advancing it. */
static inline uint64_t rng_peek(Rng rng, uint64_t skipped) {
    return rng_mix(rng.state + (skipped + 1) * RNG_INCREMENT);
}

/* Returns a number from 0 to `limit` - 1. */
static inline int32_t rng_below(Rng *rng, int32_t limit) {
    return (int32_t)(rng_next(rng) % (uint64_t)limit);
}

/* Returns unpredictable bits from the system, for new seeds, ids and codes. */
uint64_t rng_entropy(void);

#endif
