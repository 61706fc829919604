/* Exports a record: to the clipboard, or through dialogs to a file or a page. */
#include "logica/screens/export.h"

#include "app/dialog.h"
#include "base/unicode.h"
#include "logica/records/records.h"

#include <string.h>
#include <sys/stat.h>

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
