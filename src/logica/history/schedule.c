/* The waits of spaced repetition. */
#include "logica/history/schedule.h"

#include "base/clock.h"

static const int32_t days_to_wait[] = {1, 7, 16, 35, 80, 180};

Schedule schedule_after_success(Schedule schedule, int32_t date) {
    const int32_t step = min32(schedule.streak, (int32_t)COUNT_OF(days_to_wait) - 1);
    return (Schedule){step + 1, date_add_days(date, days_to_wait[step])};
}
