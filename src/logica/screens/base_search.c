/* The page that searches the base: the rows of the filter, and the games that fit it. */
#include "logica/screens/base.h"

#include "app/dialog.h"
#include "base/unicode.h"
#include "logica/history/studies.h"
#include "logica/rules/board.h"
#include "logica/screens/own_base.h"
#include "logica/screens/setup.h"

#include <stdlib.h>
#include <string.h>

/* Games are listed a batch at a time. */
enum { FULL_SCREEN_BATCH = 500, LINE_MODE_BATCH = 20, NAME_WIDTH = 22 };

/* The ids of the rows that are not games. A game's id is its index among those found. */
typedef enum {
    ROW_SOURCE = INT16_MIN,
    ROW_PLAYER,
    ROW_COLOUR,
    ROW_EVENT,
    ROW_YEARS,
    ROW_ONLINE,
    ROW_PROGRAMS,
    ROW_CLEAR,
    ROW_PROFILE,
    ROW_FAULTS,
    ROW_MORE
} Row;

typedef struct {
    App *app;
    Archive *archive;
    bool has_two_sources; /* a base of others' games, and the player's own */
    GameSearch search;
    List list;
    Text footer;
    int32_t batches; /* how many batches the player has asked for */
    GameLabel *found;
} SearchPage;

/* ---- The rows of the filter ---- */

static void add_field(List *list, Row row, const char *label, const char *note, const char *value) {
    Item *item = list_add(list, (int32_t)row, label, note);
    string_copy(item->value, sizeof item->value, value[0] != '\0' ? value : C_("search", "any"));
}

static const char *colour_name(PlayedAs as) {
    return as == AS_EITHER ? "" : side_name(as == AS_BLACK ? SIDE_BLACK : SIDE_WHITE);
}

static const char *skipping_name(bool is_skipped) {
    return is_skipped ? C_("games", "left out") : C_("games", "included");
}

static void add_filter_rows(List *list, const GameFilter *filter) {
    Text years = {0};
    option_years.format(&filter->years, &years);
    add_field(list, ROW_PLAYER, _("Player"),
              _("Any part of the name, or the whole name in double quotes."), filter->player);
    if (filter->player[0] != '\0') {
        add_field(list, ROW_COLOUR, C_("side", "Colour"), _("The side that this player had."),
                  colour_name((PlayedAs)filter->as));
    }
    add_field(list, ROW_EVENT, _("Event"), _("Any part of the event's name."), filter->event);
    add_field(list, ROW_YEARS, _("Year"), _("One year, or a span such as 2010-2020."),
              text_string(&years));
    add_field(list, ROW_ONLINE, _("Online games"),
              _("Those whose event or site names the internet or a game server."),
              skipping_name(filter->skips_online));
    add_field(list, ROW_PROGRAMS, _("Programs' games"),
              _("Those with a name like Edax (delorme), which is how WTHOR marks a program."),
              skipping_name(filter->skips_programs));
    if (!filter_equal(filter, &(GameFilter){.uses_own_games = filter->uses_own_games})) {
        list_add(list, ROW_CLEAR, _("Clear the filter"),
                 _("Until then it stays on, for the study board too."));
    }
    text_free(&years);
}

/* Asks for the value of the filter's option `name`, until it gets one that is allowed. */
static void ask_for_field(App *app, const Item *item, const char *name, GameFilter *filter) {
    const Option *option = option_find(filter_options, name);
    Text question = {0};
    Text answer = {0};
    Error error;
    text_printf(&question, "%s %s", item->note, _("Leave it empty for any."));
    while (dialog_edit(app, item->label, question.data, RECORD_TEXT - 1, &answer) &&
           !option_set(option, filter, item->label, answer.data, &error)) {
        text_truncate(&question, 0);
        text_printf(&question, "%s. %s", error.text, _("Leave it empty for any."));
        text_truncate(&answer, 0);
    }
    text_free(&question);
    text_free(&answer);
}

/* Acts on the filter's row that was chosen. */
static void change_filter(App *app, const List *list) {
    const Item *item = &list->items[list->selected];
    GameFilter filter = *base_filter(app);
    if (item->id == ROW_PLAYER) {
        ask_for_field(app, item, "player", &filter);
        filter.as = filter.player[0] != '\0' ? filter.as : AS_EITHER;
    } else if (item->id == ROW_COLOUR) {
        filter.as = (filter.as + (list->choice == CHOICE_LESS ? AS_COUNT - 1 : 1)) % AS_COUNT;
    } else if (item->id == ROW_EVENT) {
        ask_for_field(app, item, "event", &filter);
    } else if (item->id == ROW_YEARS) {
        ask_for_field(app, item, "years", &filter);
    } else if (item->id == ROW_ONLINE) {
        filter.skips_online = !filter.skips_online;
    } else if (item->id == ROW_PROGRAMS) {
        filter.skips_programs = !filter.skips_programs;
    } else if (item->id == ROW_SOURCE) {
        filter.uses_own_games = !filter.uses_own_games;
    } else {
        filter = (GameFilter){.uses_own_games = filter.uses_own_games};
    }
    if (!filter_equal(&filter, base_filter(app))) {
        base_set_filter(app, &filter);
    }
}

