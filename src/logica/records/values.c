/* Sides, results and dates, in the many ways that records spell them. */
#include "syntax.h"

#include "base/clock.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* ---- Sides ---- */

/* Returns the length of the first of `words` that `text` starts with, or 0. */
static size_t any_prefix_length(const char *text, const char *const *words) {
    size_t length = 0;
    for (; length == 0 && *words != NULL; words++) {
        length = prefix_length(text, *words);
    }
    return length;
}

static size_t scan_either(const char *text, const char *const *black, const char *const *white,
                          Side *side) {
    const size_t length = any_prefix_length(text, black);
    *side = length > 0 ? SIDE_BLACK : SIDE_WHITE;
    return length > 0 ? length : any_prefix_length(text, white);
}

size_t disc_scan(const char *text, Side *side) {
    static const char *const black[] = {"x", "*", "b", "#", "●", "⚫", NULL};
    static const char *const white[] = {"o", "w", "○", "◯", "⚪", NULL};
    return (uint8_t)*text > ' ' ? scan_either(text, black, white, side) : 0;
}

size_t side_name_scan(const char *text, Side *side) {
    static const char *const black[] = {"black", "pretas", NULL};
    static const char *const white[] = {"white", "brancas", NULL};
    const char first = ascii_lower(*text);
    return first == 'b' || first == 'w' || first == 'p' ? scan_either(text, black, white, side) : 0;
}

/* A move may follow the side with no space, but the `b` of `b2` is not a side. */
size_t side_scan(const char *text, Side *side) {
    size_t length = side_name_scan(text, side);
    if (length == 0) {
        length = disc_scan(text, side);
    }
    ParsedMove parsed;
    const bool ends = !isalnum((unsigned char)text[length]) ||
                      (move_parse(text + length, &parsed) > 0 && parsed.square != SQUARE_PASS);
    return ends ? length : 0;
}

size_t mover_scan(const char *text, Side *side) {
    static const char *const phrases[] = {"to move", "to play", "'s turn", "'s move",
                                          "’s turn", "’s move", "jogam",   NULL};
    const size_t length = side_scan(text, side);
    const size_t gap = strspn(text + length, " ");
    const size_t phrase = length > 0 ? any_prefix_length(text + length + gap, phrases) : 0;
    return phrase > 0 ? length + gap + phrase : length;
}

bool mover_find(const char *text, Side *side) {
    static const char *const labels[] = {"to move:", "to play:", "turn:", "vez das", NULL};
    for (const char *at = text; *at != '\0'; at++) {
        if (*at == ' ' || (at > text && isalnum((unsigned char)at[-1]))) {
            continue;
        }
        const size_t label = any_prefix_length(at, labels);
        if (label > 0 && side_scan(at + label + strspn(at + label, " "), side) > 0) {
            return true;
        }
        const size_t length = mover_scan(at, side);
        if (length > 0 && length > side_scan(at, side) && at[length] != '?') {
            return true;
        }
    }
    return false;
}

/* ---- Results ---- */

/* PGN takes these from chess. Here `1-0` is a win for Black, who moves first. */
static const char *const point_results[] = {[WINNER_UNKNOWN] = "*",
                                            [WINNER_BLACK] = "1-0",
                                            [WINNER_WHITE] = "0-1",
                                            [WINNER_NEITHER] = "1/2-1/2",
                                            NULL};

Winner winner_of(Side side) {
    return side == SIDE_BLACK ? WINNER_BLACK : WINNER_WHITE;
}

bool result_has_winner(StatedResult result) {
    return result.winner == WINNER_BLACK || result.winner == WINNER_WHITE;
}

static int32_t black_lead(StatedResult result) {
    return result.score[SIDE_BLACK] - result.score[SIDE_WHITE];
}

StatedResult result_of_score(int32_t black, int32_t white) {
    StatedResult result = {.winner = WINNER_NEITHER, .has_score = true, .score = {black, white}};
    if (black != white) {
        result.winner = black > white ? WINNER_BLACK : WINNER_WHITE;
    }
    return result;
}

