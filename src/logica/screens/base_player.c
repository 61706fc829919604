/* The page on one player of the base, which shows their profile a colour at a time. */
#include "logica/screens/base.h"

#include "app/dialog.h"
#include "base/unicode.h"
#include "logica/archive/profile.h"
#include "logica/rules/notation.h"
#include "logica/rules/opening_names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A line's id is its kind times MAX_PROFILE_LINES, plus its place among the lines of that kind. */
enum { ROW_COLOUR = -1, LINE_IDS = LINE_KINDS * MAX_PROFILE_LINES, MAX_LABEL_WIDTH = 50 };

typedef struct {
    GameFilter filter; /* its `as` is always AS_EITHER */
    Profile profiles[2];
    Side side;
    List list;
    Text notes[LINE_IDS];
} PlayerPage;

static LineKind kind_of(int32_t id) {
    return (LineKind)(id / MAX_PROFILE_LINES);
}

static const ProfileLine *line_of(const PlayerPage *page, int32_t id) {
    return &page->profiles[page->side].lines[kind_of(id)][id % MAX_PROFILE_LINES];
}

/* The caller destroys the record. */
static Record *record_of_line(const ProfileLine *line) {
    Record *record = record_from_start(POSITION_START, RULE_STANDARD);
    for (int32_t ply = 0; ply < line->length; ply++) {
        logica_play(&record->game, line->moves[ply]);
    }
    record_last_node(record);
    return record;
}

/* ---- The rows ---- */

static void format_results(Results results, char *out, size_t size) {
    Text text = {0};
    text_printf(&text, results.games == 1 ? _("%d game") : _("%d games"), results.games);
    if (results_decided(results) > 0) {
        text_printf(&text, ", %d%%", results_percent(results));
    }
    string_copy(out, size, text.data);
    text_free(&text);
}

static void explain_line(const Profile *profile, LineKind kind, const ProfileLine *line,
                         Text *out) {
    const Results results = line->results;
    if (kind == MAIN_LINE) {
        text_sentence(out, _("A main line, reached in %d of their %d games."), results.games,
                      profile->results.games);
    } else if (kind == WEAK_LINE) {
        text_sentence(out, _("They score %d%% here, and %d%% over all."), results_percent(results),
                      results_percent(profile->results));
    } else {
        text_sentence(out, _("They chose %s in %d of %d games. The book prefers %s, by %d."),
                      square_text(line->moves[line->length - 1].square).text, results.games,
                      line->games_before_move, square_text(line->best.square).text, line->cost);
    }
    text_sentence(out, _("Won %d, drew %d, lost %d."), results.wins, results.draws, results.losses);
}

static void add_line(PlayerPage *page, int32_t id) {
    const ProfileLine *line = line_of(page, id);
    Record *record = record_of_line(line);
    const char *name = opening_name_latest(&record->game, line->length);
    Text *note = &page->notes[id];
    Text label = {0};
    text_truncate(note, 0);
    for (int32_t ply = 0; ply < line->length; ply++) {
        text_sentence(&label, "%s", ply_text(&record->game.plies[ply]).text);
    }
    if (name[0] != '\0' && (int32_t)label.length + 2 + utf8_length(name) <= MAX_LABEL_WIDTH) {
        text_printf(&label, "  %s", name);
    } else if (name[0] != '\0') {
        text_printf(note, "%s.", name);
    }
    explain_line(&page->profiles[page->side], kind_of(id), line, note);
    Item *item = list_add(&page->list, id, label.data, note->data);
    if (kind_of(id) == BOOK_DEPARTURE) {
        snprintf(item->detail, sizeof item->detail, _("%d of %d, costs %d"), line->results.games,
                 line->games_before_move, line->cost);
    } else {
        format_results(line->results, item->detail, sizeof item->detail);
    }
    text_free(&label);
    record_destroy(record);
}

static void fill_list(PlayerPage *page) {
    const Profile *profile = &page->profiles[page->side];
    char results[ITEM_VALUE / 2 + ITEM_VALUE / 4];
    list_empty(&page->list);
    Item *colour = list_add(&page->list, ROW_COLOUR, C_("side", "Colour"),
                            _("A percentage is their share of the points. Choose a line to study "
                              "it with their games."));
    format_results(profile->results, results, sizeof results);
    snprintf(colour->value, sizeof colour->value, "%s: %s", side_name(page->side), results);
    for (int32_t id = 0; id < LINE_IDS; id++) {
        if (id % MAX_PROFILE_LINES < profile->counts[kind_of(id)]) {
            add_line(page, id);
        }
    }
}

/* Line mode has no headings, and each line's note says what kind it is. */
static void describe_row(const List *list, int32_t index, Text *out) {
    const Item *item = &list->items[index];
    text_add(out, item->id == ROW_COLOUR ? item->value : item->note);
}

