/* Dates as records spell them. */
#ifndef LOGICA_RECORDS_DATES_H
#define LOGICA_RECORDS_DATES_H

#include "base/text.h"

typedef enum {
    DATE_OF_PGN, /* 2025.03.?? */
    DATE_OF_SGF, /* 2025-03 */
    DATE_OF_GGF, /* 2025.03.09_14:05:00, with the time if there is one */
    TIME_OF_PGN  /* 14:05:00, or nothing */
} DateSpelling;

/* A date that is ambiguous, as 01/02/2025, or not understood, stays as it was written. */
void date_respell(const char *written, DateSpelling spelling, Text *out);

#endif