StatedResult result_of_lead(int32_t lead) {
    const int32_t black = (SQUARE_COUNT + lead) / 2;
    return result_of_score(black, black - lead);
}

bool result_scan_score(const char *text, StatedResult *result) {
    const Ending forfeit = result->forfeit;
    const int32_t winner = word_index(point_results, text);
    if (winner >= 0) {
        if (winner != WINNER_UNKNOWN) {
            *result = (StatedResult){.winner = (Winner)winner, .forfeit = forfeit};
        }
        return true;
    }
    char copy[sizeof "64 - 64 "];
    if (strlen(text) >= sizeof copy) {
        return false;
    }
    string_copy(copy, sizeof copy, text);
    char *second = copy;
    char *first = next_field(&second, strchr(copy, 'x') != NULL ? 'x' : '-');
    int32_t score[2];
    if (second == NULL || !parse_int32(trim(first), 0, SQUARE_COUNT, &score[SIDE_BLACK]) ||
        !parse_int32(trim(second), 0, SQUARE_COUNT, &score[SIDE_WHITE])) {
        return false;
    }
    *result = result_of_score(score[SIDE_BLACK], score[SIDE_WHITE]);
    result->forfeit = forfeit;
    return true;
}

static Ending forfeit_of(char letter) {
    switch (tolower((unsigned char)letter)) {
    case 'r':
        return ENDING_RESIGNED;
    case 't':
        return ENDING_TIME;
    default:
        return ENDING_NONE;
    }
}

/* The fraction, which only a game with komi has, is dropped. */
static bool scan_lead(const char *text, int32_t *lead) {
    char *end;
    const long number = strtol(text, &end, 10);
    end += *end == '.' ? 1 + strspn(end + 1, DIGITS) : 0;
    const bool is_whole = *end == '\0' || (*end == ':' && isalpha((unsigned char)end[1]));
    if (end == text || !is_whole || number < -SQUARE_COUNT || number > SQUARE_COUNT) {
        return false;
    }
    *lead = (int32_t)number;
    return true;
}

bool result_scan(const char *text, StatedResult *result) {
    static const char *const draws[] = {"draw", "empate", "½-½", NULL};
    const int first = toupper((unsigned char)text[0]);
    int32_t lead;
    if ((first == 'B' || first == 'W') && text[1] == '+') {
        const Side winner = first == 'B' ? SIDE_BLACK : SIDE_WHITE;
        *result = (StatedResult){.winner = winner_of(winner), .forfeit = forfeit_of(text[2])};
        if (scan_lead(text + 2, &lead) && lead > 0) {
            *result = result_of_lead(winner == SIDE_BLACK ? lead : -lead);
        }
        return true;
    }
    if (word_index(draws, text) >= 0) {
        *result = (StatedResult){.winner = WINNER_NEITHER};
        return true;
    }
    return result_scan_score(text, result) || result_find_forfeit(text, result);
}

bool result_scan_lead(const char *text, StatedResult *result) {
    int32_t lead;
    if (!scan_lead(text, &lead)) {
        return false;
    }
    const char *colon = strchr(text, ':');
    *result =
        strcmp(text, "0") == 0 ? (StatedResult){.winner = WINNER_NEITHER} : result_of_lead(lead);
    result->forfeit = colon != NULL ? forfeit_of(colon[1]) : ENDING_NONE;
    if (result->forfeit != ENDING_NONE && abs(lead) == SQUARE_COUNT) {
        /* Servers write a forfeit as the greatest lead, which is not a real score. */
        *result = (StatedResult){.winner = result->winner, .forfeit = result->forfeit};
    }
    return true;
}

