/* How many processor cores a long search may take without slowing down anyone else. */
#ifndef BASE_CORES_H
#define BASE_CORES_H

#include "base/common.h"

/* More would speed a search up little, and would leave nothing for the next person to log in. */
enum { MAX_IDLE_CORES = 8 };

typedef struct {
    int32_t online;  /* the host's cores */
    int32_t allowed; /* those that this process may run on */
    double busy;     /* how many are kept busy by other processes */
} CoreUsage;

/* Measures the last minute or so. Only the main thread may call it. */
CoreUsage cores_usage(void);

/* Returns a number from 1 to MAX_IDLE_CORES. */
int32_t cores_idle(CoreUsage usage);

#endif
