/* Monotonic time, and moments. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include "base/common.h"

typedef int64_t Millis;
#define NEVER INT64_MAX
enum { SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR };
enum { NANOSECONDS_A_MILLISECOND = 1000000 };

int64_t clock_micros(void);
Millis clock_now(void);

/* Since 1970, for what another process or a later run must read. It can jump. */
Millis clock_wall(void);
void clock_sleep(Millis duration);

/* Milliseconds until `deadline`, as poll() wants them. */
int clock_timeout(Millis deadline);

/* A moment, in nanoseconds since 1970, as local time to the minute. */
enum { MOMENT_TEXT = 32 };
const char *moment_format(int64_t nanoseconds, char out[MOMENT_TEXT]);

#endif
