/* The player's scores, which are kept in their own file or by a kiosk's referee, and the table that
 * shows them. */
#ifndef APP_SCORE_TABLE_H
#define APP_SCORE_TABLE_H

#include "app/app.h"

/* Adds the score of a game. If that game already has one, it adds nothing and
 * clears `*is_new`. */
bool score_store_add(const App *app, const Score *score, const char *game_id, bool *is_new,
                     Error *error);

/* In a kiosk, SCORES_ALL reads every visitor's scores, except other visitors' games between
 * people. */
typedef enum { SCORES_OWN, SCORES_ALL } WhoseScores;

bool score_store_read(const App *app, WhoseScores whose, ScoreReader *reader, Error *error);

/* Whether the player has a score in this game. A very old one may be missed. */
bool score_store_has_game(const App *app, const GameType *type);

typedef struct {
    const Game *game;
    const Tally *tally;
    bool is_own; /* false for another visitor's row */
} ScoreRow;

typedef struct {
    Scores scores;
    ScoreRow *rows;
    size_t count;
    bool is_read; /* true even if a damaged line was skipped */
} ScoreTable;

/* Loads and sorts the scores of one game, or of all for NULL. On failure the table still has what
 * could be read. */
bool score_table_load(const App *app, const GameType *type, ScoreTable *table, Error *error);
void score_table_free(ScoreTable *table);

/* The setup that a row's variant stands for, which the caller frees; NULL if it cannot be
 * parsed. */
void *score_row_setup(const ScoreRow *row);

/* The cells of one row. A cell that does not apply is "". */
enum { SCORE_CELL = 24, SCORE_STANDING_CELL = 40, SCORE_VARIANT_CELL = 192 };
typedef struct {
    char variant[SCORE_VARIANT_CELL];   /* in words, after the player's name if there is one */
    char standing[SCORE_STANDING_CELL]; /* against an opponent, as in +3 -1 =0 */
    char played[SCORE_CELL];
    char helped[SCORE_CELL]; /* games with undo or hints, which count for no record */
    char won[SCORE_CELL];
    char best[SCORE_CELL];
} ScoreCells;

ScoreCells score_headings(void);
ScoreCells score_cells(const ScoreRow *row);

/* Writes a table that names each variant in words. */
void scores_write_table(const ScoreTable *table, Text *out);

/* Writes a list that names each variant by its flags, for --scores into a pipe. */
void scores_write_list(const ScoreTable *table, Text *out);

/* Describes a player's record in one variant, in sentences. */
void tally_describe(const Tally *tally, Text *out);

/* Describes the player's record in the variant of `score`. `is_new` says whether that score has
 * just been added. */
void scores_standing(const App *app, const Score *score, bool is_new, Text *out);

#endif
