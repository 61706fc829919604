/* The score file, which is a ledger with a line for each finished game, and the score table that
 * summarises it. */
#ifndef GAME_SCORES_H
#define GAME_SCORES_H

#include "base/files.h"
#include "game/game.h"

enum { SCORES_VERSION = 1, SCORE_NAME_SIZE = 64 };

/* One line of the score file. */
typedef struct {
    char game[SCORE_NAME_SIZE];   /* the GameType's name */
    char player[SCORE_NAME_SIZE]; /* a kiosk visitor's name, or "" */
    int32_t date;   /* when the game began; at a table, when its result was recorded */
    uint32_t marks; /* a set of Mark bits */
    Result result;
} Score;

/* The file's words for each Outcome and for each set of Mark bits. Both lists end with NULL. */
extern const char *const score_outcome_names[];
extern const char *const score_mark_names[];

/* All the games against one person form one variant. score_opponent() returns that person's name,
 * or NULL for a score of any other variant. */
const char *score_opponent(const Score *score);
void score_set_opponent(Score *score, const char *name);

static inline const char *scores_path(const char *folder, Path *path) {
    return path_format(path, "%s/scores", folder);
}

/* Appends a line of the file, with its line end. `id` identifies the game that was played. */
void score_format(const Score *score, const char *id, Text *out);

/* Parses a line of the file in place. `*id` is "" for a line that release 1.0.0 wrote. */
bool score_parse(char *line, Score *score, const char **id);

/* Appends a score to the file, unless the game `id` already has one. `*is_new` is false if it
 * already has one. */
bool scores_add(const char *path, const Score *score, const char *id, bool *is_new, Error *error);

typedef void ScoreCallback(const Score *score, const char *id, void *context);

typedef struct {
    const char *variant; /* the only variant to read, or NULL for all */
    ScoreCallback *visit;
    void *context;
    int32_t damaged_line; /* set to the number of the first damaged line, or to 0 */
} ScoreReader;

/* Passes each score in the file to the reader, skipping damaged lines. A missing file counts as
 * empty. */
bool scores_read(const char *path, ScoreReader *reader, Error *error);

/* Returns whether a recent score is for the GameType called `game`. It reads only the end of the
 * file. */
bool scores_has_recent(const char *path, const char *game);

/* One bar in the chart of a player's recent games. */
typedef struct {
    uint8_t percent; /* the player's share of the target, or of both sides' points */
    bool marked;
} RecentGame;

enum { MAX_RECENT_GAMES = 30 };

/* A row of the score table: one player's games of one variant. Games that are marked, for undo or
 * hints, count only in `marked` and `recent`. */
typedef struct {
    Score best; /* identifies the row, and is a record only if `games` is above zero */
    bool best_is_latest;
    int32_t games;
    int32_t marked;
    int32_t outcomes[OUTCOME_POINTS]; /* wins, losses and draws */
    bool is_daily;  /* a daily challenge; Game.count_streaks sets this and `streak` */
    int32_t streak; /* days in a row */
    RecentGame recent[MAX_RECENT_GAMES]; /* a ring buffer */
} Tally;

typedef struct ScoreBucket ScoreBucket;

/* The score table. Initialise with {0}. */
typedef struct {
    Tally *rows;
    size_t count;
    size_t capacity;
    ScoreBucket *index; /* a hash table of the rows, with 2 * `capacity` buckets */
} Scores;

/* A ScoreCallback that counts a score in its row of the Scores that `scores` points to. */
void scores_tally(const Score *score, const char *id, void *scores);

/* Returns the row with the same game, player and variant as `key`, or NULL. */
const Tally *scores_find(const Scores *scores, const Score *key);

/* Copies a row's recent games to `out`, oldest first, and returns how many there are. */
int32_t tally_recent_games(const Tally *tally, RecentGame out[MAX_RECENT_GAMES]);

void scores_free(Scores *scores);

#endif
