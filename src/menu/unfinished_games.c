/* Resuming and deleting unfinished games from the menu. */

#include "app/descriptor.h"
#include "app/dialog.h"
#include "menu/menu.h"
#include "menu/new_game.h"
#include "pages.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

void unfinished_resume(App *app, const char *id) {
    Error error;
    if (!play_resume(app, id, &error)) {
        dialog_error(app, &error);
    }
}

void menu_resume_latest(App *app) {
    char id[SAVE_ID_SIZE];
    Session session;
    Error damaged;
    if (play_latest(app, NULL, id, &session, &damaged)) {
        session_free(&session);
        unfinished_resume(app, id);
    }
}

void unfinished_describe(const Session *session, Text *out) {
    if (session_is_at_table(session)) {
        text_printf(out, _("against %s, "),
                    session->table.players[side_other(session->table.side)].name);
    }
    session->type->summary(session->state, out);
}

static void add_unfinished(const App *app, List *list, const SaveEntry *entry) {
    Session session;
    Text label = {0};
    Text variant = {0};
    text_printf(&label, "%s  ", timestamp_text(entry->modified).text);
    if (store_read(&app->store, SAVE_DIR_UNFINISHED, entry->id, &session, NULL)) {
        text_printf(&label, "%s: ", session.type->title);
        unfinished_describe(&session, &label);
        if (app_game_of(app, session.type)->name_setup != NULL) {
            app_game_of(app, session.type)->name_setup(session.setup, &variant);
        }
        session_free(&session);
    } else {
        text_add(&label, _("cannot be read; choose it to see why"));
    }
    Item *item = list_add(list, list->count, label.data, NULL);
    string_copy(item->detail, sizeof item->detail, text_string(&variant));
    text_free(&variant);
    text_free(&label);
}

static bool is_as_listed(const App *app, const SaveEntry *listed, Error *error) {
    SaveEntry *entries;
    const size_t count = store_list(&app->store, SAVE_DIR_UNFINISHED, &entries);
    bool is_same = false;
    for (size_t i = 0; i < count; i++) {
        is_same |=
            strcmp(entries[i].id, listed->id) == 0 && entries[i].modified == listed->modified;
    }
    free(entries);
    return is_same ||
           fail(error, _("That game has changed since it was listed, so it was not deleted."));
}

static void delete_game(App *app, const SaveEntry *entry) {
    const char *id = entry->id;
    SaveSlot slot = slot_new(&app->store);
    Error error;
    Play unsaved;
    if (!is_as_listed(app, entry, &error)) {
        dialog_error(app, &error);
        return;
    }
    if (play_take_unsaved(app, id, &unsaved)) {
        play_free(&unsaved);
    }
    /* Another login that has the game open may save once more as it gives it up, so check again. */
    if (slot_claim(&slot, id, &error) && is_as_listed(app, entry, &error) &&
        slot_delete(&slot, &error)) {
        app->left_saved = false;
    } else {
        dialog_error(app, &error);
    }
    slot_release(&slot);
}

/* Returns whether the game was resumed. */
static bool resume_or_delete(App *app, const SaveEntry *entry, const char *label) {
    enum { RESUME, DELETE };
    List list = {.title = label, .is_strict = true};
    list_add(&list, RESUME, _("Resume"), NULL);
    list_add(&list, DELETE, _("Delete it"), _("This cannot be undone."));
    const int32_t chosen = dialog_choose_once(app, &list);
    if (chosen == RESUME) {
        unfinished_resume(app, entry->id);
    } else if (chosen == DELETE) {
        delete_game(app, entry);
    }
    return chosen == RESUME;
}

void unfinished_page_run(App *app) {
    List list = {.title = _("Unfinished games")};
    bool done = false;
    while (!done) {
        SaveEntry *entries;
        const size_t count = store_list(&app->store, SAVE_DIR_UNFINISHED, &entries);
        for (size_t i = 0; i < count; i++) {
            add_unfinished(app, &list, &entries[i]);
        }
        if (count > 0 && dialog_choose(app, &list) == CHOICE_TAKEN) {
            done = resume_or_delete(app, &entries[list.selected], list.items[list.selected].label);
        } else {
            done = true;
        }
        list_empty(&list);
        free(entries);
    }
}
