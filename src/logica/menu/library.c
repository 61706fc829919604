/* Builds lists of games from files, pasted text, finished saves and stored studies, and opens the
 * chosen game. */
#include "logica/menu/library.h"

#include "app/dialog.h"
#include "base/unicode.h"
#include "logica/history/studies.h"
#include "logica/rules/notation.h"
#include "logica/rules/opening_names.h"
#include "logica/screens/own_games.h"
#include "term/output.h"

#include <stdlib.h>
#include <string.h>

/* A List of games. They are held as compact text, which takes far less memory than a Record. Each
 * game ends with a NUL, and its item's id is its offset in `games`. The item of a save that cannot
 * be read has a negative id: ~id is the offset of the reason. */
typedef struct {
    Text games;
    List list;
    MoveFilter *own; /* the player's moves in each item, or NULL if these are not their games */
    int64_t missing; /* how many games were too damaged to add */
    Error warning;   /* the first warning from loading, or "" */
} GameList;

typedef enum { LOADED_ALL, LOADED_SOME, LOAD_CANCELLED } LoadResult;

enum {
    MAX_GAMES_LISTED = 200000,
    MAX_BYTES_LISTED = 1 << 30, /* so that an offset fits in an item's id */
    MOVES_IN_LABEL = 8,
    SCORE_WIDTH = 15
};

/* Appends the players' names, or the first moves if the game has no names. The text ends with a
 * space. */
