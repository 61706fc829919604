/* The index file. It is a cache in this machine's own byte order, and is made again when its
 * version or the base's files are not as expected, or when it is damaged.
 *
 * Games go in blocks, so that neither writing nor reading needs more memory for more of them. A
 * block has a column for each number of empty squares, with an entry for each game; then the games'
 * labels; and then the games as text, each ended by a NUL. A position is found by reading its one
 * column of every block, so nothing is sorted. The file ends with the faults, the list of blocks
 * and a Footer.
 *
 * Each of those parts is read whole and is followed by its checksum, so that only what is read
 * needs checking. */
#ifndef LOGICA_ARCHIVE_INDEX_H
#define LOGICA_ARCHIVE_INDEX_H

#include "base/files.h"
#include "game_files.h"
#include "logica/archive/archive.h"
#include "logica/rules/symmetry.h"

enum { INDEX_VERSION = 3, BLOCK_GAMES = 4096, COLUMNS = SQUARE_COUNT + 1 };

typedef struct {
    int64_t offset;
    uint32_t games;
    uint32_t columns; /* as many as its emptiest position needs */
    uint32_t labels_size;
    uint32_t texts_size;
} Block;

typedef struct {
    uint64_t version;
    uint32_t faults_size;
    uint32_t blocks;
} Footer;

typedef uint64_t Checksum;

/* It also covers the base and the part's place, so a sound part from elsewhere does not pass. */
Checksum index_checksum(uint64_t fingerprint, int64_t offset, const void *bytes, size_t count);

/* An entry is a position's key over what happened there, or 0 if the game had no such position. */
typedef uint64_t Entry;

typedef enum { MOVER_WON, MOVER_DREW, MOVER_LOST, MOVER_HAD_NO_RESULT } MoverResult;

typedef struct {
    Move move;            /* as it was played; a pass where the game ends */
    Symmetry orientation; /* of the board that it was played on */
    MoverResult result;
} Happening;

enum { HAPPENING_BITS = 16, HAPPENINGS = 1 << HAPPENING_BITS };

/* Never 0, and with no bit of a happening set. `orientation` is board_orientation()'s. */
Entry entry_key(Position position, Symmetry orientation, Rule rule);
Entry happening_pack(Happening happening);

static inline bool entry_has_key(Entry entry, Entry key) {
    return (entry ^ key) < HAPPENINGS;
}

static inline uint32_t column_of(Position position) {
    return (uint32_t)squares_count(board_empty(position.board));
}

/* A label is these, with tabs between them. */
typedef enum { LABEL_YEAR, LABEL_BLACK, LABEL_WHITE, LABEL_EVENT, LABEL_SCORE } LabelField;

typedef struct {
    GameFiles files;
    int fd; /* or -1 */
    Block *blocks;
    uint32_t block_count;
    Text faults;
    int64_t first_number; /* of a game. It jumps when the files change, so old numbers fail */
    Error failure;        /* why it could not be made again */
} Index;

struct Archive {
    Path path;
    Index *index; /* a cache, so even a look-up may replace what it holds */
    Reindexer *reindex;
    void *context;
};

/* A look-up starts afresh each time, and returns false if what it read was damaged. */
typedef bool Lookup(const Index *index, void *context);

/* Runs it, and after damage makes the index again and runs it once more. */
bool archive_look_up(const Archive *archive, Lookup *lookup, void *context);

/* Takes `fd`, and closes it if the file is not an index of the files as they were listed. */
bool index_load(Index *index, int fd);
void index_unload(Index *index);

/* These fail if the part is damaged. A column has an entry for each of the block's games. */
bool index_read_column(const Index *index, const Block *block, uint32_t column,
                       Entry entries[BLOCK_GAMES]);
bool index_read_labels(const Index *index, const Block *block, Text *labels);
bool index_read_texts(const Index *index, const Block *block, Text *texts);

/* The string that comes after so many others in those, or "". */
char *index_string(Text *strings, uint32_t skipped);

bool index_write(const GameFiles *files, int fd, IndexWatcher watcher, Error *error);

#endif
