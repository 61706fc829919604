/* Lists the files of a base, and writes and reads their index.
 *
 * The index is a cache, in this machine's byte order. It is rebuilt if its version differs, if the
 * base's files have changed, or if it is damaged.
 *
 * Games are stored in blocks, so that memory use does not grow with the size of the base. A block
 * has a column for each number of empty squares, with an Entry for each game. Then come the games'
 * labels, the names in those, and the games as text. A position is found by scanning one column of
 * every block, so nothing is sorted. The file ends with the faults, the list of blocks and a
 * Footer.
 *
 * Each of those parts is followed by its checksum, so only what is read needs to be checked. */
#include "index.h"

#include "base/async.h"
#include "base/files.h"
#include "base/i18n.h"
#include "base/rng.h"
#include "base/source.h"
#include "logica/records/records.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* ---- Listing the files of a base ---- */

struct GameFile {
    char *path;
    int64_t size;
    dev_t device;
    ino_t inode;
};

/* The line goes through an Error, which makes a foreign file name safe to print. */
static void add_fault(Text *faults, const char *path, const char *cause) {
    Error fault;
    fail(&fault, "%s: %s", path, cause);
    text_printf(faults, "%s\n", fault.text);
}

/* The WTHOR reader opens its lists of names by itself. */
static bool is_list_of_names(const char *path) {
    static const char *const extensions[] = {".jou", ".trn", NULL};
    const char *dot = strrchr(path, '.');
    return dot != NULL && word_index(extensions, dot) >= 0;
}

static void add_to_fingerprint(GameFiles *list, const char *path, const struct stat *status) {
    const uint64_t facts[] = {string_hash(path), (uint64_t)status->st_size,
                              (uint64_t)file_modified(status), (uint64_t)status->st_ctime};
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        list->fingerprint = rng_mix(list->fingerprint + facts[i] + RNG_INCREMENT);
    }
}

static void add_file(GameFiles *list, const char *path, const struct stat *status) {
    list->files = grow_array(list->files, list->count + 1, &list->capacity, sizeof(GameFile));
    list->files[list->count++] = (GameFile){duplicate(path, strlen(path) + 1), status->st_size,
                                            status->st_dev, status->st_ino};
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* Unlike alphasort(), this sorts the same in every locale. */
static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* The chain of folders above the one being listed, to notice a link that leads back to one of
 * them. */
typedef struct Ancestor {
    const struct stat *status;
    const struct Ancestor *parent;
} Ancestor;

static bool is_ancestor(const struct stat *status, const Ancestor *ancestor) {
    for (; ancestor != NULL; ancestor = ancestor->parent) {
        if (ancestor->status->st_dev == status->st_dev &&
            ancestor->status->st_ino == status->st_ino) {
            return true;
        }
    }
    return false;
}

/* Returns false, with errno set, if `path` itself cannot be examined. */
static bool add_path(GameFiles *list, const char *path, const Ancestor *parent) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
    if (S_ISREG(status.st_mode)) {
        add_to_fingerprint(list, path, &status);
        if (parent == NULL || !is_list_of_names(path)) {
            add_file(list, path, &status);
        }
    }
    if (!S_ISDIR(status.st_mode) || is_ancestor(&status, parent)) {
        return true;
    }
    struct dirent **entries;
    const int count = scandir(path, &entries, is_visible, by_name);
    if (count < 0) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        Text inner = {0};
        text_printf(&inner, "%s/%s", path, entries[i]->d_name);
        if (!add_path(list, inner.data, &(Ancestor){&status, parent})) {
            add_fault(&list->faults, inner.data, error_string(errno));
            list->fingerprint = rng_mix(list->fingerprint + string_hash(inner.data));
        }
        text_free(&inner);
        free(entries[i]);
    }
    free((void *)entries);
    return true;
}

static bool is_same_file(const GameFile *a, const GameFile *b) {
    return a->device == b->device && a->inode == b->inode;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const GameFile *)a)->path, ((const GameFile *)b)->path);
}

static int by_identity(const void *first, const void *second) {
    const GameFile *a = first;
    const GameFile *b = second;
    if (a->device != b->device) {
        return a->device < b->device ? -1 : 1;
    }
    if (a->inode != b->inode) {
        return a->inode < b->inode ? -1 : 1;
    }
    return by_path(a, b);
}

/* A file that is reached by several paths, through links, is listed once. */
static void drop_duplicates(GameFiles *list) {
    size_t kept = 0;
    qsort(list->files, list->count, sizeof(GameFile), by_identity);
    for (size_t i = 0; i < list->count; i++) {
        if (kept > 0 && is_same_file(&list->files[kept - 1], &list->files[i])) {
            free(list->files[i].path);
        } else {
            list->total_size += list->files[i].size;
            list->files[kept++] = list->files[i];
        }
    }
    list->count = kept;
    qsort(list->files, list->count, sizeof(GameFile), by_path);
}

