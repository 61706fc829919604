#include "base/date.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Tests and pictures need a day of their choosing. */
static struct timespec time_of_day(void) {
    struct timespec now;
    int32_t shift;
    clock_gettime(CLOCK_REALTIME, &now);
    if (parse_int32(getenv("TABULEIRO_TIME_SHIFT"), -INT32_MAX, INT32_MAX, &shift)) {
        now.tv_sec += shift;
    }
    return now;
}

int32_t date_today(void) {
    const time_t now = time_of_day().tv_sec;
    struct tm parts;
    gmtime_r(&now, &parts);
    return date_of(parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday);
}

Millis date_time_left_today(void) {
    const struct timespec now = time_of_day();
    return DAY - ((Millis)now.tv_sec * SECOND + now.tv_nsec / NANOSECONDS_A_MILLISECOND) % DAY;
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

bool date_parse(const char *text, int32_t *date) {
    static const char shape[] = "0000-00-00";
    int32_t value = 0;
    for (size_t i = 0; i < sizeof shape; i++) {
        if (shape[i] == '0' && isdigit((unsigned char)text[i])) {
            value = value * 10 + (text[i] - '0');
        } else if (text[i] != shape[i]) {
            return false;
        }
    }
    if (date_year(value) < 1 || date_month(value) < 1 || date_month(value) > MONTHS_A_YEAR ||
        date_day(value) < 1 || date_day(value) > date_month_length(value)) {
        return false;
    }
    *date = value;
    return true;
}

const char *date_format(int32_t date, char out[DATE_TEXT]) {
    snprintf(out, DATE_TEXT, "%04d-%02d-%02d", date_year(date), date_month(date), date_day(date));
    return out;
}
