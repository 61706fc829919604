/* Choosing a game to study: from a collection, from one's own, or an endgame dealt for practice. */
#include "logica_ui.h"

#include "base/i18n.h"
#include "base/progress.h"
#include "base/worker.h"
#include "dialog.h"
#include "logica/rules/notation.h"
#include "logica_words.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { COLLECTION_LIMIT = 200000, OWN_GAMES_LIMIT = 500, PERFECT_TIME = 60000 };

/* The games are kept as PGN, which takes far less room than a Record. */
typedef struct {
    Text games;
    size_t *starts;
    List list;
} Collection;

static void collect(Collection *collection, const Record *record) {
    const size_t count = (size_t)collection->list.count;
    if ((count & (count - 1)) == 0) {
        collection->starts = reallocate(collection->starts, 2 * count + 1, sizeof(size_t));
    }
    collection->starts[count] = collection->games.length;
    record_export(record, EXPORT_PGN, &collection->games, NULL);
    text_char(&collection->games, '\0');
    Text label = {0};
    text_printf(&label, "%4lld  %2d-%-2d  ", (long long)record->number,
                position_count(record->game.now, SIDE_BLACK),
                position_count(record->game.now, SIDE_WHITE));
    if (record->tags[TAG_BLACK][0] != '\0' || record->tags[TAG_WHITE][0] != '\0') {
        text_printf(&label, "%s - %s  ", record->tags[TAG_BLACK], record->tags[TAG_WHITE]);
    } else {
        for (int32_t i = 0; i < min32(record->game.count, 8); i++) {
            text_printf(&label, "%s ", ply_text(&record->game.plies[i]).text);
        }
    }
    text_add(&label, record->tags[record->tags[TAG_DATE][0] != '\0' ? TAG_DATE : TAG_EVENT]);
    list_add(&collection->list, (int32_t)count, label.data, NULL);
    text_free(&label);
}

static void browse_collection(App *app, Collection *collection, LogicaSetup setup, bool review) {
    Record *record = allocate(1, sizeof *record);
    const bool alone = collection->list.count == 1 && collection->list.footer == NULL;
    while (collection->list.count > 0 &&
           (alone || dialog_choose(app, &collection->list) == CHOICE_TAKEN)) {
        const char *text = collection->games.data + collection->starts[collection->list.selected];
        Source source;
        Error error;
        source_from_memory(&source, text, strlen(text));
        RecordReader *reader = records_open(&source, (RecordHints){0});
        if (records_next(reader, record, &error) == RECORD_GOOD) {
            browse_record(app, record, setup, review);
        }
        records_close(reader);
        if (alone) {
            break;
        }
    }
    free(record);
    free(collection->starts);
    text_free(&collection->games);
    list_empty(&collection->list);
}

bool browse_source(App *app, Source *source, const char *name, LogicaSetup setup, bool review,
                   Error *error) {
    Error title;
    Error cause;
    Collection collection = {.list = {.title = title.text}};
    Record *record = allocate(1, sizeof *record);
    RecordReader *reader =
        records_open(source, (RecordHints){setup_rule(&setup) == RULE_DIRECTIONAL, setup.strict});
    bool clean = true;
    fail(&title, "%s", name);
    for (RecordResult result; (result = records_next(reader, record, &cause)) != RECORD_END;) {
        if (collection.list.count == COLLECTION_LIMIT) {
            clean =
                fail(error, _("%s: only the first %d games are listed"), name, COLLECTION_LIMIT);
            break;
        }
        if (result == RECORD_GOOD) {
            collect(&collection, record);
        } else if (clean) {
            clean = fail(error, "%s: %s", name, cause.text);
        }
    }
    records_close(reader);
    free(record);
    collection.list.footer = clean ? NULL : error->text;
    browse_collection(app, &collection, setup, review);
    return clean;
}

