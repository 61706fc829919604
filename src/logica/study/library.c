#include "logica/study/library.h"

#include "base/utf8.h"
#include "collection.h"
#include "logica/play/own_record.h"

RecordHints hints_of(const LogicaSetup *setup, const char *path) {
    return (RecordHints){.directional = setup_rule(setup) == RULE_DIRECTIONAL,
                         .strict = setup->strict,
                         .path = path};
}

static void open_selected(App *app, const Collection *collection, const StudyOptions *options) {
    Record *record = record_create();
    if (collection_get(collection, record)) {
        study_run(app, record, options);
    }
    record_destroy(record);
}

static void choose_games(App *app, Collection *collection, const StudyOptions *options) {
    while (collection->list.count > 0 && dialog_choose(app, &collection->list) == CHOICE_TAKEN) {
        open_selected(app, collection, options);
    }
}

Opened library_open(App *app, Source *source, const char *path, const StudyOptions *options,
                    Error *error) {
    const char *name = path != NULL ? path : _("pasted text");
    char title[ITEM_TEXT];
    Collection collection = {.list = {.title = title}};
    utf8_clean(title, sizeof title, name);
    const Loaded loaded =
        collection_load(app, &collection, source, hints_of(&options->setup, path), error);
    if (loaded == LOADED_SOME) {
        fail(error, "%s: %s", name, error->text);
        collection.list.footer = error->text;
    }
    if (collection.warning.text[0] != '\0') {
        app_alert(app, "%s: %s", name, collection.warning.text);
    }
    const bool has_games = collection.list.count > 0;
    if (loaded != LOADING_GIVEN_UP && collection.list.count == 1 && collection.missing == 0) {
        open_selected(app, &collection, options);
    } else if (loaded != LOADING_GIVEN_UP) {
        choose_games(app, &collection, options);
    }
    collection_free(&collection);
    return loaded != LOADED_SOME ? OPENED_ALL : has_games ? OPENED_SOME : OPENED_NONE;
}

/* In a word or two, for a game that was not played out. */
static const char *ending_label(Ending ending) {
    static const char *const labels[] = {[ENDING_RESIGNED] = NC_("ending", "resigned"),
                                         [ENDING_TIME] = NC_("ending", "on time"),
                                         [ENDING_AWAY] = NC_("ending", "left"),
                                         [ENDING_AGREED] = NC_("ending", "agreed")};
    return labels[ending] != NULL ? _(labels[ending]) : "";
}

typedef struct {
    const App *app;
    Collection *collection;
} OwnGames;

static bool collect_own(const Session *session, const SaveEntry *entry, void *context) {
    const OwnGames *own = context;
    List *list = &own->collection->list;
    char moment[MOMENT_TEXT];
    if (session->type != &logica_type) {
        return true;
    }
    Record *record = record_of_session(own->app, session, moment_format(entry->modified, moment));
    record->number = list->count + 1;
    collection_add(own->collection, record);
    string_copy(list->items[list->count - 1].aside, ITEM_VALUE,
                ending_label(session_logica(session)->ending));
    record_destroy(record);
    return true;
}

void library_open_own_games(App *app) {
    Collection collection = {.list = {.title = _("Your finished games")}};
    store_visit(&app->store, SHELF_FINISHED, SIZE_MAX, collect_own, &(OwnGames){app, &collection});
    if (collection.list.count == 0) {
        dialog_page(app, collection.list.title,
                    _("You have not finished a game of Lógica Chinesa yet."));
    }
    choose_games(app, &collection, &(StudyOptions){.setup = logica_defaults});
    collection_free(&collection);
}
