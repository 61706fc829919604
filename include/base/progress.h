/* A one-line progress bar on standard error, shown only when that is a terminal. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include "base/common.h"

/* `done` runs from 0 to 1. Redraws at most ten times a second. */
void progress_show(double done, const char *format, ...) PRINTF_LIKE(2, 3);
void progress_clear(void);

#endif
