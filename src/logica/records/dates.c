#include "dates.h"

#include "base/date.h"
#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MONTHS = 12, MOST_DAYS = 31, YEAR_DIGITS = 4, UNKNOWN = 0, TIME_TEXT = 32 };

typedef struct {
    int32_t year;
    int32_t month; /* or UNKNOWN */
    int32_t day;   /* or UNKNOWN */
    char time[TIME_TEXT];
} Date;

/* Reads up to `most` digits. `??` is UNKNOWN. */
static int32_t take_number(const char **text, size_t most) {
    int32_t number = 0;
    if (strncmp(*text, "??", 2) == 0) {
        *text += 2;
        return UNKNOWN;
    }
    for (; most > 0 && isdigit((unsigned char)**text); most--) {
        number = number * 10 + *(*text)++ - '0';
    }
    return number;
}

/* The next part of a date, after its separator. */
static int32_t take_part(const char **text, size_t most) {
    if (**text != '\0' && strchr(".-/", **text) != NULL) {
        (*text)++;
    }
    return take_number(text, most);
}

/* A date as one number, whose digits tell its unit. Spreadsheets count days from 1899-12-30, with
 * the time as a fraction. Servers count seconds or milliseconds from 1970. */
static bool scan_count(const char *text, Date *date) {
    enum { DAYS_TO_1970 = 25569, SECONDS_A_DAY = 86400, YEAR_ZERO = 1900 };
    const size_t digits = strspn(text, DIGITS);
    const bool is_serial = digits == strlen("45759");
    char *end;
    double seconds = strtod(text, &end);
    if (is_serial) {
        seconds = (seconds - DAYS_TO_1970) * SECONDS_A_DAY;
    } else if (digits == strlen("1744416000000")) {
        seconds /= 1000;
    } else if (digits != strlen("944416000") && digits != strlen("1744416000")) {
        return false;
    }
    struct tm parts;
    if (*end != '\0' || seconds < 0 || seconds >= INT32_MAX ||
        gmtime_r(&(time_t){(time_t)llround(seconds)}, &parts) == NULL) {
        return false;
    }
    *date = (Date){parts.tm_year + YEAR_ZERO, parts.tm_mon + 1, parts.tm_mday, ""};
    if (!is_serial || parts.tm_hour + parts.tm_min > 0) {
        strftime(date->time, sizeof date->time, is_serial ? "%H:%M:%S" : "%H:%M:%S.UTC", &parts);
    }
    return true;
}

/* With the year last, only a number that cannot be a month tells the day from it. */
static bool scan_year_last(const char **text, Date *date) {
    const int32_t first = take_number(text, 2);
    const int32_t second = take_part(text, 2);
    date->year = take_part(text, YEAR_DIGITS);
    date->month = min32(first, second);
    date->day = max32(first, second);
    return date->month != UNKNOWN && (date->day > MONTHS || first == second);
}

static bool scan_date(const char *text, Date *date) {
    enum { FIRST_YEAR = 1000 };
    if (scan_count(text, date)) {
        return true;
    }
    *date = (Date){0};
    const size_t digits = strspn(text, DIGITS);
    if (digits == YEAR_DIGITS || digits == strlen("20250309")) {
        date->year = take_number(&text, YEAR_DIGITS);
        date->month = take_part(&text, 2);
        date->day = take_part(&text, 2);
    } else if (digits > 2 || !scan_year_last(&text, date)) {
        return false;
    }
    const bool has_time = *text != '\0' && strchr(" _T", *text) != NULL && date->day != UNKNOWN &&
                          strspn(text + 1, DIGITS ":") >= strlen("14:05") && text[3] == ':';
    if (has_time) {
        string_copy(date->time, sizeof date->time, text + 1);
    }
    return (has_time || *text == '\0') && date->year >= FIRST_YEAR && date->month <= MONTHS &&
           date->day <= (date->month == UNKNOWN
                             ? MOST_DAYS
                             : date_month_length(date_of(date->year, date->month, 1)));
}

static void write_known_parts(const Date *date, char separator, Text *out) {
    text_printf(out, "%d", date->year);
    if (date->month != UNKNOWN) {
        text_printf(out, "%c%02d", separator, date->month);
    }
    if (date->month != UNKNOWN && date->day != UNKNOWN) {
        text_printf(out, "%c%02d", separator, date->day);
    }
}

static void write_pgn_part(int32_t part, Text *out) {
    if (part == UNKNOWN) {
        text_add(out, ".??");
    } else {
        text_printf(out, ".%02d", part);
    }
}

static void write_pgn_time(const char *time, Text *out) {
    const size_t length = strspn(time, DIGITS ":");
    text_append(out, time, length);
    if (length == strlen("14:05")) {
        text_add(out, ":00");
    }
}

void date_respell(const char *written, DateSpelling spelling, Text *out) {
    Date date;
    if (!scan_date(written, &date)) {
        text_add(out, spelling == TIME_OF_PGN ? "" : written);
        return;
    }
    switch (spelling) {
    case DATE_OF_PGN:
        text_printf(out, "%d", date.year);
        write_pgn_part(date.month, out);
        write_pgn_part(date.day, out);
        break;
    case DATE_OF_SGF:
        write_known_parts(&date, '-', out);
        break;
    case DATE_OF_GGF:
        write_known_parts(&date, '.', out);
        if (date.time[0] != '\0' && date.month != UNKNOWN) {
            text_printf(out, "_%s", trim(date.time));
        }
        break;
    case TIME_OF_PGN:
        write_pgn_time(date.time, out);
        break;
    }
}
