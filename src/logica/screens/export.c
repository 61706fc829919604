/* Turns a game that was played here into a record, and exports records through dialogs. */
#include "logica/screens/export.h"

#include "app/dialog.h"
#include "base/unicode.h"
#include "logica/records/records.h"
#include "logica/screens/setup.h"
#include "logica/view/describe.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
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
    char login[USER_NAME_SIZE];
    user_name(geteuid(), login);
    const char *own = app->limits.shared_account ? app->visitor.name : login;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        const char *name = game->players[side].name;
        record_set_tag(record, name_tag(side), name[0] == '\0' && side == game->side ? own : name);
    }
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

/* ---- Exporting ---- */

static const char *const extensions[] = {
    [EXPORT_TRANSCRIPT] = "txt", [EXPORT_PGN] = "pgn", [EXPORT_SGF] = "sgf", [EXPORT_GGF] = "ggf"};

void export_to_clipboard(App *app, const Record *record) {
    Text moves = {0};
    record_export(record, EXPORT_TRANSCRIPT, &moves, NULL, NULL);
    dialog_copy(app, _("Transcript"), trim(moves.data));
    text_free(&moves);
}

/* Returns whether the file was written. */
static bool write_file(App *app, const char *name, const Text *contents,
                       const Omissions *omissions) {
    Path path;
    Error error;
    struct stat old;
    path_expand_home(&path, name);
    const bool replaces = stat(path.text, &old) == 0 && S_ISREG(old.st_mode);
    if (replaces && !dialog_confirm(app, _("Replace the file that has this name?"),
                                    _("Yes, and lose all that is in it"), name)) {
        return false;
    }
    if (replaces ? !file_replace(path.text, contents->data, contents->length, &error)
                 : !file_create(path.text, contents->data, contents->length, &error)) {
        dialog_error(app, &error);
        return false;
    }
    Text done = {0};
    text_printf(&done, _("Written to %s."), name);
    omissions_describe(omissions, &done);
    dialog_page(app, _("Export"), done.data);
    text_free(&done);
    return true;
}

/* The page would wrap a long PGN comment that starts with a semicolon, and its second line would
 * then be read back as moves. So such a comment is split here into several that fit. */
static void show_export(App *app, ExportFormat format, char *contents, const Omissions *omissions) {
    enum { MAX_LINE_BYTES = 70 };
    Text page = {0};
    for (const char *line; (line = next_field(&contents, '\n')) != NULL;) {
        const bool is_comment = format == EXPORT_PGN && line[0] == ';';
        while (is_comment && strlen(line) > MAX_LINE_BYTES) {
            const size_t most = utf8_fit(line, MAX_LINE_BYTES);
            size_t length = most;
            while (length > 1 && line[length] != ' ') {
                length--;
            }
            length = length > 1 ? length : most;
            text_printf(&page, "%.*s\n;", (int)length, line);
            line += length;
        }
        text_printf(&page, "%s%s", line, contents != NULL ? "\n" : "");
    }
    omissions_describe(omissions, &page);
    dialog_page(app, _("Export"), page.data);
    text_free(&page);
}

/* The name `-` shows the export in place of writing it. */
static void ask_for_file(App *app, ExportFormat format, Text *contents,
                         const Omissions *omissions) {
    Text name = {0};
    bool done = false;
    text_printf(&name, "%s.%s", C_("file name", "game"), extensions[format]);
    while (!done && dialog_ask(app, _("Export"), _("Write to which file?"), &name)) {
        const char *typed = trim(name.data);
        if (strcmp(typed, "-") == 0) {
            show_export(app, format, contents->data, omissions);
            done = true;
        } else {
            done = write_file(app, typed, contents, omissions);
        }
    }
    text_free(&name);
}

static void export_as(App *app, const Record *record, ExportFormat format) {
    Text contents = {0};
    Omissions omissions = {0};
    Error error;
    if (!record_export(record, format, &contents, &omissions, &error)) {
        dialog_error(app, &error);
    } else if (app->limits.may_name_files) {
        ask_for_file(app, format, &contents, &omissions);
    } else {
        show_export(app, format, contents.data, &omissions);
    }
    text_free(&contents);
}

void export_dialog(App *app, const Record *record) {
    List list = {.title = _("Export")};
    list_add(&list, EXPORT_TRANSCRIPT, _("Transcript"),
             _("The moves alone, on one line, as most sites take them."));
    list_add(&list, EXPORT_PGN, "PGN", _("The whole game, with its variations and comments."));
    list_add(&list, EXPORT_SGF, "SGF",
             _("For Quarry and others, with variations. Standard games only."));
    list_add(&list, EXPORT_GGF, "GGF",
             _("For NBoard, Edax and Egaroucid. No variations; standard games only."));
    const int32_t format = dialog_choose_once(app, &list);
    if (format != NOTHING_CHOSEN) {
        export_as(app, record, (ExportFormat)format);
    }
}
