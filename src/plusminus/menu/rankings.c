#include "plusminus/menu/rankings.h"

#include "base/date.h"
#include "base/i18n.h"
#include "plusminus/history/first_tries.h"

#include <stdio.h>
#include <stdlib.h>

/* The first tells a tie, and is the same only for those with the same points and help. */
enum { FIGURE_GROUP, FIGURE_POINTS, FIGURE_TARGET, FIGURE_HELPED };

static bool load_day(const App *app, int32_t date, Ranking *ranking, Error *error) {
    FirstTry *tries;
    size_t count;
    int32_t group = 0;
    const bool read = first_tries_load(app->club.folder.text, date, &tries, &count, error);
    for (size_t i = 0; i < count; i++) {
        int32_t *figures = ranking_add(ranking, tries[i].member)->figures;
        if (i > 0 &&
            (tries[i].points != tries[i - 1].points || tries[i].helped != tries[i - 1].helped)) {
            group++;
        }
        figures[FIGURE_GROUP] = group;
        figures[FIGURE_POINTS] = tries[i].points;
        figures[FIGURE_TARGET] = tries[i].target;
        figures[FIGURE_HELPED] = tries[i].helped;
    }
    free(tries);
    return read;
}

static bool load_today(const App *app, Ranking *ranking, Error *error) {
    return load_day(app, date_today(), ranking, error);
}

static bool load_yesterday(const App *app, Ranking *ranking, Error *error) {
    return load_day(app, date_after(date_today(), -1), ranking, error);
}

static RankingCells cells_of(const RankingRow *row) {
    enum { CELL_POINTS, CELL_SHARE, CELL_HELP };
    const int32_t points = row->figures[FIGURE_POINTS];
    const int32_t target = row->figures[FIGURE_TARGET];
    RankingCells cells = {0};
    snprintf(cells.texts[CELL_POINTS], RANKING_CELL, "%d/%d", points, target);
    snprintf(cells.texts[CELL_SHARE], RANKING_CELL, "%d%%", percent_of(points, target));
    string_copy(cells.texts[CELL_HELP], RANKING_CELL, row->figures[FIGURE_HELPED] ? _("yes") : "");
    return cells;
}

#define FIRST_TRIES                                                                                \
    .note = N_("Each visitor's first try at the daily board of +-, on its own day. A try with "    \
               "undo or hints comes after all those without."),                                    \
    .headings = {NC_("first tries", "Points"), NC_("first tries", "Share"),                        \
                 NC_("scores", "Helped")},                                                         \
    .cells = cells_of

const RankingType plus_rankings[] = {
    {N_("Today's +-"), FIRST_TRIES, .load = load_today},
    {N_("Yesterday's +-"), FIRST_TRIES, .load = load_yesterday},
    {0},
};
