/* The base: what others played, in a file of games or a folder of them. It is read once into an
 * index, which is kept in the user's cache until any of the files changes. A look-up that finds
 * the index damaged makes it again before it answers. */
#ifndef LOGICA_ARCHIVE_ARCHIVE_H
#define LOGICA_ARCHIVE_ARCHIVE_H

#include "logica/records/record.h"

#include <stdatomic.h>

typedef struct Archive Archive;

/* NULL on failure. It has no games until it is indexed, as it may be already. */
Archive *archive_open(const char *path, Error *error);
void archive_close(Archive *archive);
bool archive_is_indexed(const Archive *archive);

typedef struct {
    const atomic_bool *stop; /* may be NULL */
    void (*report)(int32_t percent, void *context);
    void *context;
} IndexWatcher;

/* Where there is no cache to write to, the index lasts only until the base is closed. */
bool archive_index(const Archive *archive, IndexWatcher watcher, Error *error);

/* How a look-up calls archive_index(), for a caller that shows progress. If that fails, the look-up
 * finds nothing, and the base is no longer indexed. A search or reading a game then tries again.
 * Exploring, which is done at every step, does not. */
typedef bool Reindexer(const Archive *archive, void *context, Error *error);
void archive_set_reindexer(Archive *archive, Reindexer *reindex, void *context);

/* The error says that it has none, or why a look-up could not make the index again. */
bool archive_has_games(const Archive *archive, Error *error);

/* A line for each file that was passed over, in whole or in part; "" if none was. */
const char *archive_faults(const Archive *archive);

/* Results are the mover's. A game with none counts only in `games`. */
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
    int32_t games; /* with any that end here */
} Explored;

/* A position counts however it was reached, mirrored or turned. Moves that mirror each other are
 * one, under the name that most games give it. */
void archive_explore(const Archive *archive, Position position, Rule rule, Explored *explored);

/* Starts as {0}, which takes every game. A name matches if it has each of the words, whatever their
 * order, case and accents. */
typedef struct {
    const Position *position;
    Rule rule; /* of that position */
    char player[RECORD_TEXT];
    char event[RECORD_TEXT];
    int32_t first_year;
    int32_t last_year;
} GameSearch;

enum { SCORE_TEXT = 16 };

typedef struct {
    int64_t number;
    int32_t year; /* 0 if it is not known */
    char players[2][RECORD_TEXT];
    char event[RECORD_TEXT];
    char score[SCORE_TEXT];
} GameLabel;

/* Gives up to `most`, the latest first, and returns how many there are in all. */
int64_t archive_search(const Archive *archive, const GameSearch *search, GameLabel *found,
                       int32_t most);

/* Fails if the index has been made again, from other files, since the number was given. */
bool archive_read_game(const Archive *archive, int64_t number, Record *record);

#endif
