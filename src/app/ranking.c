/* Fetches a kiosk's rankings from the referee, and formats them as text. */
#include "app/ranking.h"

#include "app/descriptor.h"
#include "base/unicode.h"

#include <stdio.h>
#include <stdlib.h>

/* The referee sends only as many figures as the ranking uses, so a missing one is not an error. */
Ranking ranking_load(const App *app, const RankingType *type, int32_t most) {
    Ranking ranking = {0};
    Text request = {0};
    Rows rows = {0};
    Error error;
    type->request(&request);
    if (!club_request(app->club, &rows, &error, "%s %d", request.data, most)) {
        ranking.load_error = error;
    }
    ranking.rows = allocate(rows.count, sizeof(RankingRow));
    for (Message line; rows_next(&rows, &line); ranking.count++) {
        RankingRow *row = &ranking.rows[ranking.count];
        row->member = message_number(&line, 1, INT64_MAX);
        utf8_sanitize(row->name, sizeof row->name, message_text(&line));
        row->place = message_int32(&line, 1, INT32_MAX);
        for (size_t i = 0; i < RANKING_FIGURES; i++) {
            row->figures[i] = message_int32(&line, -INT32_MAX, INT32_MAX);
        }
    }
    text_free(&request);
    text_free(&rows.text);
    return ranking;
}

void ranking_free(Ranking *ranking) {
    free(ranking->rows);
    *ranking = (Ranking){0};
}

const RankingType *ranking_type_at(const App *app, int32_t index) {
    for (const Game *const *game = app->games; *game != NULL; game++) {
        for (const RankingType *type = (*game)->rankings; type != NULL && type->label != NULL;
             type++) {
            if (index-- == 0) {
                return type;
            }
        }
    }
    return NULL;
}

static void write_line(const char *start, const RankingCells *cells, Text *out) {
    enum { START_WIDTH = 32, CELL_WIDTH = 11 };
    text_padded(out, start, START_WIDTH);
    for (size_t i = 0; i < RANKING_COLUMNS && cells->texts[i][0] != '\0'; i++) {
        text_padded(out, " ", CELL_WIDTH - utf8_length(cells->texts[i]));
        text_add(out, cells->texts[i]);
    }
    text_char(out, '\n');
}

RankingCells ranking_headings(const RankingType *type) {
    RankingCells cells = {0};
    for (size_t i = 0; i < RANKING_COLUMNS && type->headings[i] != NULL; i++) {
        string_copy(cells.texts[i], RANKING_CELL, _(type->headings[i]));
    }
    return cells;
}

static void write_ranking(const App *app, const RankingType *type, const Ranking *ranking,
                          int32_t most, Text *out) {
    const RankingCells headings = ranking_headings(type);
    Text start = {0};
    if (ranking->count == 0) {
        text_printf(out, "%s\n  %s\n", _(type->label), _("Nobody yet."));
        return;
    }
    write_line(_(type->label), &headings, out);
    for (size_t i = 0; i < ranking->count; i++) {
        const RankingRow *row = &ranking->rows[i];
        if (i < (size_t)most || row->member == app->club->member) {
            const RankingCells cells = type->cells(row);
            text_truncate(&start, 0);
            text_printf(&start, "%5d. %s", row->place, row->name);
            write_line(start.data, &cells, out);
        }
    }
    text_free(&start);
}

bool rankings_write(const App *app, int32_t most, Text *out, Error *error) {
    bool read = true;
    const RankingType *type;
    for (int32_t index = 0; (type = ranking_type_at(app, index)) != NULL; index++) {
        Ranking ranking = ranking_load(app, type, most);
        write_ranking(app, type, &ranking, most, out);
        if (read && ranking.load_error.text[0] != '\0') {
            read = fail(error, "%s", ranking.load_error.text);
        }
        ranking_free(&ranking);
    }
    return read;
}

enum { FIGURE_RATING, FIGURE_DEVIATION, FIGURE_OUTCOMES };

RankingCells ladder_cells(const RankingRow *row) {
    enum { SETTLED_DEVIATION = 110 };
    RankingCells cells;
    snprintf(cells.texts[0], RANKING_CELL, "%d%c", row->figures[FIGURE_RATING],
             row->figures[FIGURE_DEVIATION] > SETTLED_DEVIATION ? '?' : ' ');
    for (Outcome outcome = OUTCOME_WIN; outcome <= OUTCOME_DRAW; outcome++) {
        snprintf(cells.texts[1 + outcome], RANKING_CELL, "%d",
                 row->figures[FIGURE_OUTCOMES + outcome]);
    }
    return cells;
}
