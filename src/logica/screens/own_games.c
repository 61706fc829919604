/* Turns the games that were played here into records. */
#include "logica/screens/own_games.h"

#include "logica/history/studies.h"
#include "logica/screens/setup.h"
#include "logica/view/describe.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* ---- The record of a game played here ---- */

enum { SECONDS_A_MINUTE = MINUTE / SECOND, SECONDS_AN_HOUR = HOUR / SECOND };

/* A person has no name in the record of a local game. */
static void name_machine(Record *record, const LogicaSetup *setup, Side side) {
    if (setup->players[side] != PLAYER_HUMAN) {
        record_set_tag(record, name_tag(side),
                       setup->time > 0 ? _("machine") : strength_text(setup).text);
    }
}

void record_name_player_if_unnamed(const App *app, Record *record, Side side) {
    char login[USER_NAME_SIZE];
    if (record_tag(record, name_tag(side))[0] == '\0') {
        user_name(geteuid(), login);
        record_set_tag(record, name_tag(side),
                       app->limits.shared_account ? app->visitor.name : login);
    }
}

/* Uses PGN's form: the seconds and then any increment, or a dash for no limit. */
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

/* No record format can mark an abandoned game or an agreed draw, so each becomes a result and a
 * comment. */
static void state_table_ending(Record *record) {
    LogicaGame *game = &record->game;
    Text cause = {0};
    Side winner;
    describe_ending_cause(game, &cause);
    record->stated.winner = WINNER_NEITHER;
    if (logica_winner(game, &winner)) {
        record->stated.winner = winner == SIDE_BLACK ? WINNER_BLACK : WINNER_WHITE;
    }
    record_add_other_tag(record, "Termination",
                         game->ending == ENDING_AWAY ? "abandoned" : "agreement");
    record_comment_on_last_move(record, cause.data);
    game->ending = ENDING_NONE;
    text_free(&cause);
}

/* A save in format version 1 has neither the player's own name nor the time when the game began. */
static void add_table(const App *app, Record *record, const Session *session) {
    const TableGame *game = &session->table;
    char timestamp[TIMESTAMP_SIZE];
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        record_set_tag(record, name_tag(side), game->players[side].name);
    }
    record_name_player_if_unnamed(app, record, game->side);
    if (game->began != 0) {
        record_set_tag(record, TAG_DATE,
                       timestamp_format(game->began * NANOSECONDS_PER_MILLISECOND, timestamp));
    }
    add_clocks(record, session);
}

Record *record_of_session(const App *app, const Session *session, const char *date) {
    Record *record = record_of_game(session_logica(session));
    LogicaSetup setup = *(const LogicaSetup *)session->setup;
    setup_constrain(&app->limits, &setup);
    record_set_tag(record, TAG_DATE, date);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        name_machine(record, &setup, side);
    }
    if (session_is_at_table(session)) {
        add_table(app, record, session);
    }
    if (record->game.ending == ENDING_AWAY || record->game.ending == ENDING_AGREED) {
        state_table_ending(record);
    }
    return record;
}

MoveFilter own_moves(const Session *session) {
    MoveFilter own = {.is_one_side = true, .first_ply = session->first_human_turn};
    if (session_is_at_table(session)) {
        own.side = session->table.side;
        return own;
    }
    return setup_human_side(session->setup, &own.side) ? own : (MoveFilter){0};
}

/* ---- Finished games ---- */

Record *record_of_save(const App *app, const Session *session, const SaveEntry *entry) {
    char timestamp[TIMESTAMP_SIZE];
    return record_of_session(app, session, timestamp_format(entry->modified, timestamp));
}

/* A study has lost the time of day, so a date that was not edited stays as it is. */
static void take_date(Record *record, const Record *study) {
    Text own = {0};
    Text edited = {0};
    record_iso_date(record, &own);
    record_iso_date(study, &edited);
    if (strcmp(text_string(&own), text_string(&edited)) != 0) {
        record_set_tag(record, TAG_DATE, edited.data);
    }
    text_free(&own);
    text_free(&edited);
}

void record_take_edited_details(const App *app, Record *record) {
    static const Tag tags[] = {TAG_BLACK, TAG_WHITE, TAG_EVENT, TAG_ROUND};
    Record *study = record_create();
    StudySlot slot;
    if (study_find_by_original(&app->store, record, &slot, study, NULL)) {
        for (size_t i = 0; i < COUNT_OF(tags); i++) {
            record_set_tag(record, tags[i], record_tag(study, tags[i]));
        }
        take_date(record, study);
        record_set_result(record, slot.original.result);
    }
    record_destroy(study);
}

/* The other game's saves are not read, since some of them take a search to load. */
void own_games_for_each(const App *app, SaveCallback *visit, void *context) {
    Store store = app->store;
    store.types = (const GameType *const[]){&logica_type, NULL};
    store_for_each(&store, SAVE_DIR_FINISHED, SIZE_MAX, visit, context);
}
