/* What is said at a table. */
#ifndef LOGICA_TABLE_TALK_H
#define LOGICA_TABLE_TALK_H

#include "logica/table/users.h"

enum { REMARK_CHARACTERS = 120, REMARK_SIZE = 4 * REMARK_CHARACTERS + 1, REMARKS_KEPT = 50 };

typedef enum { VOICE_PLAYER, VOICE_WATCHER, VOICE_COUNT } Voice;

/* Its texts hold no control codes. */
typedef struct {
    Voice voice;
    bool in_game; /* it was said while a game was under way */
    char name[USER_NAME];
    char text[REMARK_SIZE];
} Remark;

/* The latest remarks, which are numbered from 0 in the order of their saying. Starts as {0}. */
typedef struct {
    Remark ring[REMARKS_KEPT];
    int64_t count;
} Talk;

/* Cleans both texts, and cuts them to size. */
Remark *talk_add(Talk *talk, Voice voice, const char *name, const char *text);

static inline int64_t talk_oldest(const Talk *talk) {
    return max64(talk->count - REMARKS_KEPT, 0);
}

const Remark *talk_remark(const Talk *talk, int64_t number);

/* A rate limit: so many at once, and then one in each interval. */
typedef struct {
    int32_t burst;
    Millis interval;
} Pace;

/* `*busy_until` starts as 0. Returns whether one more is allowed now, and counts it if so. */
bool pace_allows(Pace pace, Millis *busy_until, Millis now);

#endif
