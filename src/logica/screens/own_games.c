/* Turns the games that were played here into records, and into a base. */
#include "logica/screens/own_games.h"

#include "logica/history/reviews.h"
#include "logica/history/studies.h"
#include "logica/records/records.h"
#include "logica/screens/setup.h"
#include "logica/view/describe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* ---- The record of a game played here ---- */

enum { SECONDS_A_MINUTE = MINUTE / SECOND, SECONDS_AN_HOUR = HOUR / SECOND };

static Tag name_tag(Side side) {
    return side == SIDE_BLACK ? TAG_BLACK : TAG_WHITE;
}

/* A person has no name in the record of a local game. */
static void name_machine(Record *record, const LogicaSetup *setup, Side side) {
    if (setup->players[side] != PLAYER_HUMAN) {
        record_set_tag(record, name_tag(side),
                       setup->time > 0 ? _("machine") : strength_text(setup).text);
    }
}

static void name_player_if_unnamed(const App *app, Record *record, Side side) {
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
    name_player_if_unnamed(app, record, game->side);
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

void save_review(App *app, const LogicaGame *game, const ReviewCache *cache) {
    Error error;
    if (app_may_save(app) && game->count > 0 &&
        !stored_review_save(&app->store, game, cache, &error)) {
        app_alert(app, _("Not keeping the review: %s."), app_error_reason(app, &error));
    }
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
        record_state_result(record, slot.original.result);
    }
    record_destroy(study);
}

/* The other game's saves are not read, since some of them take a search to load. */
void own_games_for_each(const App *app, SaveCallback *visit, void *context) {
    Store store = app->store;
    store.types = (const GameType *const[]){&logica_type, NULL};
    store_for_each(&store, SAVE_DIR_FINISHED, SIZE_MAX, visit, context);
}

/* ---- The player's own base. It is a PGN file that is written from the saves and the studies. ----
 */

static const char save_tag[] = "Save";

static bool note_own_game(const Session *session, const SaveEntry *entry, void *exists) {
    (void)entry;
    *(bool *)exists = own_moves(session).is_one_side;
    return !own_moves(session).is_one_side;
}

bool own_games_exist(const App *app) {
    bool exists = false;
    if (app_may_save(app)) {
        own_games_for_each(app, note_own_game, &exists);
    }
    return exists;
}

/* The filter needs a name for the player, and knows a program by the brackets after its name. */
static void name_both_sides(const App *app, const Session *session, Record *record) {
    const Side own = own_moves(session).side;
    name_player_if_unnamed(app, record, own);
    if (!session_is_at_table(session)) {
        Text name = {0};
        text_printf(&name, "%s (%s)", record_tag(record, name_tag(side_other(own))), _("machine"));
        record_set_tag(record, name_tag(side_other(own)), name.data);
        text_free(&name);
    }
}

typedef struct {
    const App *app;
    Text *games; /* each as PGN, the latest first */
    size_t count;
    size_t capacity;
} OwnBase;

static bool add_game(const Session *session, const SaveEntry *entry, void *context) {
    OwnBase *base = context;
    if (own_moves(session).is_one_side) {
        Record *record = record_of_save(base->app, session, entry);
        record_take_edited_details(base->app, record);
        name_both_sides(base->app, session, record);
        record_add_other_tag(record, save_tag, entry->id);
        base->games = grow_array(base->games, base->count + 1, &base->capacity, sizeof(Text));
        base->games[base->count] = (Text){0};
        record_export(record, EXPORT_PGN, &base->games[base->count++], NULL, NULL);
        record_destroy(record);
    }
    return true;
}

/* A base takes the last game of a file to be its latest. */
static void write_oldest_first(const App *app, Text *pgn) {
    OwnBase base = {.app = app};
    own_games_for_each(app, add_game, &base);
    while (base.count-- > 0) {
        text_add(pgn, base.games[base.count].data);
        text_free(&base.games[base.count]);
    }
    free(base.games);
}

/* A file that is written again would be indexed again. */
static bool write_if_changed(const char *path, const Text *text, Error *error) {
    Text old = {0};
    const bool is_same = read_text_file(path, text->length, &old, NULL) &&
                         strcmp(text_string(&old), text->data) == 0;
    text_free(&old);
    return is_same || file_replace(path, text->data, text->length, error);
}

/* Both files are in the player's own folder, since a kiosk's visitor can write nowhere else. */
Archive *own_base_open(const App *app, Error *error) {
    Text pgn = {0};
    Path folder;
    Path path;
    path_format(&folder, "%s/cache", app->store.folder.text);
    path_format(&path, "%s/own-games.pgn", folder.text);
    write_oldest_first(app, &pgn);
    const bool is_written =
        (pgn.length > 0 ||
         fail(error, _("you have not finished a game against the machine or at a table"))) &&
        make_folders(folder.text, error) && write_if_changed(path.text, &pgn, error);
    text_free(&pgn);
    return is_written ? archive_open_with_cache(path.text, folder.text, error) : NULL;
}

Record *own_base_find_save(const App *app, const Record *game, MoveFilter *own, Error *error) {
    const char *id = property_find(&game->other_tags, save_tag);
    SaveEntry *entries;
    const size_t count = store_list(&app->store, SAVE_DIR_FINISHED, &entries);
    Record *record = NULL;
    fail(error, _("That game is no longer among your finished games."));
    for (size_t i = 0; i < count && id != NULL; i++) {
        Session session;
        if (strcmp(entries[i].id, id) == 0 &&
            store_read(&app->store, SAVE_DIR_FINISHED, id, &session, error)) {
            record = record_of_save(app, &session, &entries[i]);
            *own = own_moves(&session);
            session_free(&session);
        }
    }
    free(entries);
    return record;
}
