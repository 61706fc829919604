#include "logica/table/absence.h"

#include "base/i18n.h"

#include <string.h>

enum { SECONDS_A_MINUTE = MINUTE / SECOND };

static bool parse_allowance(const char *text, void *field) {
    char copy[sizeof "99:59"];
    char *seconds_text = copy;
    int32_t minutes;
    int32_t seconds = 0;
    string_copy(copy, sizeof copy, text);
    const char *minutes_text = next_field(&seconds_text, ':');
    if (strlen(text) >= sizeof copy || !parse_int32(minutes_text, 0, CLOCK_MAX_MINUTES, &minutes) ||
        (seconds_text != NULL && !parse_int32(seconds_text, 0, SECONDS_A_MINUTE - 1, &seconds))) {
        return false;
    }
    *(Millis *)field = (Millis)minutes * MINUTE + (Millis)seconds * SECOND;
    return true;
}

static void format_allowance(const void *field, Text *out) {
    const int32_t seconds = (int32_t)(*(const Millis *)field / SECOND);
    text_printf(out, "%d", seconds / SECONDS_A_MINUTE);
    if (seconds % SECONDS_A_MINUTE != 0) {
        text_printf(out, ":%02d", seconds % SECONDS_A_MINUTE);
    }
}

const OptionType option_allowance = {sizeof(Millis), parse_allowance, format_allowance,
                                     N_("minutes from 0 to 99, as 3 or 0:30"), false};

Millis allowance_left(const Session *session, Side side) {
    const Meeting *meeting = &session->meeting;
    if (!meeting_is_known(meeting) || meeting->allowance == NEVER ||
        !setup_is_timed(session->setup)) {
        return NEVER;
    }
    return max64(meeting->allowance - meeting->players[side].away, 0);
}

void absence_follow(Clocks *absence, Session *session, const Presence presence[2], Millis now) {
    if (absence->running) {
        session->meeting.players[absence->side].away += now - absence->since;
    }
    absence->side = presence[SIDE_BLACK] == SEAT_AWAY ? SIDE_BLACK : SIDE_WHITE;
    absence->since = now;
    absence->running = presence[absence->side] == SEAT_AWAY &&
                       presence[side_other(absence->side)] == SEAT_PRESENT &&
                       allowance_left(session, absence->side) != NEVER &&
                       !session_finished(session);
}
