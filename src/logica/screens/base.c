/* The screens for the base of games that others played: building its index, and searching it. */
#include "logica/screens/study.h"

#include "app/dialog.h"
#include "base/unicode.h"
#include "logica/history/studies.h"
#include "logica/rules/board.h"
#include "logica/screens/setup.h"

#include <stdlib.h>
#include <string.h>

/* ---- Opening and indexing ---- */

typedef struct {
    const Archive *archive;
    atomic_int percent;
    bool succeeded;
    Error error;
} IndexJob;

static void note_progress(int32_t percent, void *context) {
    IndexJob *indexing = context;
    atomic_store(&indexing->percent, percent);
}

static void make_index(void *data, const atomic_bool *stop) {
    IndexJob *indexing = data;
    indexing->succeeded = archive_index(
        indexing->archive, (IndexProgress){stop, note_progress, indexing}, &indexing->error);
}

static void show_skipped_files(App *app, const Archive *archive) {
    dialog_page(app, _("Passed over in the base"), archive_faults(archive));
}

static bool index_with_progress(App *app, const Archive *archive, const char *text, Error *error) {
    IndexJob indexing = {.archive = archive};
    Worker worker = {0};
    worker_start(&worker, make_index, &indexing);
    return dialog_progress(app, &worker, text, &indexing.percent) &&
           (indexing.succeeded || fail(error, "%s", indexing.error.text));
}

static bool index_first_time(App *app, const Archive *archive, Error *error) {
    if (!index_with_progress(app, archive, _("Reading the base, which is done only once..."),
                             error)) {
        return false;
    }
    if (archive_faults(archive)[0] != '\0' && app->limits.may_name_files) {
        show_skipped_files(app, archive);
    }
    return true;
}

static bool index_again(const Archive *archive, void *context, Error *error) {
    App *app = context;
    fail(error, _("its index is damaged"));
    if (!index_with_progress(app, archive, _("The base's index is damaged. Making it again..."),
                             error)) {
        app_alert(app, _("Not using the base: %s."), app_error_reason(app, error));
        return false;
    }
    return true;
}

Archive *base_open(App *app, Error *error) {
    const char *path = logica_settings(app)->base.text;
    Archive *archive = path[0] != '\0' ? archive_open(path, error) : NULL;
    if (archive == NULL) {
        return NULL;
    }
    if ((archive_is_indexed(archive) || index_first_time(app, archive, error)) &&
        archive_has_games(archive, error)) {
        archive_set_reindexer(archive, index_again, app);
        return archive;
    }
    archive_close(archive);
    return NULL;
}

/* A base that only the settings file names is the host's own, and is not shared. Guests cannot
 * write an index, so it is built now. */
bool base_share_with_guests(const Launch *launch, ServeOptions *options, Error *error) {
    const OptionGroup *flags = launch->game_settings;
    Path index;
    if (!option_was_given(flags, option_find(flags->table, "base"))) {
        return true;
    }
    Archive *archive = archive_open(logica_settings(launch->app)->base.text, error);
    const bool is_ready = archive != NULL && archive_index(archive, (IndexProgress){0}, error) &&
                          archive_has_games(archive, error);
    if (is_ready) {
        arguments_add(&options->guest_flags, "--base=%s", archive_path(archive));
        arguments_add(&options->readable, "%s", archive_path(archive));
        arguments_add(&options->readable, "%s", archive_index_path(archive, &index));
    }
    archive_close(archive);
    return is_ready;
}

/* ---- The search page ---- */

/* Games are listed a batch at a time. */
enum { FULL_SCREEN_BATCH = 500, LINE_MODE_BATCH = 20, MAX_YEAR = 9999, NAME_WIDTH = 22 };

/* The ids of the rows that are not games. A game's id is its index among those found. */
typedef enum { ROW_PLAYER = -5, ROW_EVENT, ROW_YEARS, ROW_FAULTS, ROW_MORE } Row;

