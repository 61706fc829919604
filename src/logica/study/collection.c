#include "collection.h"

#include "base/progress.h"
#include "logica/rules/notation.h"

#include <string.h>

enum {
    MOST_GAMES_LISTED = 200000,
    MOST_BYTES_LISTED = 1 << 30, /* which an item's id can still reach */
    OPENING_SHOWN = 8,
    SCORE_WIDTH = 15
};

void describe_players_or_moves(const Record *record, Text *out) {
    const Logica *game = &record->game;
    const char *black = record_tag(record, TAG_BLACK);
    const char *white = record_tag(record, TAG_WHITE);
    if (black[0] != '\0' || white[0] != '\0') {
        text_printf(out, "%s - %s  ", black[0] != '\0' ? black : side_name(SIDE_BLACK),
                    white[0] != '\0' ? white : side_name(SIDE_WHITE));
        return;
    }
    for (int32_t i = 0; i < min32(game->count, OPENING_SHOWN); i++) {
        text_printf(out, "%s ", ply_text(&game->plies[i]).text);
    }
}

static void describe_record(const Record *record, Text *out) {
    Text score = {0};
    if (record_has_slip(record)) {
        text_printf(&score, _("slip at %d"), record->game.count + 1);
    } else {
        record_describe_score(record, &score);
    }
    text_printf(out, "%4lld  ", (long long)record->number);
    text_padded(out, score.data, SCORE_WIDTH);
    describe_players_or_moves(record, out);
    text_add(out, record_tag(record, record->tags[TAG_DATE].length > 0 ? TAG_DATE : TAG_EVENT));
    text_free(&score);
}

void collection_add(Collection *collection, const Record *record) {
    Text label = {0};
    describe_record(record, &label);
    list_add(&collection->list, (int32_t)collection->games.length, label.data, NULL);
    record_pack(record, &collection->games);
    text_char(&collection->games, '\0');
    text_free(&label);
}

void collection_free(Collection *collection) {
    text_free(&collection->games);
    list_empty(&collection->list);
}

bool collection_get(const Collection *collection, Record *record) {
    const char *text = collection->games.data + list_id(&collection->list);
    return record_from_text(text, strlen(text), (RecordHints){0}, record, NULL);
}

typedef struct {
    Collection *collection;
    Source *source;
    RecordReader *reader;
    Record *record;
    bool all_read;
    int64_t bad_games;
    Error *error;
    atomic_int percent;
} Loading;

/* False when none is left. */
static bool load_one(Loading *loading) {
    Collection *collection = loading->collection;
    Error cause;
    const RecordResult result = records_next(loading->reader, loading->record, &cause);
    if (result == RECORD_END) {
        return false;
    }
    if (collection->list.count == MOST_GAMES_LISTED ||
        collection->games.length > MOST_BYTES_LISTED) {
        loading->all_read =
            fail(loading->error, _("only the first %d games are listed"), collection->list.count);
        return false;
    }
    if (result != RECORD_BAD) {
        collection_add(collection, loading->record);
    } else {
        collection->missing++;
    }
    if (result != RECORD_GOOD && loading->bad_games++ == 0) {
        loading->all_read = fail(loading->error, "%s", cause.text);
    }
    atomic_store(&loading->percent, max32(source_percent_read(loading->source),
                                          percent_of(collection->list.count, MOST_GAMES_LISTED)));
    return true;
}

static void load_until_stopped(void *loading, const atomic_bool *stop) {
    while (!atomic_load(stop) && load_one(loading)) {
    }
}

/* False if the player gave up. */
static bool load_all(App *app, Loading *loading) {
    if (app->full_screen) {
        Worker worker = {0};
        worker_start(&worker, load_until_stopped, loading);
        return dialog_progress(app, &worker, _("Reading the games..."), &loading->percent);
    }
    while (load_one(loading)) {
        progress_show(atomic_load(&loading->percent) / 100.0, "%s", _("Reading the games..."));
    }
    progress_clear();
    return true;
}

Loaded collection_load(App *app, Collection *collection, Source *source, RecordHints hints,
                       Error *error) {
    Loading loading = {.collection = collection,
                       .source = source,
                       .reader = records_open(source, hints),
                       .record = record_create(),
                       .all_read = true,
                       .error = error};
    const bool finished = load_all(app, &loading);
    records_sum_up_warnings(loading.reader, &collection->warning);
    records_close(loading.reader);
    record_destroy(loading.record);
    if (loading.bad_games > 1) {
        fail(error, _("%s (%lld games have faults)"), error->text, (long long)loading.bad_games);
    }
    if (!finished) {
        return LOADING_GIVEN_UP;
    }
    return loading.all_read ? LOADED_ALL : LOADED_SOME;
}