static void describe_players_or_moves(const Record *record, Text *out) {
    const LogicaGame *game = &record->game;
    const char *black = record_tag(record, TAG_BLACK);
    const char *white = record_tag(record, TAG_WHITE);
    if (black[0] != '\0' || white[0] != '\0') {
        text_printf(out, "%s - %s  ", black[0] != '\0' ? black : side_name(SIDE_BLACK),
                    white[0] != '\0' ? white : side_name(SIDE_WHITE));
        return;
    }
    for (int32_t i = 0; i < min32(game->count, MOVES_IN_LABEL); i++) {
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
    record_local_date_time(record, out);
    if (record->tags[TAG_EVENT].length > 0) {
        text_printf(out, "%s%s", record->tags[TAG_DATE].length > 0 ? "  " : "",
                    record_tag(record, TAG_EVENT));
    }
    text_free(&score);
}

static void game_list_add(GameList *game_list, const Record *record) {
    Text label = {0};
    describe_record(record, &label);
    list_add(&game_list->list, (int32_t)game_list->games.length, label.data, NULL);
    record_write_compact(record, &game_list->games);
    text_char(&game_list->games, '\0');
    text_free(&label);
}

static void game_list_add_unreadable(GameList *game_list, const char *name, const Error *reason) {
    Text label = {0};
    text_printf(&label, "%4d  %s: %s", game_list->list.count + 1, name,
                _("cannot be read; choose it to see why"));
    list_add(&game_list->list, ~(int32_t)game_list->games.length, label.data, NULL);
    text_add(&game_list->games, reason->text);
    text_char(&game_list->games, '\0');
    text_free(&label);
}

static void game_list_free(GameList *game_list) {
    text_free(&game_list->games);
    list_empty(&game_list->list);
    free(game_list->own);
}

/* This changes `record`, which must be as record_of_save() made it. */
static void label_with_edited_details(const App *app, Record *record, Item *item) {
    Text label = {0};
    record_take_edited_details(app, record);
    describe_record(record, &label);
    utf8_sanitize(item->label, sizeof item->label, label.data);
    text_free(&label);
}

static void open_selected(App *app, GameList *game_list, const StudyOptions *options) {
    const int32_t id = list_id(&game_list->list);
    if (id < 0) {
        Error reason;
        fail(&reason, "%s", game_list->games.data + ~id);
        dialog_error(app, &reason);
        return;
    }
    const char *text = game_list->games.data + id;
    Record *record = record_create();
    StudyOptions for_game = *options;
    if (game_list->own != NULL) {
        for_game.own = game_list->own[game_list->list.selected];
    }
    if (record_from_text(text, strlen(text), (RecordHints){0}, record, NULL)) {
        study_run(app, record, &for_game);
    }
    if (game_list->own != NULL &&
        record_from_text(text, strlen(text), (RecordHints){0}, record, NULL)) {
        record->number = game_list->list.selected + 1;
        label_with_edited_details(app, record, &game_list->list.items[game_list->list.selected]);
    }
    record_destroy(record);
}

/* ---- Games from a file or from pasted text ---- */

typedef struct {
    GameList *game_list;
    Source *source;
    RecordReader *reader;
    Record *record;
    bool all_read;
    int64_t bad_games;
    Error *error;
    atomic_int percent;
} LoadJob;

/* Loads the next game. Returns false when there is none left, or the list is full. */
static bool load_one(LoadJob *job) {
    GameList *game_list = job->game_list;
    Error cause;
    const RecordStatus result = records_next(job->reader, job->record, &cause);
    if (result == RECORD_END) {
        return false;
    }
    if (game_list->list.count == MAX_GAMES_LISTED || game_list->games.length > MAX_BYTES_LISTED) {
        job->all_read =
            fail(job->error, _("only the first %d games are listed"), game_list->list.count);
        return false;
    }
    if (result != RECORD_BAD) {
        game_list_add(game_list, job->record);
    } else {
        game_list->missing++;
    }
    if (result != RECORD_GOOD && job->bad_games++ == 0) {
        job->all_read = fail(job->error, "%s", cause.text);
    }
    atomic_store(&job->percent, max32(source_percent_read(job->source),
                                      percent_of(game_list->list.count, MAX_GAMES_LISTED)));
    return true;
}

static void load_until_stopped(void *job, const atomic_bool *stop) {
    while (!atomic_load(stop) && load_one(job)) {
    }
}

/* Returns false if the player cancels. */
static bool load_all(App *app, LoadJob *job) {
    if (app->full_screen) {
        Worker worker = {0};
        worker_start(&worker, load_until_stopped, job);
        return dialog_progress(app, &worker, _("Reading the games..."), &job->percent);
    }
    while (load_one(job)) {
        progress_show(atomic_load(&job->percent) / 100.0, "%s", _("Reading the games..."));
    }
    progress_clear();
    return true;
}

/* Adds the games of `source`, with a progress bar if that takes a while. It reads on past bad
 * games, and describes the first in `error`. A game with an illegal move is added up to that
 * move. */
static LoadResult game_list_load(App *app, GameList *game_list, Source *source, RecordHints hints,
                                 Error *error) {
    LoadJob job = {.game_list = game_list,
                   .source = source,
                   .reader = records_open(source, hints),
                   .record = record_create(),
                   .all_read = true,
                   .error = error};
    const bool finished = load_all(app, &job);
    records_summarize_warnings(job.reader, &game_list->warning);
    records_close(job.reader);
    record_destroy(job.record);
    if (job.bad_games > 1) {
        fail(error, _("%s (%lld games have faults)"), error->text, (long long)job.bad_games);
    }
    if (!finished) {
        return LOAD_CANCELLED;
    }
    return job.all_read ? LOADED_ALL : LOADED_SOME;
}

RecordHints record_hints_for(const LogicaSetup *setup, const char *path) {
    return (RecordHints){.directional = setup_rule(setup) == RULE_DIRECTIONAL,
                         .strict = setup->strict,
                         .path = path};
}

static void choose_games(App *app, GameList *game_list, const StudyOptions *options) {
    while (game_list->list.count > 0 && dialog_choose(app, &game_list->list) == CHOICE_TAKEN) {
        open_selected(app, game_list, options);
    }
}

OpenResult library_open(App *app, Source *source, const char *path, const StudyOptions *options,
                        Error *error) {
    const char *name = path != NULL ? path : _("pasted text");
    char title[ITEM_TEXT];
    GameList game_list = {.list = {.title = title}};
    utf8_sanitize(title, sizeof title, name);
    const LoadResult loaded =
        game_list_load(app, &game_list, source, record_hints_for(&options->setup, path), error);
    if (loaded == LOADED_SOME) {
        fail(error, "%s: %s", name, error->text);
        game_list.list.footer = error->text;
    }
    if (game_list.warning.text[0] != '\0') {
        app_alert(app, "%s: %s", name, game_list.warning.text);
    }
    const bool has_games = game_list.list.count > 0;
    if (loaded != LOAD_CANCELLED && game_list.list.count == 1 && game_list.missing == 0) {
        open_selected(app, &game_list, options);
    } else if (loaded != LOAD_CANCELLED) {
        choose_games(app, &game_list, options);
    }
    game_list_free(&game_list);
    return loaded != LOADED_SOME ? OPENED_ALL : has_games ? OPENED_SOME : OPENED_NONE;
}

/* ---- Finished games ---- */

/* Returns a word or two for a game that was not played out, or "". */
static const char *ending_label(Ending ending) {
    static const char *const labels[] = {[ENDING_RESIGNED] = NC_("ending", "resigned"),
                                         [ENDING_TIME] = NC_("ending", "on time"),
                                         [ENDING_AWAY] = NC_("ending", "left"),
                                         [ENDING_AGREED] = NC_("ending", "agreed")};
    return labels[ending] != NULL ? _(labels[ending]) : "";
}

/* A save that cannot be read may be of either game, so it is always listed. */
static void add_finished_game(const App *app, GameList *game_list, const SaveEntry *entry) {
    List *list = &game_list->list;
    Session session;
    Error error;
    if (!store_read(&app->store, SAVE_DIR_FINISHED, entry->id, &session, &error)) {
        game_list_add_unreadable(game_list, entry->id, &error);
        return;
    }
    if (session.type == &logica_type) {
        Record *record = record_of_save(app, &session, entry);
        record->number = list->count + 1;
        game_list->own[list->count] = own_moves(&session);
        game_list_add(game_list, record);
        label_with_edited_details(app, record, &list->items[list->count - 1]);
        string_copy(list->items[list->count - 1].detail, ITEM_VALUE,
                    ending_label(session_logica(&session)->ending));
        record_destroy(record);
    }
    session_free(&session);
}

void library_open_finished_games(App *app) {
    GameList game_list = {.list = {.title = _("Your finished games")}};
    SaveEntry *entries;
    const size_t count = store_list(&app->store, SAVE_DIR_FINISHED, &entries);
    game_list.own = allocate(count, sizeof *game_list.own);
    for (size_t i = 0; i < count; i++) {
        add_finished_game(app, &game_list, &entries[i]);
    }
    free(entries);
    if (game_list.list.count == 0) {
        dialog_page(app, game_list.list.title,
                    _("You have not finished a game of Lógica Chinesa yet."));
    }
    choose_games(app, &game_list, &(StudyOptions){.setup = logica_defaults, .review = true});
    game_list_free(&game_list);
}

/* ---- Stored studies ---- */

static void describe_study(const Record *record, Text *out) {
    const LogicaGame *game = &record->game;
    if (record->tags[TAG_EVENT].length > 0) {
        text_printf(out, "%s  ", record_tag(record, TAG_EVENT));
    } else if (opening_name_latest(game, game->count)[0] != '\0') {
        text_printf(out, "%s  ", opening_name_latest(game, game->count));
    }
    describe_players_or_moves(record, out);
}

/* A study that cannot be read is listed by its id. Choosing it shows the reason. */
static void add_study(List *list, const Store *store, const SaveEntry *entry, Record *record) {
    StudySlot slot = study_slot_named(store, entry->id);
    Text label = {0};
    text_printf(&label, "%s  ", timestamp_text(entry->modified).text);
    if (study_read(&slot, record, NULL)) {
        describe_study(record, &label);
    } else {
        text_add(&label, entry->id);
    }
    list_add(list, list->count, label.data, NULL);
    text_free(&label);
}

/* Returns false if the player goes back, or has no studies. */
static bool choose_study_id(App *app, Record *scratch, char id[SAVE_ID_SIZE]) {
    List list = {.title = _("Your studies")};
    SaveEntry *entries;
    const size_t count = studies_list(&app->store, &entries);
    for (size_t i = 0; i < count; i++) {
        add_study(&list, &app->store, &entries[i], scratch);
    }
    if (count == 0) {
        dialog_page(app, list.title,
                    _("You have no studies. Try a move or write a comment on the study board, "
                      "and it is kept here."));
    }
    const int32_t chosen = count > 0 ? dialog_choose_once(app, &list) : NOTHING_CHOSEN;
    if (chosen != NOTHING_CHOSEN) {
        string_copy(id, SAVE_ID_SIZE, entries[chosen].id);
    }
    free(entries);
    return chosen != NOTHING_CHOSEN;
}

bool library_choose_study(App *app, Record *record, char id[SAVE_ID_SIZE]) {
    while (choose_study_id(app, record, id)) {
        StudySlot slot = study_slot_named(&app->store, id);
        Error error;
        if (study_read(&slot, record, &error)) {
            return true;
        }
        dialog_error(app, &error);
    }
    return false;
}
