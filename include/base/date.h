/* Calendar days. A date is the number YYYYMMDD, so dates compare as numbers do. */
#ifndef BASE_DATE_H
#define BASE_DATE_H

#include "base/clock.h"

enum { DATE_TEXT = 16, DAYS_A_WEEK = 7, MONTHS_A_YEAR = 12 };

static inline int32_t date_of(int32_t year, int32_t month, int32_t day) {
    return year * 10000 + month * 100 + day;
}

static inline int32_t date_year(int32_t date) {
    return date / 10000;
}

/* These two count from 1. */
static inline int32_t date_month(int32_t date) {
    return date / 100 % 100;
}

static inline int32_t date_day(int32_t date) {
    return date % 100;
}

/* In the local time zone, where a day may have 23 or 25 hours. */
int32_t date_today(void);
Millis date_time_left_today(void);

/* In the zone that is so many minutes east of UTC. */
int32_t date_today_at(int32_t utc_offset);

/* A day and the zone in which it was counted, written as 20261225-0300. Releases before 2.0.0
 * counted days in UTC, and wrote no zone. */
typedef struct {
    int32_t date;
    int32_t utc_offset; /* minutes east */
    bool has_zone;
} DayStamp;

DayStamp stamp_today(void);
const char *stamp_format(DayStamp stamp, char out[DATE_TEXT]);

/* The stamp at the start of `text`, which may go on after a hyphen. Without one, `otherwise`. */
DayStamp stamp_parse(const char *text, DayStamp otherwise);

/* Counts the days from the start of the year 1. */
int32_t date_ordinal(int32_t date);

/* From 0, for Sunday. */
int32_t date_weekday(int32_t date);
int32_t date_month_length(int32_t date);

/* Either may go back. A month that is too short gives its last day. */
int32_t date_after(int32_t date, int32_t days);
int32_t date_after_months(int32_t date, int32_t months);

/* As 2026-12-25. */
bool date_parse(const char *text, int32_t *date);
const char *date_format(int32_t date, char out[DATE_TEXT]);

#endif