static void collect_own(App *app, Collection *collection, const SaveEntry *entry, Record *record) {
    Play play = play_new(app, (Session){0});
    if (store_read(&app->store, SHELF_FINISHED, entry->id, &play.session, NULL) &&
        play.session.type == &logica_type) {
        const LogicaState *state = play.session.state;
        const time_t when = (time_t)(entry->modified / 1000000000);
        struct tm parts;
        *record = (Record){.game = state->game, .number = collection->list.count + 1};
        strftime(record->tags[TAG_DATE], RECORD_TEXT, "%Y-%m-%d %H:%M", localtime_r(&when, &parts));
        for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
            string_copy(record->tags[TAG_BLACK + side], RECORD_TEXT,
                        state->setup.players[side] == PLAYER_MACHINE ? _("machine")
                                                                     : _("a person"));
        }
        collect(collection, record);
    }
    play_free(&play);
}

void browse_finished(App *app) {
    SaveEntry *entries;
    const size_t count = store_list(&app->store, SHELF_FINISHED, &entries);
    Collection collection = {.list = {.title = _("Your finished games"), .footer = ""}};
    Record *record = allocate(1, sizeof *record);
    for (size_t i = 0; i < count && collection.list.count < OWN_GAMES_LIMIT; i++) {
        collect_own(app, &collection, &entries[i], record);
    }
    free(record);
    free(entries);
    if (collection.list.count == 0) {
        dialog_page(app, collection.list.title,
                    _("You have not finished a game of Lógica Chinesa yet."));
    }
    browse_collection(app, &collection, logica_defaults, false);
}

void review_print(App *app, const Record *record, Millis time) {
    Review *review = allocate(1, sizeof *review);
    Engine *engine = player_engine(&app->player, ENGINE_MEMORY_PLAY);
    const Millis deadline = clock_now() + (time > 0 ? time : REVIEW_TIME);
    Text table = {0};
    review_begin(review, &record->game);
    while (review_step(review, engine, deadline, NULL)) {
        progress_show(1 - (double)atomic_load(&review->first) / record->game.count, "%s",
                      _("Review"));
    }
    progress_clear();
    describe_review(review, &table);
    say("%s", table.data);
    text_free(&table);
    free(review);
}

typedef struct {
    Player *player;
    Rule rule;
    int32_t empties;
    uint32_t seed;
    Ply puzzle;
} Deal;

static void deal(void *data, const atomic_bool *stop) {
    Deal *wanted = data;
    practice_deal(player_engine(wanted->player, ENGINE_MEMORY_PLAY), wanted->rule, wanted->empties,
                  wanted->seed, stop, &wanted->puzzle);
}

bool practice_run(App *app, LogicaSetup setup, int32_t empties, Error *error) {
    logica_type.settle(&setup);
    Deal wanted = {.player = &app->player,
                   .rule = setup_rule(&setup),
                   .empties = empties,
                   .seed = (uint32_t)setup.seed};
    const int32_t most = practice_most(app, wanted.rule);
    if (empties > most) {
        return fail(error, _("--practice: '%d' is not allowed here; give a number from %d to %d"),
                    empties, PRACTICE_FEWEST, most);
    }
    Worker worker = {0};
    worker_start(&worker, deal, &wanted);
    if (!dialog_await(app, &worker, _("Dealing..."))) {
        return true;
    }
    Logica *game = allocate(1, sizeof *game);
    Session session;
    logica_begin(game, wanted.puzzle.before, wanted.rule, false);
    setup.players[game->now.side] = PLAYER_HUMAN;
    setup.players[side_other(game->now.side)] = PLAYER_MACHINE;
    setup.level = 0;
    setup.time = PERFECT_TIME; /* the search ends long before, as soon as it is exact */
    const bool started = logica_session_from(&session, setup, game, 0, error);
    free(game);
    if (started) {
        Play play = play_new(app, session);
        play.kept = false;
        play.answer = ply_text(&wanted.puzzle);
        play_run(app, &play);
    }
    return started;
}

int32_t practice_most(const App *app, Rule rule) {
    /* A kiosk's machine searches less, and must still be exact. */
    return (rule == RULE_DIRECTIONAL ? PRACTICE_MOST_DIRECTIONAL : PRACTICE_MOST) -
           (app->kiosk ? 6 : 0);
}
