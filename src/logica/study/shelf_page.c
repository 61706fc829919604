#include "shelf_page.h"

#include "app/dialog.h"
#include "collection.h"
#include "logica/history/studies.h"
#include "logica/play/setup.h"
#include "logica/rules/opening_names.h"

#include <stdlib.h>

static void describe_study(const Record *record, Text *out) {
    const Logica *game = &record->game;
    if (record->tags[TAG_EVENT].length > 0) {
        text_printf(out, "%s  ", record_tag(record, TAG_EVENT));
    } else if (opening_name_by(game, game->count)[0] != '\0') {
        text_printf(out, "%s  ", opening_name_by(game, game->count));
    }
    describe_players_or_moves(record, out);
}

/* One that cannot be read is listed by its id, and says why when it is chosen. */
static void add_study(List *list, const Store *store, const SaveEntry *entry, Record *record) {
    StudySlot slot = study_slot_named(store, entry->id);
    char moment[MOMENT_TEXT];
    Text label = {0};
    text_printf(&label, "%s  ", moment_format(entry->modified, moment));
    if (study_read(&slot, record, NULL)) {
        describe_study(record, &label);
    } else {
        text_add(&label, entry->id);
    }
    list_add(list, list->count, label.data, NULL);
    text_free(&label);
}

static void open_stored(App *app, const char *id, Record *record, OpenStudy *open) {
    StudySlot slot = study_slot_named(&app->store, id);
    Error error;
    if (study_read(&slot, record, &error)) {
        open(app, record,
             &(StudyOptions){.setup = setup_for_menu(app, record->game.rule), .stored_id = id});
    } else {
        fail(&error, "%s", app->limits.may_name_files ? error.text : app_cause_of(app, &error));
        dialog_error(app, &error);
    }
}

/* The list is made afresh each time, since what is opened may change or go. */
void shelf_page_run(App *app, OpenStudy *open) {
    Record *record = record_create();
    for (int32_t chosen = 0; chosen != NOTHING_CHOSEN;) {
        List list = {.title = _("Your studies")};
        SaveEntry *entries;
        const size_t count = studies_list(&app->store, &entries);
        for (size_t i = 0; i < count; i++) {
            add_study(&list, &app->store, &entries[i], record);
        }
        if (count == 0) {
            dialog_page(app, list.title,
                        _("You have no studies. Try a move or write a comment on the study board, "
                          "and it is kept here."));
        }
        chosen = count > 0 ? dialog_choose_once(app, &list) : NOTHING_CHOSEN;
        if (chosen != NOTHING_CHOSEN) {
            open_stored(app, entries[chosen].id, record, open);
        }
        free(entries);
    }
    record_destroy(record);
}