/* ---- The rows of the games ---- */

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
    GameSearch *search = &page->search;
    search->filter = *base_filter(page->app);
    string_copy(search->words, sizeof search->words, page->list.search);
    const int32_t most =
        page->batches * (page->app->full_screen ? FULL_SCREEN_BATCH : LINE_MODE_BATCH);
    page->found = reallocate(page->found, (size_t)most, sizeof(GameLabel));
    const int64_t count = archive_search(page->archive, search, page->found, most);
    list_empty(&page->list);
    if (page->has_two_sources) {
        add_field(&page->list, ROW_SOURCE, _("Games"),
                  _("Those of the base, or yours against the machine and at tables."),
                  search->filter.uses_own_games ? C_("games", "your own")
                                                : C_("games", "the base"));
    }
    add_filter_rows(&page->list, &search->filter);
    list_add(&page->list, ROW_PROFILE, _("Prepare for an opponent"),
             _("A player's main lines, where they score badly, and where they leave the book."));
    if (archive_faults(page->archive)[0] != '\0' && page->app->limits.may_name_files) {
        list_add(&page->list, ROW_FAULTS, _("Passed over in the base"), NULL);
    }
    page->list.first_searched = page->list.count;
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
}

static void fill_first_batch(List *list) {
    SearchPage *page = list->context;
    page->batches = 1;
    fill_list(page);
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

/* Returns the orientation in which `board` looks like `wanted`. */
static Symmetry orientation_to_match(Board board, Board wanted) {
    return symmetry_compose(board_orientation(board), symmetry_inverse(board_orientation(wanted)));
}

/* The game opens as it does from the list of finished games, so that it has the same study and
 * review. Only the view is turned to match the position. */
static void open_own_game(const SearchPage *page, const Record *found, StudyOptions options) {
    const Position *position = page->search.position;
    Error error;
    Record *record = own_base_find_save(page->app, found, &options.own, &error);
    if (record == NULL) {
        dialog_error(page->app, &error);
        return;
    }
    const Board board = logica_position(&record->game, options.ply).board;
    if (position != NULL && !board_equal(board, position->board)) {
        BoardView *view = &options.view.board;
        view->orientation =
            symmetry_compose(orientation_to_match(board, position->board), view->orientation);
    }
    study_run(page->app, record, &options);
    record_destroy(record);
}

static void open_base_game(const SearchPage *page, Record *record, const StudyOptions *options) {
    const Position *position = page->search.position;
    if (!orient_as_studied(record, &page->app->store) && position != NULL) {
        orient_to_match(record, options->ply, position->board);
    }
    study_run(page->app, record, options);
}

static void open_game(const SearchPage *page, int32_t index, StudyOptions options) {
    const Position *position = page->search.position;
    Record *record = record_create();
    if (archive_read_game(page->archive, page->found[index].number, record)) {
        options.has_ply = true;
        options.ply = position != NULL ? find_ply(&record->game, position->board) : 0;
        if (page->search.filter.uses_own_games) {
            open_own_game(page, record, options);
        } else {
            open_base_game(page, record, &options);
        }
    }
    record_destroy(record);
}

/* ---- The page ---- */

/* Opens the games that the filter names. If that fails, the page keeps those that it had. */
static bool open_archive(SearchPage *page) {
    Error error = {""};
    Archive *archive = base_open_or_ask(page->app, &error);
    if (error.text[0] != '\0') {
        dialog_error(page->app, &error);
    }
    if (archive != NULL) {
        archive_close(page->archive);
        page->archive = archive;
    }
    return archive != NULL;
}

/* Selects the first row instead if that one has gone. */
static void select_row(List *list, int32_t id) {
    list->selected = 0;
    for (int32_t i = 0; i < list->first_searched; i++) {
        if (list->items[i].id == id) {
            list->selected = i;
        }
    }
}

/* The filter may also have been changed on a screen that this one opened, and the details of one of
 * the player's games may have been edited there. */
static void reload_if_changed(SearchPage *page, int32_t chosen_id) {
    const GameFilter old = page->search.filter;
    const bool needs_opening = base_filter(page->app)->uses_own_games != old.uses_own_games ||
                               (old.uses_own_games && chosen_id >= 0);
    if (needs_opening && !open_archive(page)) {
        base_set_filter(page->app, &old);
    }
    if (!filter_equal(&old, base_filter(page->app))) {
        fill_first_batch(&page->list);
        select_row(&page->list, chosen_id);
    } else if (needs_opening) {
        fill_list(page);
    }
}

/* With no base set, the player's own games are the ones to search. */
static bool open_first_archive(SearchPage *page) {
    App *app = page->app;
    const bool has_own_games = own_games_exist(app);
    const bool was_own = base_filter(app)->uses_own_games;
    const bool is_own = has_own_games && (was_own || logica_settings(app)->base.text[0] == '\0');
    page->has_two_sources = has_own_games && base_is_possible(app);
    base_use_own_games(app, is_own);
    return open_archive(page);
}

void base_search_run(App *app, const Position *position, Rule rule, StudyOptions options) {
    SearchPage *page = allocate(1, sizeof *page);
    page->app = app;
    if (!open_first_archive(page)) {
        free(page);
        return;
    }
    page->search = (GameSearch){.position = position, .rule = rule};
    page->list.narrow = fill_first_batch;
    page->list.context = page;
    page->list.title = position != NULL ? _("Games with this position") : _("Search the base");
    fill_first_batch(&page->list);
    if (position != NULL && page->list.count > page->list.first_searched) {
        page->list.selected = page->list.first_searched;
    }
    while (dialog_choose(app, &page->list) != CHOICE_BACK) {
        const int32_t id = list_id(&page->list);
        if (id >= 0) {
            open_game(page, id, options);
        } else if (id == ROW_PROFILE) {
            base_player_run(app, page->archive, options);
        } else if (id == ROW_FAULTS) {
            base_show_faults(app, page->archive);
        } else if (id == ROW_MORE) {
            page->batches++;
            fill_list(page);
        } else {
            change_filter(app, &page->list);
        }
        reload_if_changed(page, id);
    }
    archive_close(page->archive);
    list_empty(&page->list);
    text_free(&page->footer);
    free(page->found);
    free(page);
}