/* Scans a phrase such as `White resigned`. */
static bool scan_forfeit(const char *text, StatedResult *result) {
    static const struct {
        const char *words;
        Ending forfeit;
        bool subject_is_winner;
    } phrases[] = {{"resigned", ENDING_RESIGNED, false},
                   {"resigns", ENDING_RESIGNED, false},
                   {"lost on time", ENDING_TIME, false},
                   {"loses on time", ENDING_TIME, false},
                   {"timed out", ENDING_TIME, false},
                   {"won on time", ENDING_TIME, true},
                   {"wins on time", ENDING_TIME, true},
                   {"won by resignation", ENDING_RESIGNED, true},
                   {"wins by resignation", ENDING_RESIGNED, true},
                   {"abandonaram", ENDING_RESIGNED, false},
                   {"desistiram", ENDING_RESIGNED, false},
                   {"perderam por tempo", ENDING_TIME, false}};
    Side side;
    text += prefix_length(text, "as "); /* the Portuguese article */
    const size_t subject = side_scan(text, &side);
    text += subject + strspn(text + subject, " ");
    for (size_t i = 0; subject > 0 && i < COUNT_OF(phrases); i++) {
        const size_t length = prefix_length(text, phrases[i].words);
        if (length > 0 && text[length] != '?') {
            result->winner = winner_of(phrases[i].subject_is_winner ? side : side_other(side));
            result->forfeit = phrases[i].forfeit;
            return true;
        }
    }
    return false;
}

bool result_find_forfeit(const char *text, StatedResult *result) {
    bool after_word = false;
    for (; *text != '\0'; text++) {
        const bool is_letter = isalpha((unsigned char)*text) != 0;
        if (is_letter && !after_word && scan_forfeit(text, result)) {
            return true;
        }
        after_word = is_letter || (after_word && *text == ' ');
    }
    return false;
}

bool result_scan_status(const char *text, Side mover, StatedResult *result) {
    const size_t loses = prefix_length(text, "LOSE:");
    const bool is_code = text[strspn(text, UPPERCASE_LETTERS ":_")] == '\0';
    const size_t length = is_code ? loses + prefix_length(text, "WIN:") : 0;
    if (length > 0) {
        *result = (StatedResult){.winner = winner_of(loses > 0 ? side_other(mover) : mover),
                                 .forfeit = forfeit_of(text[length])};
    }
    return length > 0;
}

/* A score may favour the side that then lost on time, and cannot stand for the result. */
static bool score_shows_winner(StatedResult result) {
    return result.has_score &&
           result_of_score(result.score[SIDE_BLACK], result.score[SIDE_WHITE]).winner ==
               result.winner;
}

void result_write_pgn(StatedResult result, Text *out) {
    if (score_shows_winner(result)) {
        text_printf(out, "%d-%d", result.score[SIDE_BLACK], result.score[SIDE_WHITE]);
    } else {
        text_add(out, point_results[result.winner]);
    }
}

void result_write_sgf(StatedResult result, Text *out) {
    if (!result_has_winner(result)) {
        text_add(out, result.winner == WINNER_NEITHER ? "0" : "");
        return;
    }
    text_add(out, result.winner == WINNER_BLACK ? "B+" : "W+");
    if (result.forfeit != ENDING_NONE) {
        text_add(out, result.forfeit == ENDING_RESIGNED ? "R" : "T");
    } else if (score_shows_winner(result)) {
        text_printf(out, "%d", abs(black_lead(result)));
    }
}

/* GGF gives a result only as a lead. Its servers write a forfeit as the greatest lead. */
void result_write_ggf(StatedResult result, Text *out) {
    const bool forfeited = result_has_winner(result) && result.forfeit != ENDING_NONE;
    if (score_shows_winner(result)) {
        text_printf(out, "%+d.000", black_lead(result));
    } else if (forfeited) {
        text_printf(out, "%+d.000", result.winner == WINNER_BLACK ? SQUARE_COUNT : -SQUARE_COUNT);
    } else if (result.winner == WINNER_NEITHER) {
        text_add(out, "+0.000");
    }
    if (forfeited) {
        text_add(out, result.forfeit == ENDING_RESIGNED ? ":r" : ":t");
    }
}

/* ---- Dates ---- */

enum { MONTHS = 12, MAX_DAYS = 31, YEAR_DIGITS = 4, UNKNOWN = 0, TIME_TEXT = 32 };

typedef struct {
    int32_t year;
    int32_t month; /* or UNKNOWN */
    int32_t day;   /* or UNKNOWN */
    char time[TIME_TEXT];
} Date;

