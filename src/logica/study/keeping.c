#include "keeping.h"

#include "app/dialog.h"
#include "logica/play/share.h"

bool keeping_begin(Study *study, Record *stored) {
    App *app = study->screen.app;
    const char *id = study->options.stored_id;
    Error error;
    study->slot =
        id != NULL ? study_slot_named(&app->store, id) : study_slot_for(&app->store, study->record);
    if ((id == NULL && !app->at_terminal) || !study_exists(&study->slot)) {
        return false;
    }
    if (!study_read(&study->slot, stored, &error)) {
        app_alert(app, _("Not opening your study of this game: %s."), app_cause_of(app, &error));
        return false;
    }
    return true;
}

void keeping_save(Study *study) {
    App *app = study->screen.app;
    Error error;
    if (!study->is_save_due || !app->at_terminal) {
        return;
    }
    const bool was_failing = study->save_failed;
    study->is_save_due = false;
    study->save_failed = !study_write(&study->slot, study->record, &error);
    if (study->save_failed && !was_failing) {
        app_alert(app, _("Not saving this study: %s."), app_cause_of(app, &error));
    }
}

void keeping_end(Study *study) {
    App *app = study->screen.app;
    Error error;
    if (!app->at_terminal || !(study->is_save_due || study->save_failed) ||
        study_write(&study->slot, study->record, &error)) {
        return;
    }
    fail(&error, _("This study could not be saved: %s."), app_cause_of(app, &error));
    if (input_quit_cause() != QUIT_NONE) {
        app->left_unsaved = error;
        return;
    }
    fail(&error, "%s %s", error.text, _("You can export it instead."));
    dialog_page(app, _("Study"), error.text);
    share_export(app, study->record);
}
