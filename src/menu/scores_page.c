/* The Scores page: the table of records, and the selected row's chart and record. A narrow window
 * drops the table's middle columns, and a low one drops the chart. */

#include "app/descriptor.h"
#include "app/dialog.h"
#include "app/score_table.h"
#include "menu/menu.h"
#include "pages.h"
#include "term/widgets.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDEST = 100,
    WIDTH_FOR_ALL_COLUMNS = 74,
    INDENT = 2,
    GAME_WIDTH = 16,
    COUNT_WIDTH = 9,
    BEST_WIDTH = 10,
    HEAD_ROWS = 2,
    MIN_TABLE_ROWS = 7,
    MAX_CHART_ROWS = 11,
    ROWS_ROUND_CHART = 2, /* a gap and a heading */
    RECORD_ROWS = 3       /* a gap, and two for the words */
};

#define CUT "..."

/* Draws at the right of `row`, and takes that off it. */
static void draw_last_cell(Rect *row, int32_t width, Style style, const char *text) {
    draw_right_aligned(*row, row->width - width, style, text);
    row->width -= width;
}

static void draw_cells(Rect row, Style style, const char *game, const ScoreCells *cells) {
    const bool is_wide = row.width >= WIDTH_FOR_ALL_COLUMNS;
    row = rect_skip_columns(row, INDENT);
    row.width--;
    draw_last_cell(&row, BEST_WIDTH, style, cells->best);
    if (is_wide) {
        draw_last_cell(&row, COUNT_WIDTH, style, cells->won);
        draw_last_cell(&row, COUNT_WIDTH + 1, style, cells->helped);
        draw_last_cell(&row, COUNT_WIDTH, style, cells->played);
        canvas_text(row.x, row.y, GAME_WIDTH - 1, style, game);
        row = rect_skip_columns(row, GAME_WIDTH);
    }
    if (canvas_text_width(cells->variant) <= row.width) {
        canvas_text(row.x, row.y, row.width, style, cells->variant);
    } else if (row.width > (int32_t)strlen(CUT)) {
        const int32_t used =
            canvas_text(row.x, row.y, row.width - (int32_t)strlen(CUT), style, cells->variant);
        canvas_text(row.x + used, row.y, row.width - used, style, CUT);
    }
}

static void draw_rows(List *list, Rect area) {
    const ScoreTable *table = list->context;
    const int32_t end = list_place_rows(list, area, list->count);
    for (int32_t index = list->first; index < end; index++) {
        const ScoreRow *row = &table->rows[index];
        const ScoreCells cells = score_cells(row);
        const bool selected = index == list->selected;
        const Style style = selected ? SELECTED_STYLE : ON_PAGE(COLOUR_TEXT);
        const Rect place = list->items[index].place;
        list_draw_item(list, index);
        canvas_fill(rect_skip_columns(place, INDENT), style, " "); /* the cells replace the label */
        draw_cells(place, style, row->game->type->title, &cells);
    }
}

static void draw_recent_games(const ScoreRow *row, Rect area) {
    RecentGame games[MAX_RECENT_GAMES];
    ChartBar bars[MAX_RECENT_GAMES];
    const int32_t count = tally_recent_games(row->tally, games);
    for (int32_t i = 0; i < count; i++) {
        bars[i] = (ChartBar){games[i].percent, games[i].marked ? COLOUR_DIM : COLOUR_ACCENT};
    }
    draw_heading(area, area.y + 1,
                 row->tally->best.result.outcome == OUTCOME_POINTS
                     ? _("Latest games: share of the target")
                     : _("Latest games: share of the board"));
    draw_chart(rect_skip_rows(area, ROWS_ROUND_CHART), PERCENT_SCALE, bars, count);
}

