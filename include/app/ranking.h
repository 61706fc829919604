/* A table of a kiosk's visitors, the best first. Each game says which it has. */
#ifndef APP_RANKING_H
#define APP_RANKING_H

#include "app/app.h"
#include "base/i18n.h"

enum { RANKING_COLUMNS = 4, RANKING_CELL = 24, RANKING_FIGURES = 5 };

typedef struct {
    int64_t member;
    int32_t figures[RANKING_FIGURES]; /* which mean what its type says */
    int32_t place;                    /* from 1, and shared by those who tie */
    char name[VISITOR_NAME];
} RankingRow;

/* The first is what the table is ranked by. A narrow window loses the last ones. */
typedef struct {
    char texts[RANKING_COLUMNS][RANKING_CELL];
} RankingCells;

typedef struct {
    RankingRow *rows;
    size_t count;
    Error trouble; /* "" if it could be read */
} Ranking;

/* A list ends with one that has no label. Texts are translated where they are shown. */
typedef struct {
    const char *label;
    const char *note; /* how to get on it */
    const char *headings[RANKING_COLUMNS];
    /* Words the request for its rows, to which the number that is wanted is added. */
    void (*request)(Text *out);
    RankingCells (*cells)(const RankingRow *row);
} RankingType;

/* At least the first `most` rows, and then the visitor's own if it is not among them. */
Ranking ranking_load(const App *app, const RankingType *type, int32_t most);
void ranking_free(Ranking *ranking);

RankingCells ranking_headings(const RankingType *type);

/* The tables of all the games, in turn. NULL after the last. */
const RankingType *ranking_type_at(const App *app, int32_t index);

/* All of them as text: of each the first `most` rows, and the visitor's own. Fails as the first
 * that could not be read whole. */
bool rankings_write(const App *app, int32_t most, Text *out, Error *error);

/* For a game's ladders. */
RankingCells ladder_cells(const RankingRow *row);
#define LADDER_COLUMNS                                                                             \
    .headings = {N_("Rating"), NC_("ladder", "Won"), NC_("ladder", "Lost"),                        \
                 NC_("ladder", "Drawn")},                                                          \
    .cells = ladder_cells

#endif
