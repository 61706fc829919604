/* Spaced repetition: when something that the player has practised is due again. The trainer's
 * exercises and the repertoire's moves both follow it. */
#ifndef LOGICA_HISTORY_SCHEDULE_H
#define LOGICA_HISTORY_SCHEDULE_H

#include "base/common.h"

/* {0} is something new, which is due at once. */
typedef struct {
    int32_t streak; /* successes since the last miss */
    int32_t due_date;
} Schedule;

static inline bool schedule_is_due(Schedule schedule, int32_t date) {
    return schedule.due_date <= date;
}

/* Each success in a row brings a longer wait, up to a limit. */
Schedule schedule_after_success(Schedule schedule, int32_t date);

/* Starts again from the shortest wait. */
static inline Schedule schedule_restart(int32_t due_date) {
    return (Schedule){.due_date = due_date};
}

#endif
