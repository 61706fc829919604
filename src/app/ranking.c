#include "app/ranking.h"

#include "app/descriptor.h"
#include "base/utf8.h"
#include "game/ladder.h"
#include "game/roster.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

RankingRow *ranking_add(Ranking *ranking, int64_t member) {
    if (ranking->count == ranking->capacity) {
        ranking->capacity = 2 * ranking->capacity + FIRST_CAPACITY;
        ranking->rows = reallocate(ranking->rows, ranking->capacity, sizeof(RankingRow));
    }
    RankingRow *row = &ranking->rows[ranking->count++];
    *row = (RankingRow){.member = member};
    return row;
}

typedef struct {
    int64_t member;
    const char *name;
} Name;

static int by_member(const void *left, const void *right) {
    const int64_t a = ((const Name *)left)->member;
    const int64_t b = ((const Name *)right)->member;
    return (a > b) - (a < b);
}

static void name_rows(Ranking *ranking, const Roster *roster) {
    Name *names = allocate(roster->count, sizeof *names);
    size_t kept = 0;
    for (size_t i = 0; i < roster->count; i++) {
        names[i] = (Name){visitor_member(roster->members[i].code), roster->members[i].name};
    }
    qsort(names, roster->count, sizeof *names, by_member);
    for (size_t i = 0; i < ranking->count; i++) {
        RankingRow row = ranking->rows[i];
        const Name *name =
            bsearch(&(Name){.member = row.member}, names, roster->count, sizeof *names, by_member);
        if (name != NULL) {
            const bool ties = kept > 0 && ranking->rows[kept - 1].figures[0] == row.figures[0];
            row.place = ties ? ranking->rows[kept - 1].place : (int32_t)kept + 1;
            string_copy(row.name, sizeof row.name, name->name);
            ranking->rows[kept++] = row;
        }
    }
    ranking->count = kept;
    free(names);
}

Ranking ranking_load(const App *app, const RankingType *type) {
    Ranking ranking = {0};
    Roster roster;
    Error error;
    if (!type->load(app, &ranking, &error)) {
        ranking.trouble = error;
    }
    if (!roster_read(&roster, &app->club, &error)) {
        ranking.trouble = error;
    }
    name_rows(&ranking, &roster);
    roster_close(&roster);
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
                          size_t most, Text *out) {
    const RankingCells headings = ranking_headings(type);
    Text start = {0};
    if (ranking->count == 0) {
        text_printf(out, "%s\n  %s\n", _(type->label), _("Nobody yet."));
        return;
    }
    write_line(_(type->label), &headings, out);
    for (size_t i = 0; i < ranking->count; i++) {
        const RankingRow *row = &ranking->rows[i];
        if (i < most || row->member == app->visitor.member) {
            const RankingCells cells = type->cells(row);
            text_cut(&start, 0);
            text_printf(&start, "%5d. %s", row->place, row->name);
            write_line(start.data, &cells, out);
        }
    }
    text_free(&start);
}

bool rankings_write(const App *app, size_t most, Text *out, Error *error) {
    bool read = true;
    const RankingType *type;
    for (int32_t index = 0; (type = ranking_type_at(app, index)) != NULL; index++) {
        Ranking ranking = ranking_load(app, type);
        write_ranking(app, type, &ranking, most, out);
        if (read && ranking.trouble.text[0] != '\0') {
            read = fail(error, "%s", ranking.trouble.text);
        }
        ranking_free(&ranking);
    }
    return read;
}

enum { FIGURE_RATING, FIGURE_DEVIATION, FIGURE_OUTCOMES };

bool ranking_of_ladder(const App *app, const char *name, Ranking *ranking, Error *error) {
    Ladder ladder;
    const bool read = ladder_load((LadderPlace){app->club.folder.text, name}, NULL, &ladder, error);
    for (size_t i = 0; i < ladder.count; i++) {
        const Rung *rung = &ladder.rungs[i];
        int32_t *figures = ranking_add(ranking, rung->member)->figures;
        figures[FIGURE_RATING] = (int32_t)lround(rung->glicko.rating);
        figures[FIGURE_DEVIATION] = (int32_t)lround(rung->glicko.deviation);
        for (Outcome outcome = OUTCOME_WIN; outcome <= OUTCOME_DRAW; outcome++) {
            figures[FIGURE_OUTCOMES + outcome] = rung->outcomes[outcome];
        }
    }
    ladder_free(&ladder);
    return read;
}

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
