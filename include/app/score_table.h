/* The scores in the order in which they are shown, and what each row says. */
#ifndef APP_SCORE_TABLE_H
#define APP_SCORE_TABLE_H

#include "app/app.h"

typedef struct {
    const Game *game;
    const Tally *tally;
    bool is_own; /* and not another visitor's */
} ScoreRow;

typedef struct {
    Scores scores;
    ScoreRow *rows;
    size_t count;
    bool is_read; /* if need be, without a damaged line */
} ScoreTable;

/* Has each game set the streaks in its rows. */
void score_count_streaks(const App *app, Scores *scores);

/* Of one game, or of all for NULL. What could be read is there even on failure. */
bool score_table_load(const App *app, const GameType *type, ScoreTable *table, Error *error);
void score_table_free(ScoreTable *table);

/* The setup that a row's variant stands for, which the caller frees; NULL if it is none of ours. */
void *score_row_setup(const ScoreRow *row);

/* Each is "" where it does not apply. */
enum { SCORE_CELL = 24, SCORE_STANDING_CELL = 40, SCORE_VARIANT_CELL = 192 };
typedef struct {
    char variant[SCORE_VARIANT_CELL];   /* in words, after the player's name if there is one */
    char standing[SCORE_STANDING_CELL]; /* against an opponent, as in +3 -1 =0 */
    char played[SCORE_CELL];
    char helped[SCORE_CELL]; /* of those played; they count for nothing else */
    char won[SCORE_CELL];
    char best[SCORE_CELL];
} ScoreCells;

ScoreCells score_headings(void);
ScoreCells score_cells(const ScoreRow *row);

#endif
