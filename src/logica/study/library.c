#include "logica/study/library.h"

#include "app/dialog.h"
#include "base/utf8.h"
#include "logica/rules/notation.h"

#include <stdlib.h>
#include <string.h>

enum { COLLECTION_LIMIT = 200000, OWN_GAMES_LIMIT = 500, OPENING_SHOWN = 8 };

/* The games are kept as PGN, which takes far less room than a Record. Each ends with a NUL, and an
 * item's id is where its game starts. */
typedef struct {
    Text games;
    List list;
} Collection;

RecordHints hints_of(const LogicaSetup *setup) {
    return (RecordHints){.directional = setup_rule(setup) == RULE_DIRECTIONAL,
                         .strict = setup->strict};
}

/* A game with no players is known by its opening. */
static void describe_record(const Record *record, Text *out) {
    const Logica *game = &record->game;
    text_printf(out, "%4lld  %2d-%-2d  ", (long long)record->number,
                position_count(game->now, SIDE_BLACK), position_count(game->now, SIDE_WHITE));
    if (record->tags[TAG_BLACK][0] != '\0' || record->tags[TAG_WHITE][0] != '\0') {
        text_printf(out, "%s - %s  ", record->tags[TAG_BLACK], record->tags[TAG_WHITE]);
    } else {
        for (int32_t i = 0; i < min32(game->count, OPENING_SHOWN); i++) {
            text_printf(out, "%s ", ply_text(&game->plies[i]).text);
        }
    }
    text_add(out, record->tags[record->tags[TAG_DATE][0] != '\0' ? TAG_DATE : TAG_EVENT]);
}

static void collect(Collection *collection, const Record *record) {
    Text label = {0};
    describe_record(record, &label);
    list_add(&collection->list, (int32_t)collection->games.length, label.data, NULL);
    record_export(record, EXPORT_PGN, &collection->games, NULL);
    text_char(&collection->games, '\0');
    text_free(&label);
}

static void collection_free(Collection *collection) {
    text_free(&collection->games);
    list_empty(&collection->list);
}

static void open_selected(App *app, const Collection *collection, const BrowserOptions *options) {
    const char *text = collection->games.data + list_id(&collection->list);
    Record *record = allocate(1, sizeof *record);
    Source source;
    Error error;
    source_from_memory(&source, text, strlen(text));
    RecordReader *reader = records_open(&source, (RecordHints){0});
    if (records_next(reader, record, &error) == RECORD_GOOD) {
        browser_run(app, record, options);
    }
    records_close(reader);
    free(record);
}

static void choose_games(App *app, Collection *collection, const BrowserOptions *options) {
    while (collection->list.count > 0 && dialog_choose(app, &collection->list) == CHOICE_TAKEN) {
        open_selected(app, collection, options);
    }
}

/* Reads on past a bad game, and describes the first. */
static bool collect_source(Collection *collection, Source *source, RecordHints hints,
                           Error *error) {
    Record *record = allocate(1, sizeof *record);
    RecordReader *reader = records_open(source, hints);
    bool all_read = true;
    Error cause;
    for (RecordResult result; (result = records_next(reader, record, &cause)) != RECORD_END;) {
        if (collection->list.count == COLLECTION_LIMIT) {
            all_read = fail(error, _("only the first %d games are listed"), COLLECTION_LIMIT);
            break;
        }
        if (result == RECORD_GOOD) {
            collect(collection, record);
        } else if (all_read) {
            all_read = fail(error, "%s", cause.text);
        }
    }
    records_close(reader);
    free(record);
    return all_read;
}

bool library_open(App *app, Source *source, const char *name, const BrowserOptions *options,
                  Error *error) {
    char title[ITEM_TEXT];
    Collection collection = {.list = {.title = title}};
    utf8_clean(title, sizeof title, name);
    const bool all_read = collect_source(&collection, source, hints_of(&options->setup), error);
    if (!all_read) {
        fail(error, "%s: %s", name, error->text);
        collection.list.footer = error->text;
    }
    if (all_read && collection.list.count == 1) {
        open_selected(app, &collection, options);
    } else {
        choose_games(app, &collection, options);
    }
    collection_free(&collection);
    return all_read;
}

static void collect_own(Collection *collection, const Session *session, const SaveEntry *entry) {
    const LogicaSetup *setup = session->setup;
    Record *record = allocate(1, sizeof *record);
    *record = (Record){.game = *session_logica(session), .number = collection->list.count + 1};
    moment_format(entry->modified, record->tags[TAG_DATE]);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        string_copy(record->tags[side == SIDE_BLACK ? TAG_BLACK : TAG_WHITE], RECORD_TEXT,
                    setup->players[side] == PLAYER_MACHINE ? _("machine") : _("a person"));
    }
    collect(collection, record);
    free(record);
}

void library_open_own_games(App *app) {
    Collection collection = {.list = {.title = _("Your finished games")}};
    SaveEntry *entries;
    const size_t count = store_list(&app->store, SHELF_FINISHED, &entries);
    for (size_t i = 0; i < count && collection.list.count < OWN_GAMES_LIMIT; i++) {
        Session session;
        if (store_read(&app->store, SHELF_FINISHED, entries[i].id, &session, NULL)) {
            if (session.type == &logica_type) {
                collect_own(&collection, &session, &entries[i]);
            }
            session_free(&session);
        }
    }
    free(entries);
    if (collection.list.count == 0) {
        dialog_page(app, collection.list.title,
                    _("You have not finished a game of Lógica Chinesa yet."));
    }
    choose_games(app, &collection, &(BrowserOptions){.setup = logica_defaults});
    collection_free(&collection);
}
