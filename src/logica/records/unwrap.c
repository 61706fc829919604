#include "unwrap.h"

#include "foreign.h"
#include "tokens.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

enum { LONGEST_MOVE = sizeof "d3xd4" - 1 };

/* Whether the first `length` bytes of `line` end in moves, or have no word yet. */
static bool ends_in_moves(const char *line, size_t length) {
    enum { ENOUGH_TO_TELL = 128 };
    const size_t skipped = length > ENOUGH_TO_TELL ? length - ENOUGH_TO_TELL : 0;
    Text start = {0};
    text_append(&start, line + skipped, length - skipped);
    bool has_word = false;
    bool square_since = false;
    for (const char *at = start.data; *at != '\0';) {
        const Token token = next_token(&at);
        has_word |= token.kind == TOKEN_WORD;
        square_since = token.kind != TOKEN_WORD && (square_since || token_is_square(token));
    }
    const bool is_divider = strspn(start.data, "-") > strlen(PASS_TEXT);
    text_free(&start);
    return square_since || (!has_word && !is_divider);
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
            return ends_in_moves(line->data, line->length - length);
        }
    }
    return false;
}

/* Folded, like the line that it may join. */
static void peek_at_next_line(Window *window, Text *start) {
    const size_t length = window_fill_line(window, (size_t)LONGEST_MOVE * UTF8_MAX);
    text_cut(start, 0);
    text_append(start, window_here(window), length);
    foreign_fold(start);
}

void unwrap_line(RecordReader *reader) {
    Text whole = reader->line;
    reader->line = (Text){0};
    do {
        text_add(&whole, text_string(&reader->line));
        peek_at_next_line(&reader->window, &reader->line);
    } while (whole.length < RECORD_LINE_LIMIT && broken_inside_move(&whole, reader->line.data) &&
             reader_line(reader) == LINE_IS_TEXT);
    text_free(&reader->line);
    reader->line = whole;
}
