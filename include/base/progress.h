/* Declares the progress bar of term/output.h for files that include nothing else of term. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include "base/common.h"

void progress_show(double done, const char *format, ...) PRINTF_LIKE(2, 3);
void progress_clear(void);

#endif
