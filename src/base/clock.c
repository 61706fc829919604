#include "base/clock.h"

#include "base/text.h"

#include <limits.h>
#include <stdlib.h>
#include <time.h>

int64_t clock_micros(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

Millis clock_now(void) {
    return clock_micros() / 1000;
}

/* Tests and pictures need a day of their choosing. */
Millis clock_wall(void) {
    struct timespec now;
    int32_t shift = 0;
    parse_int32(getenv("TABULEIRO_TIME_SHIFT"), -INT32_MAX, INT32_MAX, &shift);
    clock_gettime(CLOCK_REALTIME, &now);
    return ((Millis)now.tv_sec + shift) * SECOND + now.tv_nsec / NANOSECONDS_A_MILLISECOND;
}

void clock_sleep(Millis duration) {
    const struct timespec span = {(time_t)(duration / 1000), (long)(duration % 1000) * 1000000};
    nanosleep(&span, NULL);
}

int clock_timeout(Millis deadline) {
    if (deadline == NEVER) {
        return -1;
    }
    const Millis left = deadline - clock_now();
    return left < 0 ? 0 : (int)min64(left, INT_MAX);
}

const char *moment_format(int64_t nanoseconds, char out[MOMENT_TEXT]) {
    const time_t seconds = (time_t)(nanoseconds / 1000000000);
    struct tm parts = {0};
    localtime_r(&seconds, &parts);
    strftime(out, MOMENT_TEXT, "%Y-%m-%d %H:%M", &parts);
    return out;
}