bool game_files_list(const char *path, GameFiles *list, Error *error) {
    list->fingerprint = encoding_fingerprint();
    if (!add_path(list, path, NULL)) {
        return fail(error, "%s: %s", path, error_string(errno));
    }
    if (list->count > 0) {
        drop_duplicates(list);
    }
    return true;
}

void game_files_free(GameFiles *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->files[i].path);
    }
    free(list->files);
    text_free(&list->faults);
}

/* ---- The layout ---- */

/* Raise the version when the layout changes, or when the same files would give another index. */
enum { INDEX_VERSION = 6, COLUMNS = SQUARE_COUNT + 1 };

typedef struct {
    uint64_t version;
    uint32_t faults_size;
    uint32_t blocks;
} Footer;

typedef uint64_t Checksum;

/* A packed IndexedMove holds, from its lowest bit, the square, the line, the orientation and the
 * result. */
enum { LINE_SHIFT = 7, ORIENTATION_SHIFT = 11, RESULT_SHIFT = 14 };

static Entry oriented_key(Position position, Symmetry orientation, Rule rule) {
    const Board board = board_transform(position.board, orientation);
    const uint64_t kind = (uint64_t)position.side * RULE_COUNT + rule;
    const uint64_t hash = rng_mix(rng_mix(board.own + kind * RNG_INCREMENT) ^ board.other);
    return (hash | PACKED_MOVE_LIMIT) & ~(Entry)(PACKED_MOVE_LIMIT - 1);
}

Entry entry_key(Position position, Rule rule) {
    return oriented_key(position, board_orientation(position.board), rule);
}

Entry indexed_move_pack(IndexedMove played) {
    return played.move.square | (Entry)played.move.line << LINE_SHIFT |
           (Entry)played.orientation << ORIENTATION_SHIFT | (Entry)played.result << RESULT_SHIFT;
}

/* One round of xxHash64. Changing a single word always changes the result. */
static inline uint64_t add_word(uint64_t lane, const char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    lane += word * UINT64_C(0xc2b2ae3d27d4eb4f);
    return (lane << 31 | lane >> 33) * UINT64_C(0x9e3779b185ebca87);
}

/* The checksum also covers the base's fingerprint and the part's offset, so an intact part from
 * elsewhere is refused. The four lanes run in parallel, which makes checking cheaper than
 * reading. */
static Checksum index_checksum(uint64_t fingerprint, int64_t offset, const void *bytes,
                               size_t count) {
    const size_t word = sizeof(uint64_t);
    uint64_t lanes[4] = {0};
    const char *next = bytes;
    for (; count >= sizeof lanes; count -= sizeof lanes, next += sizeof lanes) {
        lanes[0] = add_word(lanes[0], next);
        lanes[1] = add_word(lanes[1], next + word);
        lanes[2] = add_word(lanes[2], next + 2 * word);
        lanes[3] = add_word(lanes[3], next + 3 * word);
    }
    Checksum sum = rng_peek((Rng){fingerprint}, (uint64_t)offset);
    for (size_t i = 0; i < COUNT_OF(lanes); i++) {
        sum = rng_mix(sum ^ lanes[i]);
    }
    for (size_t i = 0; i < count; i++) {
        sum = rng_mix(sum ^ (uint8_t)next[i]);
    }
    return sum;
}

/* ---- Reading ---- */

static bool read_at(int fd, int64_t offset, void *bytes, size_t count) {
    return pread(fd, bytes, count, (off_t)offset) == (ssize_t)count;
}

static bool read_part(const Index *index, int64_t offset, void *bytes, size_t count) {
    Checksum stored;
    return read_at(index->fd, offset, bytes, count) &&
           read_at(index->fd, offset + (int64_t)count, &stored, sizeof stored) &&
           stored == index_checksum(index->files.fingerprint, offset, bytes, count);
}

static bool read_strings(const Index *index, int64_t offset, size_t count, Text *strings) {
    char *bytes = allocate(count + 1, 1);
    const bool intact = read_part(index, offset, bytes, count);
    text_truncate(strings, 0);
    text_append(strings, bytes, intact ? count : 0);
    free(bytes);
    return intact;
}

/* The size of a part in the file, with its checksum. */
static int64_t part_size(size_t count) {
    return (int64_t)(count + sizeof(Checksum));
}