typedef struct {
    App *app;
    const Archive *archive;
    GameSearch search;
    List list;
    Text footer;
    int32_t batches; /* how many batches the player has asked for */
    GameLabel *found;
} SearchPage;

static void describe_years(const GameSearch *search, Text *out) {
    if (search->last_year > 0) {
        text_printf(out, "%d", search->first_year);
    }
    if (search->last_year > search->first_year) {
        text_printf(out, "-%d", search->last_year);
    }
}

static void add_field(SearchPage *page, Row row, const char *label, const char *note,
                      const char *value) {
    Item *item = list_add(&page->list, (int32_t)row, label, note);
    string_copy(item->value, sizeof item->value, value[0] != '\0' ? value : C_("search", "any"));
}

static void add_name(const char *name, Text *out) {
    char cut[RECORD_TEXT];
    const char *end = name;
    for (int32_t i = 0; i < NAME_WIDTH && *end != '\0'; i++) {
        utf8_next(&end);
    }
    string_copy(cut, (size_t)(end - name) + 1, name);
    text_padded(out, cut[0] != '\0' ? cut : "?", NAME_WIDTH + 1);
}

static void add_game(SearchPage *page, int32_t index) {
    const GameLabel *game = &page->found[index];
    Text label = {0};
    if (game->year > 0) {
        text_printf(&label, "%d  ", game->year);
    } else {
        text_add(&label, "      ");
    }
    add_name(game->players[SIDE_BLACK], &label);
    add_name(game->players[SIDE_WHITE], &label);
    text_add(&label, game->score);
    list_add(&page->list, index, label.data, game->event);
    text_free(&label);
}

static void fill_list(SearchPage *page) {
    const GameSearch *search = &page->search;
    const int32_t most =
        page->batches * (page->app->full_screen ? FULL_SCREEN_BATCH : LINE_MODE_BATCH);
    page->found = reallocate(page->found, (size_t)most, sizeof(GameLabel));
    const int64_t count = archive_search(page->archive, search, page->found, most);
    Text years = {0};
    list_empty(&page->list);
    describe_years(search, &years);
    add_field(page, ROW_PLAYER, _("Player"), _("Any part of the name, on either side."),
              search->player);
    add_field(page, ROW_EVENT, _("Event"), _("Any part of the event's name."), search->event);
    add_field(page, ROW_YEARS, _("Year"), _("One year, or a span such as 2010-2020."),
              text_string(&years));
    if (archive_faults(page->archive)[0] != '\0' && page->app->limits.may_name_files) {
        list_add(&page->list, ROW_FAULTS, _("Passed over in the base"), NULL);
    }
    for (int32_t i = 0; i < min64(count, most); i++) {
        add_game(page, i);
    }
    text_truncate(&page->footer, 0);
    text_printf(&page->footer, _("Games found: %lld."), (long long)count);
    if (count > most) {
        text_sentence(&page->footer, _("The latest %d are listed."), most);
        list_add(&page->list, ROW_MORE, _("List more of them"), NULL);
    }
    page->list.footer = page->footer.data;
    text_free(&years);
}

/* Parses one year or a span of years, and modifies `text`. An empty text means any year. */
static bool parse_years(char *text, GameSearch *search) {
    int32_t years[2] = {0};
    if (text[0] != '\0') {
        const char *first = trim(next_field(&text, '-'));
        if (!parse_int32(first, 1, MAX_YEAR, &years[0]) ||
            !parse_int32(text != NULL ? trim(text) : first, years[0], MAX_YEAR, &years[1])) {
            return false;
        }
    }
    search->first_year = years[0];
    search->last_year = years[1];
    return true;
}

