#include "base/clock.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <time.h>

int64_t clock_micros(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

Millis clock_now(void) {
    return clock_micros() / 1000;
}

void clock_sleep(Millis duration) {
    const struct timespec span = {(time_t)(duration / 1000), (long)(duration % 1000) * 1000000};
    nanosleep(&span, NULL);
}

int clock_timeout(Millis deadline) {
    if (deadline == NEVER) {
        return -1;
    }
    const Millis left = deadline - clock_now();
    return left < 0 ? 0 : (int)min64(left, INT_MAX);
}

static int32_t days_in_month(int32_t year, int32_t month) {
    static const int8_t days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return days[month - 1] + (month == 2 && leap);
}

int32_t date_today(void) {
    const time_t now = time(NULL);
    struct tm parts;
    gmtime_r(&now, &parts);
    return (parts.tm_year + 1900) * 10000 + (parts.tm_mon + 1) * 100 + parts.tm_mday;
}

int32_t date_before(int32_t date) {
    const int32_t year = date / 10000;
    const int32_t month = date / 100 % 100;
    if (date % 100 > 1) {
        return date - 1;
    }
    if (month > 1) {
        return year * 10000 + (month - 1) * 100 + days_in_month(year, month - 1);
    }
    return (year - 1) * 10000 + 1231;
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
    const int32_t month = value / 100 % 100;
    const int32_t day = value % 100;
    if (value < 10000 || month < 1 || month > 12 || day < 1 ||
        day > days_in_month(value / 10000, month)) {
        return false;
    }
    *date = value;
    return true;
}

const char *date_format(int32_t date, char out[DATE_TEXT]) {
    snprintf(out, DATE_TEXT, "%04d-%02d-%02d", date / 10000, date / 100 % 100, date % 100);
    return out;
}

const char *moment_format(int64_t nanoseconds, char out[MOMENT_TEXT]) {
    const time_t seconds = (time_t)(nanoseconds / 1000000000);
    struct tm parts = {0};
    localtime_r(&seconds, &parts);
    strftime(out, MOMENT_TEXT, "%Y-%m-%d %H:%M", &parts);
    return out;
}
