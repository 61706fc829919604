/* Asks where an export is to go, and writes the file. */
#include "app/dialog.h"

#include <string.h>
#include <sys/stat.h>

/* Returns whether the file was written. */
static bool write_file(App *app, const char *name, const Text *contents, const char *remark) {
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
    if (remark[0] != '\0') {
        text_sentence(&done, "%s", remark);
    }
    dialog_page(app, _("Export"), done.data);
    text_free(&done);
    return true;
}

ExportPlace dialog_export(App *app, const char *suggestion, const Text *contents,
                          const char *remark) {
    ExportPlace place = app->limits.may_name_files ? EXPORT_NOWHERE : EXPORT_TO_SCREEN;
    Text name = {0};
    text_add(&name, suggestion);
    while (place == EXPORT_NOWHERE &&
           dialog_ask(app, _("Export"), _("Write to which file?"), &name)) {
        const char *typed = trim(name.data);
        if (strcmp(typed, "-") == 0) {
            place = EXPORT_TO_SCREEN;
        } else if (write_file(app, typed, contents, remark)) {
            place = EXPORT_TO_FILE;
        }
    }
    text_free(&name);
    return place;
}
