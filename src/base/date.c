#include "base/date.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MINUTES_AN_HOUR = HOUR / MINUTE };

static struct timespec time_of_day(void) {
    const Millis now = clock_wall();
    return (struct timespec){(time_t)(now / SECOND),
                             (long)(now % SECOND) * NANOSECONDS_A_MILLISECOND};
}

static int32_t date_of_parts(const struct tm *parts) {
    return date_of(parts->tm_year + 1900, parts->tm_mon + 1, parts->tm_mday);
}

/* Without tzset(), localtime_r() need not notice that the system's zone has changed. */
static struct tm local_parts(time_t moment) {
    struct tm parts = {0};
    tzset();
    localtime_r(&moment, &parts);
    return parts;
}

static int32_t local_date(time_t moment) {
    const struct tm parts = local_parts(moment);
    return date_of_parts(&parts);
}

int32_t date_today(void) {
    return local_date(time_of_day().tv_sec);
}

/* It bisects for the first second of another date. mktime() cannot be asked for midnight, since
 * summer time may skip it. */
Millis date_time_left_today(void) {
    const struct timespec now = time_of_day();
    const int32_t today = local_date(now.tv_sec);
    time_t inside = now.tv_sec;
    time_t outside = now.tv_sec + 2 * DAY / SECOND;
    while (outside - inside > 1) {
        const time_t middle = inside + (outside - inside) / 2;
        if (local_date(middle) == today) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    return (Millis)(outside - now.tv_sec) * SECOND - now.tv_nsec / NANOSECONDS_A_MILLISECOND;
}

int32_t date_today_at(int32_t utc_offset) {
    const time_t moment = time_of_day().tv_sec + (time_t)utc_offset * (MINUTE / SECOND);
    struct tm parts = {0};
    gmtime_r(&moment, &parts);
    return date_of_parts(&parts);
}

static int32_t leap_days_before(int32_t year) {
    return (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400;
}

int32_t date_month_length(int32_t date) {
    static const int8_t days[MONTHS_A_YEAR] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const int32_t year = date_year(date);
    const int32_t leap_day = leap_days_before(year + 1) - leap_days_before(year);
    return days[date_month(date) - 1] + (date_month(date) == 2 ? leap_day : 0);
}

int32_t date_ordinal(int32_t date) {
    const int32_t year = date_year(date);
    int32_t days = 365 * (year - 1) + leap_days_before(year) + date_day(date);
    for (int32_t month = 1; month < date_month(date); month++) {
        days += date_month_length(date_of(year, month, 1));
    }
    return days;
}

/* The first day of the year 1 was a Monday. */
int32_t date_weekday(int32_t date) {
    return date_ordinal(date) % DAYS_A_WEEK;
}

int32_t date_after_months(int32_t date, int32_t months) {
    const int32_t count = date_year(date) * MONTHS_A_YEAR + date_month(date) - 1 + months;
    const int32_t first = date_of(count / MONTHS_A_YEAR, count % MONTHS_A_YEAR + 1, 1);
    return first - 1 + min32(date_day(date), date_month_length(first));
}

int32_t date_after(int32_t date, int32_t days) {
    int32_t month = date_of(date_year(date), date_month(date), 1);
    int32_t day = date_day(date) + days;
    while (day < 1) {
        month = date_after_months(month, -1);
        day += date_month_length(month);
    }
    while (day > date_month_length(month)) {
        day -= date_month_length(month);
        month = date_after_months(month, 1);
    }
    return date_of(date_year(month), date_month(month), day);
}

/* Whether `text` starts with `shape`, in which 0 stands for any digit. The digits make `*value`. */
static bool scan_digits(const char *text, const char *shape, int32_t *value) {
    *value = 0;
    for (size_t i = 0; shape[i] != '\0'; i++) {
        if (shape[i] == '0' && isdigit((unsigned char)text[i])) {
            *value = *value * 10 + (text[i] - '0');
        } else if (text[i] != shape[i]) {
            return false;
        }
    }
    return true;
}

static bool is_valid(int32_t date) {
    return date_year(date) >= 1 && date_month(date) >= 1 && date_month(date) <= MONTHS_A_YEAR &&
           date_day(date) >= 1 && date_day(date) <= date_month_length(date);
}

bool date_parse(const char *text, int32_t *date) {
    static const char shape[] = "0000-00-00";
    int32_t value;
    if (!scan_digits(text, shape, &value) || text[strlen(shape)] != '\0' || !is_valid(value)) {
        return false;
    }
    *date = value;
    return true;
}

const char *date_format(int32_t date, char out[DATE_TEXT]) {
    snprintf(out, DATE_TEXT, "%04d-%02d-%02d", date_year(date), date_month(date), date_day(date));
    return out;
}

DayStamp stamp_today(void) {
    const struct tm parts = local_parts(time_of_day().tv_sec);
    return (DayStamp){date_of_parts(&parts), (int32_t)(parts.tm_gmtoff / (MINUTE / SECOND)), true};
}

const char *stamp_format(DayStamp stamp, char out[DATE_TEXT]) {
    const int32_t offset = stamp.utc_offset;
    const int16_t zone = (int16_t)(offset / MINUTES_AN_HOUR * 100 + offset % MINUTES_AN_HOUR);
    snprintf(out, DATE_TEXT, stamp.has_zone ? "%08d%+05d" : "%08d", stamp.date, zone);
    return out;
}

static bool ends_stamp(char next) {
    return next == '\0' || next == '-';
}

DayStamp stamp_parse(const char *text, DayStamp otherwise) {
    static const char day_shape[] = "00000000";
    static const char zone_shape[] = "0000";
    int32_t date;
    int32_t zone;
    if (!scan_digits(text, day_shape, &date) || !is_valid(date)) {
        return otherwise;
    }
    const char *sign = text + strlen(day_shape);
    if ((*sign == '+' || *sign == '-') && scan_digits(sign + 1, zone_shape, &zone) &&
        ends_stamp(sign[1 + strlen(zone_shape)])) {
        const int32_t minutes = zone / 100 * MINUTES_AN_HOUR + zone % 100;
        return (DayStamp){date, *sign == '-' ? -minutes : minutes, true};
    }
    return ends_stamp(*sign) ? (DayStamp){.date = date} : otherwise;
}