/* Reads the footer, the list of blocks and the faults, working back from the end of the file. */
static bool read_directory(Index *index) {
    struct stat status;
    Footer footer;
    if (fstat(index->fd, &status) != 0) {
        return false;
    }
    const int64_t footer_at = status.st_size - part_size(sizeof footer);
    if (!read_part(index, footer_at, &footer, sizeof footer) || footer.version != INDEX_VERSION) {
        return false;
    }
    const size_t blocks_size = footer.blocks * sizeof(Block);
    const int64_t blocks_at = footer_at - part_size(blocks_size);
    index->blocks = allocate((size_t)footer.blocks + 1, sizeof(Block));
    index->block_count = footer.blocks;
    return read_part(index, blocks_at, index->blocks, blocks_size) &&
           read_strings(index, blocks_at - part_size(footer.faults_size), footer.faults_size,
                        &index->faults);
}

bool index_load(Index *index, int fd) {
    index->fd = fd;
    if (!read_directory(index)) {
        index_unload(index);
    }
    return index->fd >= 0;
}

void index_unload(Index *index) {
    if (index->fd >= 0) {
        close(index->fd);
    }
    free(index->blocks);
    text_free(&index->faults);
    index->fd = -1;
    index->blocks = NULL;
    index->block_count = 0;
}

static int64_t column_offset(const Block *block, uint32_t column) {
    return block->offset + column * part_size(block->games * sizeof(Entry));
}

bool index_read_column(const Index *index, const Block *block, uint32_t column,
                       Entry entries[BLOCK_GAMES]) {
    if (column >= block->columns) {
        memset(entries, 0, block->games * sizeof(Entry));
        return true;
    }
    return read_part(index, column_offset(block, column), entries, block->games * sizeof(Entry));
}

static int64_t names_offset(const Block *block) {
    return column_offset(block, block->columns) + part_size(block->games * sizeof(Label));
}

bool index_read_labels(const Index *index, const Block *block, Labels *labels) {
    if (!read_part(index, column_offset(block, block->columns), labels->games,
                   block->games * sizeof(Label)) ||
        !read_strings(index, names_offset(block), block->names_size, &labels->names)) {
        return false;
    }
    labels_find_names(labels);
    return true;
}

bool index_read_texts(const Index *index, const Block *block, Text *texts) {
    return read_strings(index, names_offset(block) + part_size(block->names_size),
                        block->texts_size, texts);
}

/* ---- Writing ---- */

enum { MAX_BLOCK_TEXT = 4 << 20, GAMES_PER_REPORT = 512 };

typedef struct {
    const GameFiles *files;
    IndexProgress progress;
    int64_t size_done; /* the total size of the files that have been indexed */
    int fd;
    int failure; /* errno of the first write that failed */
    int64_t written;
    Text blocks; /* the bytes of each Block so far */
    Text faults;
    /* The rest is the block that is being filled. */
    Block block;
    Entry entries[COLUMNS][BLOCK_GAMES];
    LabelWriter label_writer;
    Text texts;
} Writer;

static void write_part(Writer *writer, const void *bytes, size_t count) {
    const Checksum sum = index_checksum(writer->files->fingerprint, writer->written, bytes, count);
    if (writer->failure == 0 && !(write_all(writer->fd, bytes, count) &&
                                  write_all(writer->fd, (const char *)&sum, sizeof sum))) {
        writer->failure = errno;
    }
    writer->written += (int64_t)(count + sizeof sum);
}

static void end_block(Writer *writer) {
    Block *block = &writer->block;
    const Labels *labels = &writer->label_writer.labels;
    block->offset = writer->written;
    block->names_size = (uint32_t)labels->names.length;
    block->texts_size = (uint32_t)writer->texts.length;
    for (uint32_t column = 0; column < block->columns; column++) {
        write_part(writer, writer->entries[column], block->games * sizeof(Entry));
        memset(writer->entries[column], 0, block->games * sizeof(Entry));
    }
    write_part(writer, labels->games, block->games * sizeof(Label));
    write_part(writer, labels->names.data, labels->names.length);
    write_part(writer, writer->texts.data, writer->texts.length);
    text_append(&writer->blocks, (const char *)block, sizeof *block);
    label_writer_clear(&writer->label_writer);
    text_truncate(&writer->texts, 0);
    *block = (Block){0};
}

static MoverResult result_for(Side mover, Winner winner) {
    if (winner == WINNER_UNKNOWN) {
        return MOVER_HAD_NO_RESULT;
    }
    if (winner == WINNER_NEITHER) {
        return MOVER_DREW;
    }
    return (winner == WINNER_BLACK) == (mover == SIDE_BLACK) ? MOVER_WON : MOVER_LOST;
}

/* A lost turn gives two positions for one column. The later one, where a disc was placed, is
 * kept. */
