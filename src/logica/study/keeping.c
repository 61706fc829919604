#include "keeping.h"

#include "app/dialog.h"
#include "logica/play/share.h"

#include <string.h>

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
    } else if (app_may_save(app)) {
        is_found = study_find(&app->store, study->record, &study->slot, stored, &error);
    }
    if (!is_found && error.text[0] != '\0') {
        app_alert(app, _("Not opening your study of this game: %s."), app_cause_of(app, &error));
    }
    return is_found;
}

static bool write_study(Study *study, Error *error) {
    char id[SAVE_ID];
    string_copy(id, sizeof id, study->slot.id);
    const bool written = study_write(&study->slot, study->record, error);
    if (strcmp(id, study->slot.id) != 0) {
        screen_tell(&study->screen, _("This study was changed elsewhere, so yours is now a copy. "
                                      "Both are under Your studies."));
    }
    return written;
}

void keeping_save(Study *study, Wakeup *wakeup) {
    App *app = study->screen.app;
    Error error;
    const bool is_retry_due = study->save_failed && clock_now() >= study->next_save_try;
    if (app_may_save(app) && (study->is_save_due || is_retry_due)) {
        study->is_save_due = false;
        if (write_study(study, &error)) {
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

/* False if the player goes back to the board. */
static bool ask_about_unsaved(Study *study, const Error *failure) {
    enum { STAY, EXPORT, LEAVE };
    int32_t chosen;
    Error reason;
    fail(&reason, _("This study could not be saved: %s."),
         app_cause_of(study->screen.app, failure));
    do {
        List list = {.title = _("Study"), .footer = reason.text};
        list_add(&list, STAY, _("Go back to the board"), NULL);
        list_add(&list, EXPORT, _("Export it"), NULL);
        list_add(&list, LEAVE, _("Leave without saving it"), NULL);
        chosen = dialog_choose_once(study->screen.app, &list);
        if (chosen == EXPORT) {
            share_export(study->screen.app, study->record);
        }
    } while (chosen == EXPORT);
    return chosen == LEAVE;
}

bool keeping_end(Study *study) {
    App *app = study->screen.app;
    Error error;
    if (!app_may_save(app) || !(study->is_save_due || study->save_failed) ||
        write_study(study, &error)) {
        return true;
    }
    const bool leaves = input_quit_cause() == QUIT_NONE && ask_about_unsaved(study, &error);
    if (input_quit_cause() != QUIT_NONE) {
        app_note_loss(app, _("a study could not be saved"), &error);
        return true;
    }
    return leaves;
}