static void ask_for_field(SearchPage *page, Row row) {
    const Item *item = &page->list.items[page->list.selected];
    Text question = {0};
    Text answer = {0};
    text_printf(&question, "%s %s", item->note, _("Leave it empty for any."));
    while (dialog_edit(page->app, item->label, question.data, RECORD_TEXT - 1, &answer)) {
        if (row != ROW_YEARS) {
            utf8_sanitize(row == ROW_PLAYER ? page->search.player : page->search.event, RECORD_TEXT,
                          trim(answer.data));
            break;
        }
        if (parse_years(trim(answer.data), &page->search)) {
            break;
        }
        text_truncate(&answer, 0);
    }
    text_free(&question);
    text_free(&answer);
}

/* ---- Opening a game in the right orientation ---- */

static void transform_record(Record *record, Symmetry symmetry) {
    Tree *tree = &record->tree;
    for (NodeId node = ROOT; node < tree->count; node++) {
        tree->nodes[node].move = move_transform(tree->nodes[node].move, symmetry);
    }
    tree_replay(tree, tree_line_end(tree, ROOT), &record->game);
}

static bool keeps_start(const Record *record, Symmetry symmetry) {
    return board_equal(board_transform(record->game.start.board, symmetry),
                       record->game.start.board);
}

/* A game's study is found only in the orientation in which it was made, so this tries each one.
 * Returns whether there is a study. */
static bool orient_as_studied(Record *record, const Store *store) {
    Record *stored = record_create();
    bool is_studied = false;
    for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT && !is_studied; symmetry++) {
        if (keeps_start(record, symmetry)) {
            StudySlot slot;
            transform_record(record, symmetry);
            is_studied = study_find_by_original(store, record, &slot, stored, NULL);
            transform_record(record, is_studied ? IDENTITY : symmetry_inverse(symmetry));
        }
    }
    record_destroy(stored);
    return is_studied;
}

static void orient_to_match(Record *record, int32_t ply, Board wanted) {
    const Board board = logica_position(&record->game, ply).board;
    for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT; symmetry++) {
        if (keeps_start(record, symmetry) &&
            board_equal(board_transform(board, symmetry), wanted)) {
            transform_record(record, symmetry);
            return;
        }
    }
}

/* Returns the ply at which the game reaches `board` in any orientation. */
static int32_t find_ply(const LogicaGame *game, Board board) {
    const Board wanted = board_canonical(board);
    int32_t ply = 0;
    while (ply < game->count &&
           !board_equal(board_canonical(logica_position(game, ply).board), wanted)) {
        ply++;
    }
    return ply;
}

static void open_game(const SearchPage *page, int32_t index, StudyOptions options) {
    const Position *position = page->search.position;
    Record *record = record_create();
    if (archive_read_game(page->archive, page->found[index].number, record)) {
        options.has_ply = true;
        options.ply = position != NULL ? find_ply(&record->game, position->board) : 0;
        if (!orient_as_studied(record, &page->app->store) && position != NULL) {
            orient_to_match(record, options.ply, position->board);
        }
        study_run(page->app, record, &options);
    }
    record_destroy(record);
}

static void select_first_game(List *list) {
    for (int32_t i = 0; i < list->count; i++) {
        if (list->items[i].id == 0) {
            list->selected = i;
        }
    }
}

void base_search_run(App *app, const Archive *archive, GameSearch search, StudyOptions options) {
    SearchPage *page = allocate(1, sizeof *page);
    page->app = app;
    page->archive = archive;
    page->search = search;
    page->batches = 1;
    page->list.title =
        search.position != NULL ? _("Games with this position") : _("Search the base");
    fill_list(page);
    if (search.position != NULL) {
        select_first_game(&page->list);
    }
    while (dialog_choose(app, &page->list) != CHOICE_BACK) {
        const int32_t id = list_id(&page->list);
        if (id >= 0) {
            open_game(page, id, options);
        } else if (id == ROW_FAULTS) {
            show_skipped_files(app, archive);
        } else if (id == ROW_MORE) {
            page->batches++;
            fill_list(page);
        } else {
            ask_for_field(page, (Row)id);
            page->batches = 1;
            fill_list(page);
        }
    }
    list_empty(&page->list);
    text_free(&page->footer);
    free(page->found);
    free(page);
}
