#include "index.h"

#include "base/rng.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* From the lowest bit: the square, the line, the orientation and the result. */
enum { LINE_AT = 7, ORIENTATION_AT = 11, RESULT_AT = 14 };

Entry entry_key(Position position, Symmetry orientation, Rule rule) {
    const Board board = board_mirror(position.board, orientation);
    const uint64_t kind = (uint64_t)position.side * RULE_COUNT + rule;
    const uint64_t hash = rng_mix(rng_mix(board.own + kind * RNG_INCREMENT) ^ board.other);
    return (hash | HAPPENINGS) & ~(Entry)(HAPPENINGS - 1);
}

Entry happening_pack(Happening happening) {
    return happening.move.square | (Entry)happening.move.line << LINE_AT |
           (Entry)happening.orientation << ORIENTATION_AT | (Entry)happening.result << RESULT_AT;
}

static bool read_at(int fd, int64_t offset, void *bytes, size_t count) {
    return pread(fd, bytes, count, (off_t)offset) == (ssize_t)count;
}

static void read_strings(int fd, int64_t offset, size_t count, Text *strings) {
    char *bytes = allocate(count + 1, 1);
    text_cut(strings, 0);
    if (read_at(fd, offset, bytes, count)) {
        text_append(strings, bytes, count);
    }
    free(bytes);
}

/* Each is made an Error again, which takes out any control codes. */
static void read_faults(int fd, int64_t offset, size_t count, Text *faults) {
    Text stored = {0};
    read_strings(fd, offset, count, &stored);
    for (char *rest = text_string(&stored); rest != NULL && *rest != '\0';) {
        Error fault;
        fail(&fault, "%s", next_field(&rest, '\n'));
        text_printf(faults, "%s\n", fault.text);
    }
    text_free(&stored);
}

static int64_t column_offset(const Block *block, uint32_t column) {
    return block->offset + (int64_t)column * block->games * (int64_t)sizeof(Entry);
}

/* The blocks must fill the file up to `end`, which also bounds every size in them. */
static bool are_whole(const Block *blocks, uint32_t count, int64_t end) {
    int64_t offset = 0;
    for (const Block *block = blocks; block < blocks + count; block++) {
        if (block->offset != offset || block->games > BLOCK_GAMES || block->columns > COLUMNS) {
            return false;
        }
        offset = column_offset(block, block->columns) + block->labels_size + block->texts_size;
    }
    return offset == end;
}

bool index_load(Archive *archive, int fd) {
    struct stat status;
    Footer footer;
    if (fstat(fd, &status) != 0 ||
        !read_at(fd, status.st_size - (int64_t)sizeof footer, &footer, sizeof footer) ||
        footer.version != INDEX_VERSION || footer.fingerprint != archive->files.fingerprint) {
        return false;
    }
    const int64_t blocks_at =
        status.st_size - (int64_t)sizeof footer - footer.blocks * (int64_t)sizeof(Block);
    const int64_t faults_at = blocks_at - footer.faults_size;
    if (faults_at < 0) {
        return false;
    }
    Block *blocks = allocate((size_t)footer.blocks + 1, sizeof(Block));
    if (!read_at(fd, blocks_at, blocks, footer.blocks * sizeof(Block)) ||
        !are_whole(blocks, footer.blocks, faults_at)) {
        free(blocks);
        return false;
    }
    archive->fd = fd;
    archive->blocks = blocks;
    archive->block_count = footer.blocks;
    read_faults(fd, faults_at, footer.faults_size, &archive->faults);
    return true;
}

uint32_t index_read_column(const Archive *archive, const Block *block, uint32_t column,
                           Entry entries[BLOCK_GAMES]) {
    const bool read = column < block->columns && read_at(archive->fd, column_offset(block, column),
                                                         entries, block->games * sizeof(Entry));
    return read ? block->games : 0;
}

void index_read_labels(const Archive *archive, const Block *block, Text *labels) {
    read_strings(archive->fd, column_offset(block, block->columns), block->labels_size, labels);
}

void index_read_texts(const Archive *archive, const Block *block, Text *texts) {
    read_strings(archive->fd, column_offset(block, block->columns) + block->labels_size,
                 block->texts_size, texts);
}

char *index_string(Text *strings, uint32_t skipped) {
    char *bytes = text_string(strings);
    size_t at = 0;
    for (; skipped > 0 && at < strings->length; skipped--) {
        at += strlen(bytes + at) + 1;
    }
    return bytes + (at < strings->length ? at : strings->length);
}
