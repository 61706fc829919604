/* Time: the monotonic clock, the wall clock, and calendar dates. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include "base/common.h"

/* A duration, or a reading of one of the clocks, in milliseconds. */
typedef int64_t Millis;
#define NEVER INT64_MAX
enum { SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR };
enum { NANOSECONDS_PER_MILLISECOND = 1000000, NANOSECONDS_PER_SECOND = 1000000000 };

/* These functions read the monotonic clock, which every deadline is measured on. */
Millis clock_now(void);
int64_t clock_micros(void);

/* Returns the time since 1970, for values that another process or a later run must read. Unlike the
 * monotonic clock, it can jump. */
Millis clock_wall(void);

void clock_sleep(Millis duration);

/* Returns the timeout for poll() that ends at `deadline`. */
int clock_timeout(Millis deadline);

/* Formats nanoseconds since 1970 as local time for files and scripts, such as "2026-12-25 17:30".
 * Returns `out`. */
enum { TIMESTAMP_SIZE = 32 };
const char *timestamp_format(int64_t nanoseconds, char out[TIMESTAMP_SIZE]);

/* A date is the number YYYYMMDD, so dates compare as numbers do. Months and days count from 1. */
enum { DATE_SIZE = 16, DAYS_PER_WEEK = 7, MONTHS_PER_YEAR = 12 };

static inline int32_t date_of(int32_t year, int32_t month, int32_t day) {
    return year * 10000 + month * 100 + day;
}

static inline int32_t date_year(int32_t date) {
    return date / 10000;
}

static inline int32_t date_month(int32_t date) {
    return date / 100 % 100;
}

static inline int32_t date_day(int32_t date) {
    return date % 100;
}

/* Today's date and the time until it ends, in the local time zone, where a day may have 23 or 25
 * hours. */
int32_t date_today(void);
Millis date_time_left_today(void);

/* Returns today's date in the time zone that is `utc_offset` minutes east of UTC. */
int32_t date_today_at(int32_t utc_offset);

/* Returns the number of the day, where 1 January of the year 1 is day 1. */
int32_t date_ordinal(int32_t date);

/* Returns 0 for Sunday, up to 6 for Saturday. */
int32_t date_weekday(int32_t date);
int32_t date_month_length(int32_t date);

/* The count may be negative. Adding months gives the last day of a month that is too short. */
int32_t date_add_days(int32_t date, int32_t days);
int32_t date_add_months(int32_t date, int32_t months);

/* These functions read and write a date for files, flags and scripts, in the form 2026-12-25. */
bool date_parse(const char *text, int32_t *date);
const char *date_format(int32_t date, char out[DATE_SIZE]);

typedef struct {
    char text[TIMESTAMP_SIZE];
} DateText;

/* Returns a date as people read it in the selected language, such as 25/12/2026. A day or a month
 * of 0 is unknown, and is left out. */
DateText date_text(int32_t date);

/* Returns the same for nanoseconds since 1970, followed by the local time of day. */
DateText timestamp_text(int64_t nanoseconds);

/* Reads a date that a person typed, in the form of any language. Its day and month may have one
 * digit. */
bool date_parse_typed(const char *text, int32_t *date);

/* A date with the time zone in which it was counted, written as 20261225-0300. */
typedef struct {
    int32_t date;
    int32_t utc_offset; /* in minutes east */
    bool has_zone;      /* false in files from releases before 2.0.0, which counted days in UTC */
} ZonedDate;

ZonedDate zoned_date_today(void);
const char *zoned_date_format(ZonedDate zoned, char out[DATE_SIZE]);

/* Parses the start of `text`, which may go on after a hyphen. Returns `fallback` if no date is
 * there. */
ZonedDate zoned_date_parse(const char *text, ZonedDate fallback);

#endif
