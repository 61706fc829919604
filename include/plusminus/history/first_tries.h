/* A kiosk's table for each daily board: how every visitor's first try ended, on the board's own
 * day. docs/files.md describes the files. */
#ifndef PLUSMINUS_HISTORY_FIRST_TRIES_H
#define PLUSMINUS_HISTORY_FIRST_TRIES_H

#include "base/common.h"

enum { FIRST_TRIES_VERSION = 1 };

typedef struct {
    int64_t member;
    int32_t points;
    int32_t target;
    bool helped;
} FirstTry;

/* A visitor's first ending stands, whatever is undone afterwards. */
bool first_try_add(const char *club, int32_t date, const FirstTry *first, Error *error);

/* Those with no help come first, then the most points, then the earliest. The caller frees
 * `*tries`, which has what could be read even on failure. */
bool first_tries_load(const char *club, int32_t date, FirstTry **tries, size_t *count,
                      Error *error);

#endif
