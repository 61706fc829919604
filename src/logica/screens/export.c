/* Exports a record: to the clipboard, or through dialogs to a file or a page. */
#include "logica/screens/export.h"

#include "app/dialog.h"
#include "base/unicode.h"
#include "logica/records/records.h"
#include "logica/screens/own_games.h"

#include <stdio.h>
#include <string.h>

static const char *const extensions[] = {
    [EXPORT_TRANSCRIPT] = "txt", [EXPORT_PGN] = "pgn", [EXPORT_SGF] = "sgf", [EXPORT_GGF] = "ggf"};

void export_to_clipboard(App *app, const Record *record) {
    Text moves = {0};
    record_export(record, EXPORT_TRANSCRIPT, &moves, NULL, NULL);
    dialog_copy(app, _("Transcript"), trim(moves.data));
    text_free(&moves);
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

static void export_as(App *app, const Record *record, ExportFormat format) {
    Text contents = {0};
    Text name = {0};
    Text remark = {0};
    Omissions omissions = {0};
    Error error;
    if (!record_export(record, format, &contents, &omissions, &error)) {
        dialog_error(app, &error);
    } else {
        text_printf(&name, "%s.%s", C_("file name", "game"), extensions[format]);
        omissions_describe(&omissions, &remark);
        if (dialog_export(app, name.data, &contents, text_string(&remark)) == EXPORT_TO_SCREEN) {
            show_export(app, format, contents.data, &omissions);
        }
    }
    text_free(&name);
    text_free(&remark);
    text_free(&contents);
}

void export_dialog(App *app, const Record *record) {
    export_dialog_with_review(app, record, NULL, NULL);
}

void export_dialog_with_review(App *app, const Record *record, ReviewAdder *add_review,
                               void *context) {
    enum { REVIEWED_PGN = EXPORT_COUNT };
    List list = {.title = _("Export")};
    list_add(&list, EXPORT_TRANSCRIPT, _("Transcript"),
             _("The moves alone, on one line, as most sites take them."));
    list_add(&list, EXPORT_PGN, "PGN", _("The whole game, with its variations and comments."));
    list_add(&list, EXPORT_SGF, "SGF",
             _("For Quarry and others, with variations. Standard games only."));
    list_add(&list, EXPORT_GGF, "GGF",
             _("For NBoard, Edax and Egaroucid. No variations; standard games only."));
    if (add_review != NULL) {
        list_add(
            &list, REVIEWED_PGN, _("PGN with the review"),
            _("Each move has its value, and each mistake a mark, a reason and a better line."));
    }
    const int32_t format = dialog_choose_once(app, &list);
    Record *reviewed = add_review != NULL && format == REVIEWED_PGN ? add_review(context) : NULL;
    if (reviewed != NULL) {
        export_as(app, reviewed, EXPORT_PGN);
        record_destroy(reviewed);
    } else if (format != NOTHING_CHOSEN && format != REVIEWED_PGN) {
        export_as(app, record, (ExportFormat)format);
    }
}

/* A game that ended at a table keeps its own result, unless the organiser has changed who won. A
 * tag of its own has the discs that the tournament counts, as 64-0 for a resignation. */
void export_tournament_game(const App *app, const TournamentGame *game, Text *out) {
    const int32_t black = game->discs[SIDE_BLACK];
    const int32_t white = game->discs[SIDE_WHITE];
    char text[RECORD_TEXT];
    Record *record = record_of_session(app, game->session, date_format(game->date, text));
    record_set_tag(record, TAG_EVENT, game->event);
    record_set_tag(record, TAG_BLACK, game->names[SIDE_BLACK]);
    record_set_tag(record, TAG_WHITE, game->names[SIDE_WHITE]);
    snprintf(text, sizeof text, "%d", game->round);
    record_set_tag(record, TAG_ROUND, text);
    snprintf(text, sizeof text, "%d", game->board);
    record_add_other_tag(record, "Board", text);
    snprintf(text, sizeof text, "%d-%d", black, white);
    record_add_other_tag(record, "TournamentResult", text);
    StatedResult counted;
    result_parse_typed(text, record->game.now, &counted, NULL);
    if (record_result(record).winner != counted.winner) {
        record_set_result(record, counted);
        record_remove_other_tag(record, "Termination");
        if (session_finished(game->session)) {
            record_add_other_tag(record, "Termination", "adjudication");
        }
    }
    record_export(record, EXPORT_PGN, out, NULL, NULL);
    record_destroy(record);
}
