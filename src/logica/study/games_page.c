#include "games_page.h"

#include "app/dialog.h"
#include "base/utf8.h"
#include "logica/history/studies.h"
#include "logica/rules/symmetry.h"
#include "logica/study/base.h"

#include <stdlib.h>
#include <string.h>

/* The first two are how many games are listed at a time, on the full screen and in line mode. */
enum { GAMES_LISTED = 500, GAMES_SAID = 20, LATEST_YEAR = 9999, NAME_WIDTH = 22 };

/* These ids are negative, and a game's is its place among those found. */
typedef enum { ROW_PLAYER = -5, ROW_EVENT, ROW_YEARS, ROW_FAULTS, ROW_MORE } Row;

typedef struct {
    App *app;
    const Archive *archive;
    GameSearch search;
    List list;
    Text footer;
    int32_t batches; /* of games that have been asked for */
    GameLabel *found;
} Page;

static void describe_years(const GameSearch *search, Text *out) {
    if (search->last_year > 0) {
        text_printf(out, "%d", search->first_year);
    }
    if (search->last_year > search->first_year) {
        text_printf(out, "-%d", search->last_year);
    }
}

static void add_field(Page *page, Row row, const char *label, const char *note, const char *value) {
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

static void add_game(Page *page, int32_t index) {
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

static void fill(Page *page) {
    const GameSearch *search = &page->search;
    const int32_t most = page->batches * (page->app->full_screen ? GAMES_LISTED : GAMES_SAID);
    page->found = reallocate(page->found, (size_t)most, sizeof(GameLabel));
    const int64_t count = archive_search(page->archive, search, page->found, most);
    Text years = {0};
    list_empty(&page->list);
    describe_years(search, &years);
    add_field(page, ROW_PLAYER, _("Player"), _("Any part of the name, on either side."),
              search->player);
    add_field(page, ROW_EVENT, _("Event"), _("Any part of the tournament's name."), search->event);
    add_field(page, ROW_YEARS, _("Year"), _("One year, or a span such as 2010-2020."),
              text_string(&years));
    if (archive_faults(page->archive)[0] != '\0' && page->app->limits.may_name_files) {
        list_add(&page->list, ROW_FAULTS, _("Passed over in the base"), NULL);
    }
    for (int32_t i = 0; i < min64(count, most); i++) {
        add_game(page, i);
    }
    text_cut(&page->footer, 0);
    text_printf(&page->footer, _("Games found: %lld."), (long long)count);
    if (count > most) {
        text_sentence(&page->footer, _("The latest %d are listed."), most);
        list_add(&page->list, ROW_MORE, _("List more of them"), NULL);
    }
    page->list.footer = page->footer.data;
    text_free(&years);
}

/* Cuts `text` up in place. An empty one is any year. */
static bool parse_years(char *text, GameSearch *search) {
    int32_t years[2] = {0};
    if (text[0] != '\0') {
        const char *first = trim(next_field(&text, '-'));
        if (!parse_int32(first, 1, LATEST_YEAR, &years[0]) ||
            !parse_int32(text != NULL ? trim(text) : first, years[0], LATEST_YEAR, &years[1])) {
            return false;
        }
    }
    search->first_year = years[0];
    search->last_year = years[1];
    return true;
}

static void ask_for_field(Page *page, Row row) {
    const Item *item = &page->list.items[page->list.selected];
    Text question = {0};
    Text answer = {0};
    text_printf(&question, "%s %s", item->note, _("Leave it empty for any."));
    while (dialog_edit(page->app, item->label, question.data, RECORD_TEXT - 1, &answer)) {
        if (row != ROW_YEARS) {
            utf8_clean(row == ROW_PLAYER ? page->search.player : page->search.event, RECORD_TEXT,
                       trim(answer.data));
            break;
        }
        if (parse_years(trim(answer.data), &page->search)) {
            break;
        }
        text_cut(&answer, 0);
    }
    text_free(&question);
    text_free(&answer);
}

static void turn_record(Record *record, Symmetry symmetry) {
    Tree *tree = &record->tree;
    for (NodeId node = ROOT; node < tree->count; node++) {
        tree->nodes[node].move = move_mirror(tree->nodes[node].move, symmetry);
    }
    tree_replay(tree, tree_line_end(tree, ROOT), &record->game);
}

static bool keeps_start(const Record *record, Symmetry symmetry) {
    return board_equal(board_mirror(record->game.start.board, symmetry), record->game.start.board);
}

/* A study of the game is found only if the game is turned as it was then. */
static bool turn_as_studied(Record *record, const Store *store) {
    Record *stored = record_create();
    bool is_studied = false;
    for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT && !is_studied; symmetry++) {
        if (keeps_start(record, symmetry)) {
            StudySlot slot;
            turn_record(record, symmetry);
            is_studied = study_find_begun_from(store, record, &slot, stored, NULL);
            turn_record(record, is_studied ? IDENTITY : symmetry_inverse(symmetry));
        }
    }
    record_destroy(stored);
    return is_studied;
}

static void turn_to_match(Record *record, int32_t ply, Board wanted) {
    const Board board = logica_position(&record->game, ply).board;
    for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT; symmetry++) {
        if (keeps_start(record, symmetry) && board_equal(board_mirror(board, symmetry), wanted)) {
            turn_record(record, symmetry);
            return;
        }
    }
}

/* In any orientation. */
static int32_t ply_with(const Logica *game, Board board) {
    const Board wanted = board_canonical(board);
    int32_t ply = 0;
    while (ply < game->count &&
           !board_equal(board_canonical(logica_position(game, ply).board), wanted)) {
        ply++;
    }
    return ply;
}

static void open_game(const Page *page, int32_t index, OpenStudy *open_study,
                      StudyOptions options) {
    const Position *position = page->search.position;
    Record *record = record_create();
    if (archive_read_game(page->archive, page->found[index].number, record)) {
        options.has_ply = true;
        options.ply = position != NULL ? ply_with(&record->game, position->board) : 0;
        if (!turn_as_studied(record, &page->app->store) && position != NULL) {
            turn_to_match(record, options.ply, position->board);
        }
        open_study(page->app, record, &options);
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

void games_page_run(App *app, const Archive *archive, GameSearch search, OpenStudy *open_study,
                    StudyOptions options) {
    Page *page = allocate(1, sizeof *page);
    page->app = app;
    page->archive = archive;
    page->search = search;
    page->batches = 1;
    page->list.title =
        search.position != NULL ? _("Games with this position") : _("Search the base");
    fill(page);
    if (search.position != NULL) {
        select_first_game(&page->list);
    }
    while (dialog_choose(app, &page->list) != CHOICE_BACK) {
        const int32_t id = list_id(&page->list);
        if (id >= 0) {
            open_game(page, id, open_study, options);
        } else if (id == ROW_FAULTS) {
            base_show_faults(app, archive);
        } else if (id == ROW_MORE) {
            page->batches++;
            fill(page);
        } else {
            ask_for_field(page, (Row)id);
            page->batches = 1;
            fill(page);
        }
    }
    list_empty(&page->list);
    text_free(&page->footer);
    free(page->found);
    free(page);
}