/* Reads up to `max_digits` digits. `??` gives UNKNOWN. */
static int32_t take_number(const char **text, size_t max_digits) {
    int32_t number = 0;
    if (strncmp(*text, "??", 2) == 0) {
        *text += 2;
        return UNKNOWN;
    }
    for (; max_digits > 0 && isdigit((unsigned char)**text); max_digits--) {
        number = number * 10 + *(*text)++ - '0';
    }
    return number;
}

/* Reads the next number of a date, after any separator. */
static int32_t take_part(const char **text, size_t max_digits) {
    if (**text != '\0' && strchr(".-/", **text) != NULL) {
        (*text)++;
    }
    return take_number(text, max_digits);
}

/* Scans a date that is one number, whose length shows its unit. Spreadsheets count days from
 * 1899-12-30, with the time as a fraction. Servers count seconds or milliseconds from 1970. */
static bool scan_timestamp(const char *text, Date *date) {
    enum { DAYS_TO_1970 = 25569, SECONDS_PER_DAY = 86400, YEAR_ZERO = 1900 };
    const size_t digits = strspn(text, DIGITS);
    const bool is_serial = digits == strlen("45759");
    char *end;
    double seconds = strtod(text, &end);
    if (is_serial) {
        seconds = (seconds - DAYS_TO_1970) * SECONDS_PER_DAY;
    } else if (digits == strlen("1744416000000")) {
        seconds /= 1000;
    } else if (digits != strlen("944416000") && digits != strlen("1744416000")) {
        return false;
    }
    struct tm parts; /* of the nearest whole second */
    if (*end != '\0' || seconds < 0 || seconds >= INT32_MAX ||
        gmtime_r(&(time_t){((time_t)(2 * seconds) + 1) / 2}, &parts) == NULL) {
        return false;
    }
    *date = (Date){parts.tm_year + YEAR_ZERO, parts.tm_mon + 1, parts.tm_mday, ""};
    if (!is_serial || parts.tm_hour + parts.tm_min > 0) {
        strftime(date->time, sizeof date->time, is_serial ? "%H:%M:%S" : "%H:%M:%S.UTC", &parts);
    }
    return true;
}

/* When the year comes last, the day and the month may be in either order. The date is accepted only
 * if the order is clear or does not matter. */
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
    if (scan_timestamp(text, date)) {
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
                             ? MAX_DAYS
                             : date_month_length(date_of(date->year, date->month, 1)));
}

/* PGN writes an unknown month or day as `??`. The other formats stop before it. */
static void write_day(const Date *date, DateStyle style, Text *out) {
    const int32_t parts[] = {date->month, date->day};
    text_printf(out, "%d", date->year);
    for (size_t i = 0; i < COUNT_OF(parts) && (parts[i] != UNKNOWN || style == DATE_OF_PGN); i++) {
        text_char(out, style == DATE_OF_SGF ? '-' : '.');
        if (parts[i] == UNKNOWN) {
            text_add(out, "??");
        } else {
            text_printf(out, "%02d", parts[i]);
        }
    }
}

void date_convert(const char *written, DateStyle style, Text *out) {
    Date date;
    if (!scan_date(written, &date)) {
        text_add(out, style == TIME_OF_PGN ? "" : written);
    } else if (style == TIME_OF_PGN) {
        const size_t length = strspn(date.time, DIGITS ":");
        text_append(out, date.time, length);
        text_add(out, length == strlen("14:05") ? ":00" : "");
    } else if (style == DATE_LOCAL || style == DATE_TIME_LOCAL) {
        const int32_t day = date.month != UNKNOWN ? date.day : UNKNOWN;
        text_add(out, date_text(date_of(date.year, date.month, day)).text);
        if (style == DATE_TIME_LOCAL && date.time[0] != '\0') {
            text_printf(out, " %s", trim(date.time));
        }
    } else {
        write_day(&date, style, out);
        if (style == DATE_OF_GGF && date.time[0] != '\0' && date.month != UNKNOWN) {
            text_printf(out, "_%s", trim(date.time));
        }
    }
}
