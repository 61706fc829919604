/* The index of a base: the files that it is made from, and how to write it and read it. index.c
 * describes the layout of the file. */
#ifndef LOGICA_ARCHIVE_INDEX_H
#define LOGICA_ARCHIVE_INDEX_H

#include "labels.h"
#include "logica/archive/archive.h"

/* ---- The files of a base ---- */

typedef struct GameFile GameFile;

/* Starts as {0}. */
typedef struct {
    GameFile *files; /* sorted by path */
    size_t count;
    size_t capacity;
    int64_t total_size;
    uint64_t fingerprint; /* changes with the encoding and with any file, WTHOR's names included */
    Text faults;          /* a line for each file or folder that could not be examined */
} GameFiles;

/* Lists one file, or all the files in a folder and its subfolders, except hidden ones. */
bool game_files_list(const char *path, GameFiles *list, Error *error);
void game_files_free(GameFiles *list);

/* ---- Entries ---- */

/* One position of one game: the position's key in the high bits, and a packed IndexedMove in the
 * low ones. It is 0 if the game has no position in that column. */
typedef uint64_t Entry;

typedef enum { MOVER_WON, MOVER_DREW, MOVER_LOST, MOVER_HAD_NO_RESULT } MoverResult;

typedef struct {
    Move move;            /* as it was played, or a pass where the game ends */
    Symmetry orientation; /* takes the board that it was played on to its canonical form */
    MoverResult result;
} IndexedMove;

/* Every packed IndexedMove is less than this. */
enum { PACKED_MOVE_LIMIT = 1 << 16 };

Entry indexed_move_pack(IndexedMove played);

/* All symmetries of a position have one key. It is never 0, and its low bits are clear. */
Entry entry_key(Position position, Rule rule);

static inline bool entry_has_key(Entry entry, Entry key) {
    return (entry ^ key) < PACKED_MOVE_LIMIT;
}

/* A position is filed under its number of empty squares. */
static inline uint32_t column_of(Position position) {
    return (uint32_t)squares_count(board_empty(position.board));
}

/* ---- The index ---- */

typedef struct {
    int64_t offset;
    uint32_t games;
    uint32_t columns; /* as many as its emptiest position needs */
    uint32_t names_size;
    uint32_t texts_size;
} Block;

typedef struct {
    GameFiles files;
    int fd; /* -1 while no index file is loaded */
    Block *blocks;
    uint32_t block_count;
    Text faults;
    int64_t
        first_number; /* of the first game; it jumps when the files change, so old numbers fail */
    Error failure;    /* why the index could not be rebuilt */
} Index;

/* Writes an index of index->files to `fd`, and loads it through a descriptor of its own. */
bool index_build(Index *index, int fd, IndexProgress progress, Error *error);

/* Takes over `fd`. Closes it and returns false unless it is an intact index of index->files. */
bool index_load(Index *index, int fd);
void index_unload(Index *index);

/* Says that the index could not be written, because of the errno `cause`. Returns false. */
bool index_write_failed(int cause, Error *error);

/* Each returns false if that part of the file is damaged. A column has an entry for each game of
 * the block, and the texts have a string for each, ended by a NUL. */
bool index_read_column(const Index *index, const Block *block, uint32_t column,
                       Entry entries[BLOCK_GAMES]);
bool index_read_labels(const Index *index, const Block *block, Labels *labels);
bool index_read_texts(const Index *index, const Block *block, Text *texts);

/* Returns false if it read a damaged part of the index. It must be safe to run again. */
typedef bool Lookup(const Index *index, void *context);

/* Runs `lookup`. If the index is missing or damaged, it rebuilds the index and runs it once
 * more. */
bool archive_look_up(const Archive *archive, Lookup *lookup, void *context);

#endif
