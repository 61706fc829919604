/* Parsing and formatting time controls, and running the clocks. */
#include "game/clocks.h"

#include "base/i18n.h"

#include <stdio.h>
#include <string.h>

enum { SECONDS_PER_MINUTE = MINUTE / SECOND };

static bool parse_clocks(const char *text, void *field) {
    char copy[16];
    TimeControl control = {0};
    int32_t *minutes = control.minutes;
    string_copy(copy, sizeof copy, text);
    char *seconds = copy;
    char *second = next_field(&seconds, '+');
    const char *first = next_field(&second, ',');
    if (strlen(text) >= sizeof copy || !parse_int32(first, 0, CLOCK_MAX_MINUTES, &minutes[0]) ||
        !parse_int32(second != NULL ? second : first, 0, CLOCK_MAX_MINUTES, &minutes[1])) {
        return false;
    }
    if (seconds != NULL && (!parse_int32(seconds, 0, CLOCK_MAX_INCREMENT, &control.increment) ||
                            minutes[0] + minutes[1] == 0)) {
        return false;
    }
    *(TimeControl *)field = control;
    return true;
}

static void format_clocks(const void *field, Text *out) {
    const TimeControl *control = field;
    text_printf(out, "%d", control->minutes[0]);
    if (control->minutes[1] != control->minutes[0]) {
        text_printf(out, ",%d", control->minutes[1]);
    }
    if (control->increment > 0) {
        text_printf(out, "+%d", control->increment);
    }
}

const OptionType option_clocks = {
    sizeof(TimeControl), parse_clocks, format_clocks,
    N_("minutes from 0 to 99, as 5 or 5,10; or 3+2, which adds 2 seconds a move"), false};

static bool parse_minutes(const char *text, void *field) {
    char copy[sizeof "99:59"];
    char *seconds_text = copy;
    int32_t minutes;
    int32_t seconds = 0;
    string_copy(copy, sizeof copy, text);
    const char *minutes_text = next_field(&seconds_text, ':');
    if (strlen(text) >= sizeof copy || !parse_int32(minutes_text, 0, CLOCK_MAX_MINUTES, &minutes) ||
        (seconds_text != NULL && !parse_int32(seconds_text, 0, SECONDS_PER_MINUTE - 1, &seconds))) {
        return false;
    }
    *(Millis *)field = (Millis)minutes * MINUTE + (Millis)seconds * SECOND;
    return true;
}

static void format_minutes(const void *field, Text *out) {
    const int32_t seconds = (int32_t)(*(const Millis *)field / SECOND);
    text_printf(out, "%d", seconds / SECONDS_PER_MINUTE);
    if (seconds % SECONDS_PER_MINUTE != 0) {
        text_printf(out, ":%02d", seconds % SECONDS_PER_MINUTE);
    }
}

const OptionType option_minutes = {sizeof(Millis), parse_minutes, format_minutes,
                                   N_("minutes from 0 to 99, as 3 or 0:30"), false};

/* Returns a side's starting time plus its increments so far, or NEVER if it has no limit. */
static Millis time_allowed(const Session *session, Side side) {
    const TimeControl *control = time_control_of(session->type, session->setup);
    if (control->minutes[side] <= 0) {
        return NEVER;
    }
    Millis allowed = (Millis)control->minutes[side] * MINUTE;
    for (int32_t i = 0; i < session->cursor; i++) {
        allowed += session->movers[i] == (int8_t)side ? (Millis)control->increment * SECOND : 0;
    }
    return allowed;
}

Millis clocks_left(const Session *session, Side side) {
    const Millis allowed = time_allowed(session, side);
    return allowed == NEVER ? NEVER : allowed - min64(session->spent[side], allowed);
}

Millis clocks_next_change(const Clocks *clocks, Millis left, bool each_second) {
    if (!clocks->running || left == 0) {
        return NEVER;
    }
    return clocks->since + (each_second ? (left - 1) % SECOND + 1 : left);
}

ClockReading clocks_read(const Session *session) {
    return (ClockReading){{clocks_left(session, SIDE_BLACK), clocks_left(session, SIDE_WHITE)}};
}

void clocks_ensure_minimum(Session *session, ClockReading before) {
    enum { MIN_TIME_LEFT = 10 * SECOND };
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        const Millis minimum = min64(before.left[side], MIN_TIME_LEFT);
        if (clocks_left(session, side) < minimum) {
            session->spent[side] = time_allowed(session, side) - minimum;
        }
    }
}

void clocks_advance(Clocks *clocks, Session *session, bool run, Millis now) {
    const Side mover = session_to_move(session);
    if (clocks->running) {
        session->spent[clocks->side] += now - clocks->since;
    }
    clocks->running = run && clocks_left(session, mover) != NEVER && !session_finished(session);
    clocks->side = mover;
    clocks->since = now;
}

bool clocks_update(Clocks *clocks, Session *session, bool run, Millis now) {
    clocks_advance(clocks, session, run, now);
    if (clocks_left(session, clocks->side) > 0) {
        return false;
    }
    clocks->running = false;
    return session_forfeit(session, FORFEIT_TIME, clocks->side);
}

MoveText clock_text(Millis left) {
    const int32_t seconds = (int32_t)((left + SECOND - 1) / SECOND);
    MoveText text;
    snprintf(text.text, sizeof text.text, "%d:%02d", seconds / SECONDS_PER_MINUTE,
             seconds % SECONDS_PER_MINUTE);
    return text;
}

DateText long_time_text(Millis left) {
    DateText text;
    if (left >= (Millis)2 * DAY && left % DAY < HOUR) {
        snprintf(text.text, sizeof text.text, _("%d days"), (int32_t)(left / DAY));
    } else if (left >= (Millis)2 * DAY) {
        snprintf(text.text, sizeof text.text, _("%d days %d h"), (int32_t)(left / DAY),
                 (int32_t)(left % DAY / HOUR));
    } else if (left >= (Millis)2 * HOUR) {
        snprintf(text.text, sizeof text.text, _("%d hours"), (int32_t)(left / HOUR));
    } else if (left >= (Millis)2 * MINUTE) {
        snprintf(text.text, sizeof text.text, _("%d minutes"), (int32_t)(left / MINUTE));
    } else {
        string_copy(text.text, sizeof text.text, _("under 2 minutes"));
    }
    return text;
}
