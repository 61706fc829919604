#include "keeping.h"

#include "app/dialog.h"
#include "logica/play/share.h"

#define STUDY_ALERT _("Not saving this study: %s.")

bool keeping_begin(Study *study, Record *stored) {
    App *app = study->screen.app;
    const char *id = study->options.stored_id;
    Error error = {""};
    bool is_found = false;
    study->slot = study_slot_for(&app->store, study->record);
    if (id != NULL) {
        string_copy(study->slot.id, sizeof study->slot.id, id);
        is_found = study_read(&study->slot, stored, &error);
    } else if (app->at_terminal) {
        is_found = study_find(&app->store, study->record, &study->slot, stored, &error);
    }
    if (!is_found && error.text[0] != '\0') {
        app_alert(app, _("Not opening your study of this game: %s."), app_cause_of(app, &error));
    }
    return is_found;
}

void keeping_save(Study *study, Wakeup *wakeup) {
    App *app = study->screen.app;
    Error error;
    const bool is_retry_due = study->save_failed && clock_now() >= study->next_save_try;
    if (app->at_terminal && (study->is_save_due || is_retry_due)) {
        study->is_save_due = false;
        if (study_write(&study->slot, study->record, &error)) {
            app_end_outage(app, &study->save_failed, STUDY_ALERT);
        } else {
            app_begin_outage(app, &study->save_failed, STUDY_ALERT, &error);
            study->next_save_try = clock_now() + SAVE_RETRY_INTERVAL;
        }
    }
    if (study->save_failed) {
        wakeup_by(wakeup, study->next_save_try);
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
