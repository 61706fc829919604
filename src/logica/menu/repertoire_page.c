/* Lists the repertoire's openings and studies with what is due in each, and lets the player drill
 * them, open them and take them out. */
#include "repertoire_page.h"

#include "app/dialog.h"
#include "base/clock.h"
#include "logica/screens/drill.h"
#include "logica/screens/setup.h"
#include "logica/screens/study.h"

#include <stdio.h>

/* The ids of the other items are the entries' indices. */
enum { ID_DUE = INT32_MAX };

/* NULL describes the whole repertoire. */
static void describe_due(Repertoire *repertoire, const RepertoireEntry *entry, Item *item) {
    repertoire_select(repertoire, entry);
    const RepertoireTally tally = repertoire_tally(repertoire, date_today());
    if (tally.due > 0) {
        snprintf(item->detail, sizeof item->detail, _("%d of %d due"), tally.due, tally.count);
    } else if (tally.count > 0) {
        snprintf(item->detail, sizeof item->detail, _("next due %s"),
                 date_text(tally.next_date).text);
    }
}

void repertoire_describe_due(App *app, Item *item) {
    Repertoire repertoire = repertoire_open(app);
    describe_due(&repertoire, NULL, item);
    repertoire_free(&repertoire);
}

void repertoire_page_add_item(App *app, List *list, int32_t id) {
    repertoire_describe_due(
        app, list_add(list, id, _("Your repertoire"),
                      _("The lines that you have drilled. Their moves come due again.")));
}

/* The side comes first, so that a long title cannot push it out of view. */
static void add_entry(List *list, Repertoire *repertoire, int32_t index) {
    const RepertoireEntry *entry = &repertoire->entries[index];
    Text label = {0};
    text_add(&label, side_name(entry->key.side));
    if (entry->key.rule == RULE_DIRECTIONAL) {
        text_printf(&label, ", %s", _("directional"));
    }
    text_printf(&label, ": %s",
                entry->record != NULL ? drill_title(entry->record) : entry->key.name);
    Item *item =
        list_add(list, index, label.data,
                 entry->key.kind == ENTRY_OPENING
                     ? _("A named opening.")
                     : _("One of your studies. The repertoire follows your changes to it."));
    describe_due(repertoire, entry, item);
    if (entry->record == NULL) {
        string_copy(item->detail, sizeof item->detail, _("cannot be read"));
    }
    text_free(&label);
}

static void fill_page(List *list, Repertoire *repertoire) {
    list_empty(list);
    describe_due(repertoire, NULL,
                 list_add(list, ID_DUE, _("Drill what is due"),
                          _("A move that you remember waits longer each time.")));
    for (size_t i = 0; i < repertoire->entry_count; i++) {
        add_entry(list, repertoire, (int32_t)i);
    }
    list->selected = min32(list->selected, list->count - 1);
}

static void drill_what_is_due(App *app, Repertoire *repertoire) {
    repertoire_select(repertoire, NULL);
    if (repertoire_tally(repertoire, date_today()).due > 0) {
        drill_due(app, repertoire);
    } else {
        dialog_page(
            app, _("Your repertoire"),
            _("Nothing is due today. You can still choose any of your lines, and drill it."));
    }
}

static void open_entry(App *app, const RepertoireEntry *entry, const char *title) {
    enum { ID_DRILL, ID_STUDY, ID_REMOVE };
    const EntryKey *key = &entry->key;
    const bool is_study = key->kind == ENTRY_STUDY;
    List list = {.title = title, .is_strict = true};
    if (entry->record != NULL) {
        list_add(&list, ID_DRILL, _("Drill all of it"), NULL);
        list_add(&list, ID_STUDY, _("Open on the study board"),
                 is_study ? _("To take out one line, prune it there.") : NULL);
    }
    list_add(&list, ID_REMOVE, _("Take it out of your repertoire"),
             _("Nothing is deleted. Drill it again to put it back, with what you have learnt."));
    const int32_t chosen = dialog_choose_once(app, &list);
    if (chosen == ID_DRILL && is_study) {
        drill_stored_study(app, entry->record, key->name, key->side);
    } else if (chosen == ID_DRILL) {
        drill_opening(app, named_opening_find(key->name), key->side);
    } else if (chosen == ID_STUDY) {
        study_run(app, entry->owned,
                  &(StudyOptions){.setup = setup_for_menu(app, key->rule),
                                  .stored_id = is_study ? key->name : NULL});
    } else if (chosen == ID_REMOVE) {
        repertoire_log_entry(app, EVENT_REMOVED, key);
    }
}

/* Returns false when the player goes back. */
static bool choose_from_page(App *app, List *list, Repertoire *repertoire) {
    fill_page(list, repertoire);
    if (dialog_choose(app, list) != CHOICE_TAKEN) {
        return false;
    }
    if (list_id(list) == ID_DUE) {
        drill_what_is_due(app, repertoire);
    } else {
        open_entry(app, &repertoire->entries[list_id(list)], list->items[list->selected].label);
    }
    return true;
}

/* The repertoire is read again after each choice, since that may have changed it or a study. */
void repertoire_page_run(App *app) {
    List list = {.title = _("Your repertoire")};
    Repertoire repertoire = repertoire_open(app);
    if (repertoire.entry_count == 0) {
        dialog_page(app, list.title,
                    _("Your repertoire is empty. Drill a named opening or one of your studies, and "
                      "it is kept here."));
    }
    while (repertoire.entry_count > 0 && choose_from_page(app, &list, &repertoire)) {
        repertoire_free(&repertoire);
        repertoire = repertoire_open(app);
    }
    repertoire_free(&repertoire);
    list_empty(&list);
}
