#include "game/meeting.h"

#include "base/utf8.h"

#include <inttypes.h>
#include <stdio.h>

enum { NO_ALLOWANCE = -1 };

/* In the year 2248, which can still be counted in nanoseconds. */
#define MOST_MILLIS (INT64_C(1) << 43)

MeetingName meeting_name(const Meeting *meeting) {
    MeetingName name;
    snprintf(name.text, sizeof name.text, "%012" PRIx64 "-%d", (uint64_t)meeting->table,
             meeting->number);
    return name;
}

MeetingName meeting_own_name(const Meeting *meeting) {
    MeetingName name;
    snprintf(name.text, sizeof name.text, "%012" PRIx64 "-%d-%d", (uint64_t)meeting->table,
             meeting->number, meeting->side);
    return name;
}

int64_t allowance_written(Millis allowance) {
    return allowance == NEVER ? NO_ALLOWANCE : allowance;
}

bool allowance_parse(const char *word, Millis *allowance) {
    if (!parse_int64(word, NO_ALLOWANCE, MOST_MILLIS, allowance)) {
        return false;
    }
    if (*allowance == NO_ALLOWANCE) {
        *allowance = NEVER;
    }
    return true;
}

bool millis_parse(const char *word, Millis *value) {
    return parse_int64(word, 0, MOST_MILLIS, value);
}

void meeting_format(const Meeting *meeting, Text *out) {
    text_printf(out, "%" PRId64 " %d %d %" PRId64 " %" PRId64 " %" PRId64, meeting->table,
                meeting->number, meeting->side + 1, meeting->began, meeting->in_touch,
                allowance_written(meeting->allowance));
}

bool meeting_parse(char *text, Meeting *meeting) {
    int32_t player;
    if (!parse_int64(next_word(&text), 0, INT64_MAX, &meeting->table) ||
        !parse_int32(next_word(&text), 1, MOST_GAMES_AT_A_TABLE, &meeting->number) ||
        !parse_int32(next_word(&text), 1, 2, &player)) {
        return false;
    }
    meeting->side = player - 1;
    return millis_parse(next_word(&text), &meeting->began) &&
           millis_parse(next_word(&text), &meeting->in_touch) &&
           allowance_parse(next_word(&text), &meeting->allowance);
}

void contestant_format(const Contestant *player, Text *out) {
    text_printf(out, "%" PRId64 " %" PRId64 " %s", player->member, player->away, player->name);
}

bool contestant_parse(char *text, Contestant *player) {
    if (!parse_int64(next_word(&text), 0, INT64_MAX, &player->member) ||
        !millis_parse(next_word(&text), &player->away)) {
        return false;
    }
    /* Cleaning, and cutting it short, may each leave a space at an end. */
    char clean[MEETING_NAME];
    utf8_clean(clean, sizeof clean, trim(text));
    string_copy(player->name, sizeof player->name, trim(clean));
    return true;
}
