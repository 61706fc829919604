/* +-, taught by small boards. */
#ifndef PLUSMINUS_PLAY_LESSONS_H
#define PLUSMINUS_PLAY_LESSONS_H

#include "app/primer.h"

extern const Primer plus_primer, daily_primer, sums_primer;

#endif