/* From the top: the title, the colour, each kind of line under its heading, and the note. */
static bool draw(List *list, Rect area) {
    enum { HEAD_ROWS = 2, NOTE_ROWS = 2, INDENT = 2, TALLEST = 23 };
    static const char *const headings[LINE_KINDS] = {N_("Main lines"), N_("Where they score badly"),
                                                     N_("Where they leave the book's best")};
    const PlayerPage *page = list->context;
    const Profile *profile = &page->profiles[page->side];
    int32_t height = HEAD_ROWS + 1 + NOTE_ROWS;
    for (LineKind kind = MAIN_LINE; kind < LINE_KINDS; kind++) {
        height += 1 + max32(profile->counts[kind], 1);
    }
    if (height > area.height) {
        return false;
    }
    const int32_t gap = height + LINE_KINDS <= area.height ? 1 : 0;
    Rect rest = centre_column(area, DIALOG_WIDTH);
    int32_t index = 0;
    rest = rect_skip_rows(rest, max32(area.height - TALLEST, 0) / 2);
    draw_heading(rest, rest.y, list->title);
    list->items[index].place = rect_row(rest, 1);
    list_draw_item(list, index++);
    rest = rect_skip_rows(rest, HEAD_ROWS);
    for (LineKind kind = MAIN_LINE; kind < LINE_KINDS; kind++) {
        rest = rect_skip_rows(rest, gap);
        canvas_text(rest.x, rest.y, rest.width, BOLD_ON_PAGE(COLOUR_DIM), _(headings[kind]));
        if (profile->counts[kind] == 0) {
            canvas_text(rest.x + INDENT, rest.y + 1, rest.width - INDENT, ON_PAGE(COLOUR_DIM),
                        _("Nothing stands out."));
        }
        for (int32_t row = 1; row <= profile->counts[kind]; row++) {
            list->items[index].place = rect_row(rest, row);
            list_draw_item(list, index++);
        }
        rest = rect_skip_rows(rest, 1 + max32(profile->counts[kind], 1));
    }
    draw_paragraph(rect_top(rect_skip_rows(rest, 1), NOTE_ROWS), ON_PAGE(COLOUR_DIM),
                   list->items[list->selected].note, true);
    return true;
}

/* ---- Running the page ---- */

/* A departure opens before its last move, where the board shows the book's values. */
static void open_line(App *app, const PlayerPage *page, int32_t id, StudyOptions options) {
    const ProfileLine *line = line_of(page, id);
    Record *record = record_of_line(line);
    GameFilter filter = page->filter;
    filter.as = (int32_t)played_as(page->side);
    base_set_filter(app, &filter);
    options.has_ply = true;
    options.ply = kind_of(id) == BOOK_DEPARTURE ? line->length - 1 : line->length;
    study_run(app, record, &options);
    record_destroy(record);
}

static size_t count_players(const Archive *archive, const GameFilter *filter) {
    KnownPlayer *players;
    const size_t count = archive_players(archive, filter, &players);
    free(players);
    return count;
}

/* The name is put in quotes only if it is also part of someone else's. */
static void name_one_player(const Archive *archive, const char *name, GameFilter *filter) {
    GameFilter by_name = {0};
    Text quoted = {0};
    string_copy(by_name.player, sizeof by_name.player, name);
    text_printf(&quoted, "\"%s\"", name);
    const bool needs_quotes =
        quoted.length < sizeof filter->player && count_players(archive, &by_name) > 1;
    string_copy(filter->player, sizeof filter->player, needs_quotes ? quoted.data : name);
    text_free(&quoted);
}

static void show_player(App *app, const Archive *archive, const char *name, GameFilter filter,
                        StudyOptions options) {
    PlayerPage *page = allocate(1, sizeof *page);
    Text title = {0};
    page->filter = filter;
    page->filter.as = AS_EITHER;
    name_one_player(archive, name, &page->filter);
    archive_profile(archive, &page->filter, page->profiles);
    filter_describe(&page->filter, &title);
    const bool has_black = page->profiles[SIDE_BLACK].results.games > 0;
    page->side = filter.as == AS_WHITE || !has_black ? SIDE_WHITE : SIDE_BLACK;
    page->list =
        (List){.title = title.data, .view = draw, .describe = describe_row, .context = page};
    fill_list(page);
    while (dialog_choose(app, &page->list) != CHOICE_BACK) {
        if (list_id(&page->list) == ROW_COLOUR) {
            page->side = side_other(page->side);
            fill_list(page);
        } else {
            open_line(app, page, list_id(&page->list), options);
        }
    }
    for (size_t i = 0; i < COUNT_OF(page->notes); i++) {
        text_free(&page->notes[i]);
    }
    list_empty(&page->list);
    text_free(&title);
    free(page);
}

void base_player_run(App *app, const Archive *archive, StudyOptions options) {
    const GameFilter filter = *base_filter(app);
    GameFilter either_colour = filter;
    KnownPlayer *players;
    either_colour.as = AS_EITHER;
    const size_t count = archive_players(archive, &either_colour, &players);
    List list = {.title = _("Which player?")};
    for (size_t i = 0; i < count; i++) {
        Item *item = list_add(&list, (int32_t)i, players[i].name, NULL);
        format_results((Results){.games = players[i].games}, item->detail, sizeof item->detail);
    }
    if (count == 0) {
        dialog_page(app, list.title, _("No player has a game that fits the filter."));
    } else if (count == 1) {
        show_player(app, archive, players[0].name, filter, options);
    }
    while (count > 1 && dialog_choose(app, &list) == CHOICE_TAKEN) {
        show_player(app, archive, players[list.selected].name, filter, options);
    }
    list_empty(&list);
    free(players);
}