static void add_positions(Writer *writer, const Record *record) {
    const LogicaGame *game = &record->game;
    const Winner winner = record_result(record).winner;
    for (int32_t ply = 0; ply <= game->count; ply++) {
        const Position position = logica_position(game, ply);
        const IndexedMove played = {.move = ply < game->count ? game->plies[ply].move : MOVE_PASS,
                                    .orientation = board_orientation(position.board),
                                    .result = result_for(position.side, winner)};
        writer->entries[column_of(position)][writer->block.games] =
            oriented_key(position, played.orientation, game->rule) | indexed_move_pack(played);
    }
    if (column_of(game->start) >= writer->block.columns) {
        writer->block.columns = column_of(game->start) + 1;
    }
}

static void add_game(Writer *writer, const Record *record) {
    add_positions(writer, record);
    label_writer_add(&writer->label_writer, writer->block.games, record);
    record_write_compact(record, &writer->texts);
    text_char(&writer->texts, '\0');
    writer->block.games++;
    if (writer->block.games == BLOCK_GAMES || writer->texts.length > MAX_BLOCK_TEXT) {
        end_block(writer);
    }
}

static bool should_continue(const Writer *writer) {
    return writer->failure == 0 && !stop_requested(writer->progress.stop);
}

static void report_progress(const Writer *writer, const Source *source) {
    const int64_t total = writer->files->total_size;
    if (writer->progress.report != NULL && total > 0) {
        const int64_t percent = (writer->size_done + source->taken) * 100 / total;
        writer->progress.report((int32_t)min64(percent, 100), writer->progress.context);
    }
}

static void report_anti_reversi(Writer *writer, const char *path, const Record *record) {
    Text cause = {0};
    text_printf(&cause, _("game %lld: "), (long long)record->number);
    text_printf(&cause, _("a game of '%s', not of Reversi"), "anti-Reversi");
    add_fault(&writer->faults, path, cause.data);
    text_free(&cause);
}

/* Indexes the good games, except those of anti-Reversi, where the players were trying to get the
 * fewest discs. A file reports only its first bad game, its first game of anti-Reversi, and one
 * warning. */
static void add_games(Writer *writer, Source *source, const char *path) {
    RecordReader *reader = records_open(source, (RecordHints){.path = path});
    Record *record = record_create();
    int64_t bad_games = 0;
    int64_t anti_games = 0;
    Error cause;
    for (RecordStatus result; should_continue(writer) &&
                              (result = records_next(reader, record, &cause)) != RECORD_END;) {
        if (result == RECORD_GOOD && !record->is_anti_reversi) {
            add_game(writer, record);
        } else if (result == RECORD_GOOD && anti_games++ == 0) {
            report_anti_reversi(writer, path, record);
        } else if (result != RECORD_GOOD && bad_games++ == 0) {
            add_fault(&writer->faults, path, cause.text);
        }
        if (record->number % GAMES_PER_REPORT == 1) {
            report_progress(writer, source);
        }
    }
    if (records_summarize_warnings(reader, &cause)) {
        add_fault(&writer->faults, path, cause.text);
    }
    record_destroy(record);
    records_close(reader);
}

static void index_file(Writer *writer, const GameFile *file) {
    Source source;
    Error fault;
    if (source_open(&source, file->path, &fault)) {
        add_games(writer, &source, file->path);
        source_close(&source);
    } else {
        text_printf(&writer->faults, "%s\n", fault.text);
    }
    writer->size_done += file->size;
}

static void end_file(Writer *writer) {
    if (writer->block.games > 0) {
        end_block(writer);
    }
    const Footer footer = {.version = INDEX_VERSION,
                           .faults_size = (uint32_t)writer->faults.length,
                           .blocks = (uint32_t)(writer->blocks.length / sizeof(Block))};
    write_part(writer, writer->faults.data, writer->faults.length);
    write_part(writer, writer->blocks.data, writer->blocks.length);
    write_part(writer, &footer, sizeof footer);
}

bool index_write_failed(int cause, Error *error) {
    return fail(error, _("the base's index could not be written: %s"), error_string(cause));
}

bool index_build(Index *index, int fd, IndexProgress progress, Error *error) {
    Writer *writer = allocate(1, sizeof *writer);
    writer->files = &index->files;
    writer->progress = progress;
    writer->fd = fd;
    text_add(&writer->faults, text_string(&index->files.faults));
    for (size_t i = 0; i < index->files.count && should_continue(writer); i++) {
        index_file(writer, &index->files.files[i]);
    }
    if (should_continue(writer)) {
        end_file(writer);
    }
    const bool written = should_continue(writer) ||
                         index_write_failed(writer->failure != 0 ? writer->failure : EINTR, error);
    text_free(&writer->blocks);
    text_free(&writer->faults);
    text_free(&writer->label_writer.labels.names);
    text_free(&writer->texts);
    free(writer);
    return written &&
           (index_load(index, fcntl(fd, F_DUPFD_CLOEXEC, 0)) || index_write_failed(EIO, error));
}
