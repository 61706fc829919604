/* Rankings of a kiosk's visitors, such as a ladder. Each game lists the rankings that it has. */
#ifndef APP_RANKING_H
#define APP_RANKING_H

#include "app/app.h"
#include "base/i18n.h"

enum { RANKING_COLUMNS = 4, RANKING_CELL = 24, RANKING_FIGURES = 5 };

typedef struct {
    int64_t member;
    int32_t figures[RANKING_FIGURES]; /* what they mean depends on the RankingType */
    int32_t place;                    /* from 1, and shared by those who tie */
    char name[VISITOR_NAME_SIZE];
} RankingRow;

/* The columns of one row. The first is what the table is ranked by. A narrow window drops the last
 * ones. */
typedef struct {
    char texts[RANKING_COLUMNS][RANKING_CELL];
} RankingCells;

typedef struct {
    RankingRow *rows;
    size_t count;
    Error load_error; /* why it could not be read, or "" */
} Ranking;

/* A list of these ends with a NULL label. Texts are translated where they are shown. */
typedef struct {
    const char *label;
    const char *note; /* explains how a visitor gets into this ranking */
    const char *headings[RANKING_COLUMNS];
    /* Writes the request that asks the referee for the rows. The number of rows is added after
     * it. */
    void (*request)(Text *out);
    RankingCells (*cells)(const RankingRow *row);
} RankingType;

/* Fetches at least the first `most` rows, and then the visitor's own if it is not among them. */
Ranking ranking_load(const App *app, const RankingType *type, int32_t most);
void ranking_free(Ranking *ranking);

RankingCells ranking_headings(const RankingType *type);

/* The `index`th ranking of all the games, or NULL after the last. */
const RankingType *ranking_type_at(const App *app, int32_t index);

/* Writes every ranking as text: its first `most` rows, and the visitor's own. Fails with the error
 * of the first that could not be read. */
bool rankings_write(const App *app, int32_t most, Text *out, Error *error);

/* The columns of a Glicko-2 ladder. */
RankingCells ladder_cells(const RankingRow *row);
#define LADDER_COLUMNS                                                                             \
    .headings = {N_("Rating"), NC_("ladder", "Won"), NC_("ladder", "Lost"),                        \
                 NC_("ladder", "Drawn")},                                                          \
    .cells = ladder_cells

#endif
