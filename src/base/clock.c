/* The clocks, and the arithmetic and spelling of Gregorian dates. */
#include "base/clock.h"

#include "base/i18n.h"
#include "base/text.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int64_t clock_micros(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

Millis clock_now(void) {
    return clock_micros() / 1000;
}

/* TABULEIRO_TIME_SHIFT adds seconds, so that tests and screenshots can choose the date. */
Millis clock_wall(void) {
    struct timespec now;
    int32_t shift = 0;
    parse_int32(getenv("TABULEIRO_TIME_SHIFT"), -INT32_MAX, INT32_MAX, &shift);
    clock_gettime(CLOCK_REALTIME, &now);
    return ((Millis)now.tv_sec + shift) * SECOND + now.tv_nsec / NANOSECONDS_PER_MILLISECOND;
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

const char *timestamp_format(int64_t nanoseconds, char out[TIMESTAMP_SIZE]) {
    const time_t seconds = (time_t)(nanoseconds / NANOSECONDS_PER_SECOND);
    struct tm parts = {0};
    localtime_r(&seconds, &parts);
    strftime(out, TIMESTAMP_SIZE, "%Y-%m-%d %H:%M", &parts);
    return out;
}

enum { MINUTES_PER_HOUR = HOUR / MINUTE };

static struct timespec time_of_day(void) {
    const Millis now = clock_wall();
    return (struct timespec){(time_t)(now / SECOND),
                             (long)(now % SECOND) * NANOSECONDS_PER_MILLISECOND};
}

static int32_t date_of_tm(const struct tm *parts) {
    return date_of(parts->tm_year + 1900, parts->tm_mon + 1, parts->tm_mday);
}

/* Without tzset(), localtime_r() need not notice that the system's zone has changed. */
static struct tm local_time(time_t seconds) {
    struct tm parts = {0};
    tzset();
    localtime_r(&seconds, &parts);
    return parts;
}

static int32_t local_date(time_t seconds) {
    const struct tm parts = local_time(seconds);
    return date_of_tm(&parts);
}

int32_t date_today(void) {
    return local_date(time_of_day().tv_sec);
}

/* Bisects for the first second of the next date. mktime() cannot be asked for midnight, because
 * daylight saving time may skip it. */
Millis date_time_left_today(void) {
    const struct timespec now = time_of_day();
    const int32_t today = local_date(now.tv_sec);
    time_t last_today = now.tv_sec;
    time_t first_later = now.tv_sec + 2 * DAY / SECOND;
    while (first_later - last_today > 1) {
        const time_t middle = last_today + (first_later - last_today) / 2;
        if (local_date(middle) == today) {
            last_today = middle;
        } else {
            first_later = middle;
        }
    }
    return (Millis)(first_later - now.tv_sec) * SECOND - now.tv_nsec / NANOSECONDS_PER_MILLISECOND;
}

int32_t date_today_at(int32_t utc_offset) {
    const time_t seconds = time_of_day().tv_sec + (time_t)utc_offset * (MINUTE / SECOND);
    struct tm parts = {0};
    gmtime_r(&seconds, &parts);
    return date_of_tm(&parts);
}

static int32_t leap_days_before(int32_t year) {
    return (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400;
}

int32_t date_month_length(int32_t date) {
    static const int8_t days[MONTHS_PER_YEAR] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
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
    return date_ordinal(date) % DAYS_PER_WEEK;
}

int32_t date_add_months(int32_t date, int32_t months) {
    const int32_t count = date_year(date) * MONTHS_PER_YEAR + date_month(date) - 1 + months;
    const int32_t first = date_of(count / MONTHS_PER_YEAR, count % MONTHS_PER_YEAR + 1, 1);
    return first - 1 + min32(date_day(date), date_month_length(first));
}

int32_t date_add_days(int32_t date, int32_t days) {
    int32_t month = date_of(date_year(date), date_month(date), 1);
    int32_t day = date_day(date) + days;
    while (day < 1) {
        month = date_add_months(month, -1);
        day += date_month_length(month);
    }
    while (day > date_month_length(month)) {
        day -= date_month_length(month);
        month = date_add_months(month, 1);
    }
    return date_of(date_year(month), date_month(month), day);
}

/* Returns whether `text` starts with `pattern`, in which 0 matches any digit. Sets `*value` to the
 * number that those digits form. */
static bool scan_digits(const char *text, const char *pattern, int32_t *value) {
    *value = 0;
    for (size_t i = 0; pattern[i] != '\0'; i++) {
        if (pattern[i] == '0' && isdigit((unsigned char)text[i])) {
            *value = *value * 10 + (text[i] - '0');
        } else if (text[i] != pattern[i]) {
            return false;
        }
    }
    return true;
}

static bool date_is_valid(int32_t date) {
    return date_year(date) >= 1 && date_month(date) >= 1 && date_month(date) <= MONTHS_PER_YEAR &&
           date_day(date) >= 1 && date_day(date) <= date_month_length(date);
}

bool date_parse(const char *text, int32_t *date) {
    static const char pattern[] = "0000-00-00";
    int32_t value;
    if (!scan_digits(text, pattern, &value) || text[strlen(pattern)] != '\0' ||
        !date_is_valid(value)) {
        return false;
    }
    *date = value;
    return true;
}

const char *date_format(int32_t date, char out[DATE_SIZE]) {
    snprintf(out, DATE_SIZE, "%04d-%02d-%02d", date_year(date), date_month(date), date_day(date));
    return out;
}

/* TRANSLATORS: the order of a date's day, month and year, with one character between them. Keep
 * the letters. */
static const char date_form[] = NC_("date", "YYYY-MM-DD");

enum { PART_YEAR, PART_MONTH, PART_DAY, PART_COUNT };

/* A run of one letter in a date's form. */
typedef struct {
    int32_t part;
    int32_t digits;
    char separator; /* that follows it, or 0 after the last */
} DateField;

static DateField next_date_field(const char **form) {
    const char letter[] = {**form, '\0'};
    const size_t digits = strspn(*form, letter);
    const char separator = (*form)[digits];
    *form += digits + (separator != '\0');
    return (DateField){letter[0] == 'Y'   ? PART_YEAR
                       : letter[0] == 'M' ? PART_MONTH
                                          : PART_DAY,
                       (int32_t)digits, separator};
}

DateText date_text(int32_t date) {
    const int32_t parts[PART_COUNT] = {date_year(date), date_month(date), date_day(date)};
    char separator[] = {'\0', '\0'};
    DateText out = {""};
    for (const char *form = _(date_form); *form != '\0';) {
        const DateField field = next_date_field(&form);
        const size_t length = strlen(out.text);
        if (parts[field.part] != 0) {
            snprintf(out.text + length, sizeof out.text - length, "%s%0*d", separator, field.digits,
                     parts[field.part]);
            separator[0] = field.separator;
        }
    }
    return out;
}

DateText timestamp_text(int64_t nanoseconds) {
    const struct tm parts = local_time((time_t)(nanoseconds / NANOSECONDS_PER_SECOND));
    DateText out = date_text(date_of_tm(&parts));
    const size_t length = strlen(out.text);
    strftime(out.text + length, sizeof out.text - length, " %H:%M", &parts);
    return out;
}

/* The year needs all of its digits, or 25/12/26 would mean the year 26. */
static bool parse_in_form(const char *text, const char *form, int32_t *date) {
    int32_t parts[PART_COUNT] = {0};
    while (*form != '\0') {
        const DateField field = next_date_field(&form);
        int32_t digits = 0;
        for (; digits < field.digits && isdigit((unsigned char)*text); digits++) {
            parts[field.part] = parts[field.part] * 10 + (*text++ - '0');
        }
        if ((field.part == PART_YEAR && digits < field.digits) || *text++ != field.separator) {
            return false;
        }
    }
    const int32_t value = date_of(parts[PART_YEAR], parts[PART_MONTH], parts[PART_DAY]);
    if (!date_is_valid(value)) {
        return false;
    }
    *date = value;
    return true;
}

/* The selected language comes first, in case two languages would read a date differently. */
bool date_parse_typed(const char *text, int32_t *date) {
    bool is_read = parse_in_form(text, _(date_form), date);
    for (const Language *language = languages; !is_read && language->code != NULL; language++) {
        is_read = parse_in_form(text, translate_into(language, date_form), date);
    }
    return is_read;
}

ZonedDate zoned_date_today(void) {
    const struct tm parts = local_time(time_of_day().tv_sec);
    return (ZonedDate){date_of_tm(&parts), (int32_t)(parts.tm_gmtoff / (MINUTE / SECOND)), true};
}

const char *zoned_date_format(ZonedDate zoned, char out[DATE_SIZE]) {
    const int32_t offset = zoned.utc_offset;
    const int16_t zone = (int16_t)(offset / MINUTES_PER_HOUR * 100 + offset % MINUTES_PER_HOUR);
    snprintf(out, DATE_SIZE, zoned.has_zone ? "%08d%+05d" : "%08d", zoned.date, zone);
    return out;
}

static bool ends_zoned_date(char next) {
    return next == '\0' || next == '-';
}

ZonedDate zoned_date_parse(const char *text, ZonedDate fallback) {
    static const char day_pattern[] = "00000000";
    static const char zone_pattern[] = "0000";
    int32_t date;
    int32_t zone;
    if (!scan_digits(text, day_pattern, &date) || !date_is_valid(date)) {
        return fallback;
    }
    const char *sign = text + strlen(day_pattern);
    if ((*sign == '+' || *sign == '-') && scan_digits(sign + 1, zone_pattern, &zone) &&
        ends_zoned_date(sign[1 + strlen(zone_pattern)])) {
        const int32_t minutes = zone / 100 * MINUTES_PER_HOUR + zone % 100;
        return (ZonedDate){date, *sign == '-' ? -minutes : minutes, true};
    }
    return ends_zoned_date(*sign) ? (ZonedDate){.date = date} : fallback;
}
