#include "plusminus/menu/rankings.h"

#include "base/date.h"
#include "base/i18n.h"

#include <stdio.h>

enum { FIGURE_POINTS, FIGURE_TARGET, FIGURE_HELPED };

static void request_today(Text *out) {
    text_printf(out, "first-tries %d", date_today());
}

static void request_yesterday(Text *out) {
    text_printf(out, "first-tries %d", date_after(date_today(), -1));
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
    {N_("Today's +-"), FIRST_TRIES, .request = request_today},
    {N_("Yesterday's +-"), FIRST_TRIES, .request = request_yesterday},
    {0},
};
