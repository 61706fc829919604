#include "logica/play/own_record.h"

#include "logica/play/setup.h"
#include "logica/play/words.h"

#include <stdio.h>
#include <unistd.h>

enum { SECONDS_A_MINUTE = MINUTE / SECOND, SECONDS_AN_HOUR = HOUR / SECOND };

static Tag name_tag(Side side) {
    return side == SIDE_BLACK ? TAG_BLACK : TAG_WHITE;
}

/* As PGN has it: seconds, and then any increment; or a dash for no limit. */
static void add_time_control(Record *record, const char *tag, const TimeControl *control,
                             Side side) {
    Text value = {0};
    if (control->minutes[side] <= 0) {
        text_add(&value, "-");
    } else if (control->increment > 0) {
        text_printf(&value, "%d+%d", control->minutes[side] * SECONDS_A_MINUTE, control->increment);
    } else {
        text_printf(&value, "%d", control->minutes[side] * SECONDS_A_MINUTE);
    }
    record_add_other_tag(record, tag, value.data);
    text_free(&value);
}

static void add_time_left(Record *record, const char *tag, Millis left) {
    char value[RECORD_TEXT];
    if (left != NEVER) {
        const int32_t seconds = (int32_t)((left + SECOND - 1) / SECOND);
        snprintf(value, sizeof value, "%d:%02d:%02d", seconds / SECONDS_AN_HOUR,
                 seconds % SECONDS_AN_HOUR / SECONDS_A_MINUTE, seconds % SECONDS_A_MINUTE);
        record_add_other_tag(record, tag, value);
    }
}

static void add_clocks(Record *record, const Session *session) {
    const TimeControl *control = &((const LogicaSetup *)session->setup)->clock;
    if (control->minutes[SIDE_BLACK] == control->minutes[SIDE_WHITE]) {
        add_time_control(record, "TimeControl", control, SIDE_BLACK);
    } else {
        add_time_control(record, "BlackTimeControl", control, SIDE_BLACK);
        add_time_control(record, "WhiteTimeControl", control, SIDE_WHITE);
    }
    add_time_left(record, "BlackClock", clocks_left(session, SIDE_BLACK));
    add_time_left(record, "WhiteClock", clocks_left(session, SIDE_WHITE));
}

/* No format has a mark for these two endings, so they are a result and a comment. */
static void state_table_ending(Record *record) {
    Logica *game = &record->game;
    Text cause = {0};
    Side winner;
    describe_cause(game, &cause);
    record->stated.winner = WINNER_NEITHER;
    if (logica_winner(game, &winner)) {
        record->stated.winner = winner == SIDE_BLACK ? WINNER_BLACK : WINNER_WHITE;
    }
    record_add_other_tag(record, "Termination",
                         game->ending == ENDING_AWAY ? "abandoned" : "agreement");
    record_add_note(record, cause.data);
    game->ending = ENDING_NONE;
    text_free(&cause);
}

/* A save of version 1 has neither the player's own name nor the time. */
static void add_table(const App *app, Record *record, const Session *session) {
    const TableGame *game = &session->table;
    char moment[MOMENT_TEXT];
    char login[USER_NAME];
    user_name(geteuid(), login);
    const char *own = app->limits.shared_account ? app->visitor.name : login;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        const char *name = game->players[side].name;
        record_set_tag(record, name_tag(side), name[0] == '\0' && side == game->side ? own : name);
    }
    if (game->began != 0) {
        record_set_tag(record, TAG_DATE,
                       moment_format(game->began * NANOSECONDS_A_MILLISECOND, moment));
    }
    add_clocks(record, session);
}

Record *record_of_session(const App *app, const Session *session, const char *date) {
    Record *record = record_of_game(session_logica(session));
    LogicaSetup setup = *(const LogicaSetup *)session->setup;
    setup_constrain(&app->limits, &setup);
    record_set_tag(record, TAG_DATE, date);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        char name[RECORD_TEXT];
        player_name(&setup, side, name);
        record_set_tag(record, name_tag(side), name);
    }
    if (session_is_at_table(session)) {
        add_table(app, record, session);
    }
    if (record->game.ending == ENDING_AWAY || record->game.ending == ENDING_AGREED) {
        state_table_ending(record);
    }
    return record;
}
