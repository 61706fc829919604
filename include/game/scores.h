/* The score file: one line for each finished game, only ever added to. */
#ifndef GAME_SCORES_H
#define GAME_SCORES_H

#include "base/files.h"
#include "game/game.h"

enum { SCORES_VERSION = 1, SCORE_NAME = 64 };

typedef struct {
    char game[SCORE_NAME];
    char player[SCORE_NAME]; /* "" but in a kiosk */
    int32_t date;            /* on which the game began; at a table, on which it was counted */
    uint32_t marks;
    Result result;
} Score;

/* One game on a chart of progress. */
typedef struct {
    uint8_t percent; /* of the target, or of what both sides scored; from 0 to 100 */
    bool marked;
} Progress;

enum { PROGRESS_GAMES = 30 };

/* One player's games of one variant. Marked games are counted and charted, and nothing more. */
typedef struct {
    Score best; /* names the row, and holds a record only if `games` is above zero */
    bool best_is_latest;
    int32_t games;
    int32_t marked;
    int32_t outcomes[OUTCOME_POINTS];
    int32_t streak; /* days in a row; not in the file, but filled in by Game.count_streaks */
    Progress progress[PROGRESS_GAMES]; /* a ring */
} Tally;

typedef struct ScorePlace ScorePlace;

typedef struct {
    Tally *rows;
    size_t count;
    size_t capacity;
    ScorePlace *index; /* a hash table with twice that many places */
} Scores;

/* The variant of the daily board, whose seed is its date. */
#define DAILY_VARIANT "--daily"

/* All games against one person are one variant. NULL for a score of any other. */
const char *score_opponent(const Score *score);
void score_set_opponent(Score *score, const char *name);

static inline const char *scores_path(const char *folder, Path *path) {
    return path_format(path, "%s/scores", folder);
}

/* A line of the file, with its line end. `name` is that of the game. Parsing cuts `line` up in
 * place, and gives "" as the name in a line of release 1.0.0's. */
void score_format(const Score *score, const char *name, Text *out);
bool score_parse(char *line, Score *score, const char **name);

/* By Outcome, and by a set of Mark; each ends with NULL. */
extern const char *const outcome_words[];
extern const char *const mark_words[];

/* These two refuse a file from a newer version, and name the file in their errors. A missing file
 * is an empty table. */

/* Adds nothing, and clears `*is_new`, if the game of that `name` already has a line. */
bool scores_add(const char *path, const Score *score, const char *name, bool *is_new, Error *error);

typedef void ScoreVisit(const Score *score, const char *name, void *context);

typedef struct {
    const char *variant; /* NULL for all */
    ScoreVisit *visit;
    void *context;
    int32_t damaged_line; /* the first that was passed over, or 0 */
} ScoreReader;

bool scores_read(const char *path, ScoreReader *reader, Error *error);

/* Whether one of the latest scores is of that game. It reads only the end of the file. */
bool scores_have_lately(const char *path, const char *game);

/* A ScoreVisit that adds each score to its row of a Scores, which starts as {0}. */
void scores_count(const Score *score, const char *name, void *scores);

const Tally *scores_find(const Scores *scores, const Score *like);

/* The latest games, oldest first. Returns how many there are. */
int32_t tally_progress(const Tally *tally, Progress out[PROGRESS_GAMES]);

void scores_free(Scores *scores);

#endif
