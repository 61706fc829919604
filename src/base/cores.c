/* Counts the idle cores, from the process's affinity and the host's load average. */
#define _GNU_SOURCE /* NOLINT: glibc hides sched_getaffinity() without it */
#include "base/cores.h"

#include "base/clock.h"

#include <sched.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static int32_t allowed_cores(int32_t online) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    return online;
}

/* Estimates this process's part of the load average, which fades over a minute as the system's
 * does. Without it, each search would make the host look busy to the next. */
static double own_load(void) {
    static double load;
    static double used_before;
    static Millis measured_at;
    struct timespec time = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    const double used =
        (double)time.tv_sec * SECOND + (double)time.tv_nsec / NANOSECONDS_PER_MILLISECOND;
    const Millis now = clock_now();
    load = (load * MINUTE + used - used_before) / (double)(MINUTE + now - measured_at);
    used_before = used;
    measured_at = now;
    return load;
}

/* A host that does not tell its load counts as fully busy. */
CoreUsage cores_usage(void) {
    const int32_t online = (int32_t)sysconf(_SC_NPROCESSORS_ONLN);
    double load;
    return (CoreUsage){.online = online,
                       .allowed = allowed_cores(online),
                       .busy = getloadavg(&load, 1) == 1 ? load - own_load() : online};
}

int32_t cores_idle(CoreUsage usage) {
    const int32_t idle = usage.online - (int32_t)round_float((float)usage.busy);
    return clamp32(min32(idle, usage.allowed), 1, MAX_IDLE_CORES);
}
