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

/* A round of xxHash64. No change to one word can leave the result the same. */
static inline uint64_t add_word(uint64_t lane, const char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    lane += word * UINT64_C(0xc2b2ae3d27d4eb4f);
    return (lane << 31 | lane >> 33) * UINT64_C(0x9e3779b185ebca87);
}

/* The four lanes do not wait for each other, so checking costs less than reading. */
Checksum index_checksum(uint64_t fingerprint, int64_t offset, const void *bytes, size_t count) {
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
    const bool sound = read_part(index, offset, bytes, count);
    text_cut(strings, 0);
    text_append(strings, bytes, sound ? count : 0);
    free(bytes);
    return sound;
}

/* The room that a part takes in the file. */
static int64_t part_size(size_t count) {
    return (int64_t)(count + sizeof(Checksum));
}

static bool read_ending(Index *index) {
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
    if (!read_ending(index)) {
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

bool index_read_labels(const Index *index, const Block *block, Text *labels) {
    return read_strings(index, column_offset(block, block->columns), block->labels_size, labels);
}

bool index_read_texts(const Index *index, const Block *block, Text *texts) {
    return read_strings(index, column_offset(block, block->columns) + part_size(block->labels_size),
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
