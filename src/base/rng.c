/* The source of unpredictable random bits. */
#include "base/rng.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __APPLE__
#include <sys/random.h>
#endif

/* There is no weaker fallback, because codes and invitations are made of these bits. */
uint64_t rng_entropy(void) {
    uint64_t bits;
    if (getentropy(&bits, sizeof bits) != 0) {
        perror("getentropy");
        exit(STATUS_FAILED);
    }
    return bits;
}
