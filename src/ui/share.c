/* Taking a game out: to the clipboard, or to a file. */
#include "logica_ui.h"

#include "base/i18n.h"
#include "dialog.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void share_copy(App *app, const Record *record) {
    Text moves = {0};
    Text page = {0};
    record_export(record, EXPORT_TRANSCRIPT, &moves, NULL);
    canvas_copy(trim(moves.data));
    text_printf(&page, "%s\n\n%s", moves.data,
                _("Sent to your clipboard, if your terminal allows it. If not, hold Shift and "
                  "select the moves above."));
    dialog_page(app, _("Transcript"), page.data);
    text_free(&moves);
    text_free(&page);
}

const char *expand_home(Path *path, const char *name) {
    const char *home = getenv("HOME");
    const bool expands = strncmp(name, "~/", 2) == 0 && home != NULL;
    return path_format(path, "%s%s", expands ? home : "", name + expands);
}

/* Never over a file that is already there. */
static bool write_new_file(const char *name, const Text *contents, Error *error) {
    Path path;
    const int fd = open(expand_home(&path, name), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    const bool written = (fd >= 0 && write_all(fd, contents->data, contents->length)) ||
                         fail(error, "%s: %s", name, strerror(errno));
    if (fd >= 0 && (close(fd) != 0 || !written)) {
        unlink(path.text);
        return written ? fail(error, "%s: %s", name, strerror(errno)) : false;
    }
    return written;
}

static void export_as(App *app, const Record *record, ExportFormat format) {
    static const char *const extensions[] = {"txt", "pgn", "sgf"};
    Text contents = {0};
    Text name = {0};
    Error error;
    text_printf(&name, "%s.%s", _("game"), extensions[format]);
    if (!record_export(record, format, &contents, &error)) {
        dialog_error(app, &error);
    } else if (app->kiosk) {
        dialog_page(app, _("Export"), contents.data);
    } else {
        while (dialog_ask(app, _("Export"), _("Write to which file?"), &name)) {
            const bool written = write_new_file(trim(name.data), &contents, &error);
            if (written) {
                fail(&error, _("Written to %s."), trim(name.data));
                dialog_page(app, _("Export"), error.text);
                break;
            }
            dialog_error(app, &error);
        }
    }
    text_free(&contents);
    text_free(&name);
}

void share_export(App *app, const Record *record) {
    List list = {.title = _("Export")};
    list_add(&list, EXPORT_TRANSCRIPT, _("Transcript"),
             _("The moves on one line, as most sites take them."));
    list_add(&list, EXPORT_PGN, "PGN", _("With names, the date and the variant."));
    list_add(&list, EXPORT_SGF, "SGF", _("For Quarry and other boards. Standard games only."));
    if (dialog_choose(app, &list) == CHOICE_TAKEN) {
        export_as(app, record, (ExportFormat)list_id(&list));
    }
    list_empty(&list);
}