static void draw_record(const List *list, const ScoreRow *row, Rect area) {
    const Tally *tally = row->tally;
    Text text = {0};
    if (list->footer != NULL) {
        text_add(&text, list->footer);
    } else {
        if (score_opponent(&tally->best) == NULL) {
            text_printf(&text, "%s.", score_cells(row).variant);
        }
        if (row->is_own) {
            tally_describe(tally, &text);
        }
        if (tally->marked > 0) {
            text_sentence(&text, _("With undo or hints, in grey: %d."), tally->marked);
        }
    }
    draw_paragraph(area, ON_PAGE(list->footer != NULL ? COLOUR_WARNING : COLOUR_DIM),
                   text_string(&text), false);
    text_free(&text);
}

/* The rows for the chart with its heading, or 0 if there is too little room. An odd height puts a
 * line at 50%. */
static int32_t rows_for_chart(int32_t room) {
    int32_t rows = min32(room - ROWS_ROUND_CHART, MAX_CHART_ROWS);
    if (rows % 2 == 0) {
        rows--;
    }
    return rows >= CHART_MIN_ROWS ? rows + ROWS_ROUND_CHART : 0;
}

static bool draw(List *list, Rect area) {
    const ScoreRow *selected = &((const ScoreTable *)list->context)->rows[list->selected];
    const ScoreCells headings = score_headings();
    const int32_t room = area.height - HEAD_ROWS - RECORD_ROWS;
    const int32_t chart = rows_for_chart(room - min32(list->count, MIN_TABLE_ROWS));
    const int32_t rows = clamp32(list->count, 1, room - chart);
    Rect rest = centre_column(area, WIDEST);
    rest = rect_centred(rest, (Size){rest.width, HEAD_ROWS + rows + chart + RECORD_ROWS});
    draw_heading(rest, rest.y, list->title);
    draw_cells(rect_row(rest, 1), ON_PAGE(COLOUR_DIM), "", &headings);
    rest = rect_skip_rows(rest, HEAD_ROWS);
    draw_rows(list, rect_top(rest, rows));
    if (chart > 0) {
        draw_recent_games(selected, rect_top(rect_skip_rows(rest, rows), chart));
    }
    draw_record(list, selected, rect_skip_rows(rest, rows + chart + 1));
    return true;
}

/* Returns whether a row was chosen, and the table is to be shown again. */
static bool choose_and_play(App *app, ScoreTable *table, const char *error_text) {
    List list = {.title = _("Scores"), .footer = error_text, .view = draw, .context = table};
    for (size_t i = 0; i < table->count; i++) {
        const ScoreCells cells = score_cells(&table->rows[i]);
        Text label = {0};
        text_printf(&label, "%s  %s", table->rows[i].game->type->title, cells.variant);
        string_copy(list_add(&list, (int32_t)i, label.data, NULL)->detail, ITEM_VALUE, cells.best);
        text_free(&label);
    }
    const int32_t chosen = dialog_choose_once(app, &list);
    if (chosen == NOTHING_CHOSEN) {
        return false;
    }
    const ScoreRow *row = &table->rows[chosen];
    if (score_opponent(&row->tally->best) != NULL) {
        app_alert(app, "%s", _("To play them again, meet under Tables."));
        return true;
    }
    void *setup = score_row_setup(row);
    if (setup == NULL) {
        return false;
    }
    if (!row->tally->is_daily) {
        new_game_set_seed(app, row->game->type, setup);
    }
    menu_start_game(app, row->game->type, setup);
    free(setup);
    return true;
}

static void show_as_text(App *app, const ScoreTable *table, const char *error_text) {
    Text text = {0};
    scores_write_table(table, &text);
    if (error_text != NULL) {
        text_printf(&text, "%s\n", error_text);
    } else if (table->count == 0) {
        text_add(&text, _("No scores yet."));
    }
    dialog_page(app, _("Scores"), text.data);
    text_free(&text);
}

void scores_page_run(App *app) {
    for (bool played = true; played;) {
        ScoreTable table;
        Error error;
        const char *error_text = score_table_load(app, NULL, &table, &error) ? NULL : error.text;
        played = false;
        if (app->full_screen && table.count > 0) {
            played = choose_and_play(app, &table, error_text);
        } else {
            show_as_text(app, &table, error_text);
        }
        score_table_free(&table);
    }
}
