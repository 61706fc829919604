/* The base: a file or a folder of other people's games, which can be explored by position and
 * searched. The games are read once into an index, which stays in the user's cache until a file
 * changes. A look-up that finds the index damaged rebuilds it before answering. */
#ifndef LOGICA_ARCHIVE_ARCHIVE_H
#define LOGICA_ARCHIVE_ARCHIVE_H

#include "base/files.h"
#include "logica/archive/filter.h"

#include <stdatomic.h>

typedef struct Archive Archive;

/* Returns NULL on failure. Unless the cache has its index, the base is empty until
 * archive_index(). */
Archive *archive_open(const char *path, Error *error);

/* The same, with the index in the folder `cache`, in place of the user's cache. */
Archive *archive_open_with_cache(const char *path, const char *cache, Error *error);
void archive_close(Archive *archive);
bool archive_is_indexed(const Archive *archive);

/* The base's real path, and that of its index in the cache, which is "" if there is no home. */
const char *archive_path(const Archive *archive);
const char *archive_index_path(const Archive *archive, Path *path);

/* Lets the caller follow the indexing, and stop it. `stop` and `report` may be NULL. */
typedef struct {
    const atomic_bool *stop;
    void (*report)(int32_t percent, void *context);
    void *context;
} IndexProgress;

/* Builds the index, unless it is there. Without a writable cache, it lasts until the base is
 * closed. */
bool archive_index(const Archive *archive, IndexProgress progress, Error *error);

/* A look-up rebuilds a damaged index through this callback, so that the caller can show progress.
 * If the rebuild fails, the look-up finds nothing and the base is left unindexed. The next search
 * or archive_read_game() tries again. archive_explore(), which runs at every move, does not. */
typedef bool Reindexer(const Archive *archive, void *context, Error *error);
void archive_set_reindexer(Archive *archive, Reindexer *reindex, void *context);

/* If not, the error says that the base is empty, or why its index could not be rebuilt. */
bool archive_has_games(const Archive *archive, Error *error);

/* Returns a line for each file that was skipped in whole or in part, or "". */
const char *archive_faults(const Archive *archive);

/* Wins and losses are those of the side that moved. A game with no result counts only in
 * `games`. */
typedef struct {
    Move move;
    int32_t games;
    int32_t wins;
    int32_t draws;
    int32_t losses;
} PlayedMove;

typedef struct {
    PlayedMove moves[MAX_MOVES]; /* the most played first */
    int32_t count;
    int32_t games; /* that reached the position, including those that ended there */
} PositionStats;

/* Lists the moves played in a position, in any symmetry and by any order of moves. Moves that are
 * symmetric to each other are merged, under the one that was played most. */
void archive_explore(const Archive *archive, Position position, Rule rule, const GameFilter *filter,
                     PositionStats *stats);

/* {0} matches every game. */
typedef struct {
    const Position *position;
    Rule rule; /* the rule that `position` is played under */
    GameFilter filter;
    /* Each of these must be somewhere in the players, the event, the year or the score. */
    char words[RECORD_TEXT];
} GameSearch;

enum { SCORE_TEXT = 16 };

typedef struct {
    int64_t number;
    int32_t year; /* 0 if it is not known */
    char players[2][RECORD_TEXT];
    char event[RECORD_TEXT];
    char score[SCORE_TEXT];
} GameLabel;

/* Fills `found` with up to `limit` games, the latest first. Returns the number of all matches. */
int64_t archive_search(const Archive *archive, const GameSearch *search, GameLabel *found,
                       int32_t limit);

/* `number` is from a GameLabel. It is refused if the index has since been rebuilt from changed
 * files. */
bool archive_read_game(const Archive *archive, int64_t number, Record *record);

/* Calls `visit` for each game that fits, once for each side that the filter's player had in it. */
typedef void GameVisitor(const Record *record, Side side, void *context);
void archive_read_games(const Archive *archive, const GameSearch *search, GameVisitor *visit,
                        void *context);

typedef struct {
    char name[RECORD_TEXT];
    uint64_t key; /* the same for spellings that differ only in case and accents */
    int32_t games;
} KnownPlayer;

/* Lists the players that the filter fits, those with the most games first. Returns their number.
 * The caller frees `*players`. */
size_t archive_players(const Archive *archive, const GameFilter *filter, KnownPlayer **players);

#endif
