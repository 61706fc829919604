/* The source of unpredictable random bits. */
#include "base/rng.h"

#include "base/clock.h"

#include <fcntl.h>
#include <unistd.h>

uint64_t rng_entropy(void) {
    uint64_t bits = 0;
    const int fd = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
    const bool complete = fd >= 0 && read(fd, &bits, sizeof bits) == (ssize_t)sizeof bits;
    if (fd >= 0) {
        close(fd);
    }
    /* A chroot may have no /dev. */
    return complete ? bits : rng_mix((uint64_t)clock_micros() ^ (uint64_t)getpid() << 40);
}
