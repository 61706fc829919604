#include "unwrap.h"

#include "move_text.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

enum { LONGEST_MOVE = sizeof "d3xd4" - 1 };

/* Whether the start of a line is moves, or nothing. */
static bool holds_moves(const char *line, size_t length) {
    Text start = {0};
    text_append(&start, line, length);
    const bool moves = length == 0 || looks_like_moves(start.data);
    text_free(&start);
    return moves;
}

/* Whether a move could start at `tail`, going by the character before it in `line`. */
static bool may_start_move(const char *line, const char *tail) {
    if (tail == line) {
        return true;
    }
    const char before = tail[-1];
    if (before == '-' && tail[0] == '-') {
        return false; /* the second half of a whole `--` */
    }
    /* The only letters that end a move are those of `pa`, `ps` and `pass`. */
    return !isalpha((unsigned char)before) || strchr("aAsS", before) != NULL;
}

/* Whether the `length` characters at `tail` begin a move that the start of `next` completes. */
static bool completes_move(const char *tail, size_t length, const char *next) {
    assert(length < LONGEST_MOVE && next[0] != '\0');
    if (length == 1 && next[1] == '.') {
        return false; /* a move number, as in `5. d6`, is not a square's row */
    }
    char joined[2 * LONGEST_MOVE];
    memcpy(joined, tail, length);
    string_copy(joined + length, LONGEST_MOVE, next);
    Written written;
    return written_scan(joined, &written) > length;
}

static bool broken_inside_move(const Text *line, const char *next) {
    if (next[0] == '\0') {
        return false;
    }
    for (size_t length = 1; length < LONGEST_MOVE && length <= line->length; length++) {
        const char *tail = line->data + line->length - length;
        if (may_start_move(line->data, tail) && completes_move(tail, length, next)) {
            return holds_moves(line->data, line->length - length);
        }
    }
    return false;
}

bool unwrap_line(RecordReader *reader) {
    if (reader->line_held) {
        reader->line_held = false;
        return true;
    }
    if (!reader->ahead_held && !reader_line(reader, &reader->ahead)) {
        return false;
    }
    text_cut(&reader->line, 0);
    do {
        text_add(&reader->line, trim(reader->ahead.data));
        reader->ahead_held = reader_line(reader, &reader->ahead);
    } while (reader->ahead_held && reader->line.length < RECORD_LINE_LIMIT &&
             broken_inside_move(&reader->line, reader->ahead.data));
    return true;
}
