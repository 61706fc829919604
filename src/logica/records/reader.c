#include "reader.h"

#include "foreign.h"

#include "base/i18n.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

enum {
    OPENING_REACH = 256,    /* from a `(` to the first value of its game */
    JSON_REACH = 16 * 1024, /* from a `{` to the first move of its game */
};

#define SPACES " \t\n"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

bool is_pgn_tag_line(const char *line) {
    line += strspn(line, " \t");
    return line[0] == '[' && isalpha((unsigned char)line[1]) && strchr(line, '"') != NULL;
}

/* A property or a bracket must follow the `(;`, for a remark may hold one too. */
static bool opens_bracketed_game(Window *window, size_t offset) {
    window_fill(window, offset + OPENING_REACH);
    const char *at = window_here(window) + offset + 1;
    at += strspn(at, SPACES);
    if (*at != ';') {
        return false;
    }
    at += strspn(at, SPACES ";");
    const size_t name = strspn(at, LETTERS);
    return name > 0 ? at[name + strspn(at + name, SPACES)] == '[' : *at == '(' || *at == ')';
}

/* `length` if there is none. */
static size_t find_bracketed_game(Window *window, size_t length) {
    size_t offset = 0;
    for (const char *bracket;
         (bracket = memchr(window_here(window) + offset, '(', length - offset)) != NULL; offset++) {
        offset = (size_t)(bracket - window_here(window));
        if (opens_bracketed_game(window, offset)) {
            return offset;
        }
    }
    return length;
}

/* Returns its value, or NULL if `text` does not start with that key. */
static const char *after_json_key(const char *text, const char *quoted_key) {
    if (strncmp(text, quoted_key, strlen(quoted_key)) != 0) {
        return NULL;
    }
    text += strlen(quoted_key);
    text += strspn(text, SPACES);
    return *text == ':' ? text + 1 + strspn(text + 1, SPACES) : NULL;
}

/* An object in which a move comes soon, or an empty list of them. */
static bool opens_json_game(Window *window, size_t offset) {
    const size_t reach = window_fill(window, offset + JSON_REACH);
    const char *text = window_here(window);
    int32_t depth = 0;
    for (size_t i = offset; i < reach && (i == offset || depth > 0); i++) {
        if (text[i] == '{') {
            depth++;
        } else if (text[i] == '}') {
            depth--;
        } else if (text[i] == '"') {
            const char *moves = after_json_key(text + i, "\"moves\"");
            if (after_json_key(text + i, "\"m\"") != NULL ||
                (moves != NULL && moves[0] == '[' && moves[1 + strspn(moves + 1, SPACES)] == ']')) {
                return true;
            }
        }
    }
    return false;
}

/* Where the line's first object starts, if it is a game; else `length`. */
static size_t find_json_game(Window *window, size_t length) {
    const char *brace = memchr(window_here(window), '{', length);
    if (brace == NULL) {
        return length;
    }
    const size_t offset = (size_t)(brace - window_here(window));
    return opens_json_game(window, offset) ? offset : length;
}

/* Old systems fill a file's last block with zeros. */
static bool is_padding(const char *line, size_t length) {
    while (length > 0 && (line[length - 1] == '\0' || line[length - 1] == ' ')) {
        length--;
    }
    return length == 0;
}

/* Word processors curl the quotes of PGN's tags. */
static void straighten_tag(Text *line) {
    static const char *const curly[] = {"“", "”"};
    if (line->data[0] != '[' || strchr(line->data, '"') != NULL) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(curly); i++) {
        char *quote = strstr(line->data, curly[i]);
        if (quote != NULL) {
            const char *rest = quote + strlen(curly[i]);
            *quote = '"';
            memmove(quote + 1, rest, strlen(rest) + 1);
            line->length = strlen(line->data);
        }
    }
}

static LineKind take_line(RecordReader *reader, size_t length) {
    Window *window = &reader->window;
    const char *line = window_here(window);
    const bool too_long = length > RECORD_LINE_LIMIT;
    const size_t text_length = strnlen(line, length);
    if (text_length < length &&
        (too_long || !is_padding(line + text_length, length - text_length))) {
        return LINE_IS_BINARY;
    }
    if (too_long) {
        return LINE_IS_TOO_LONG;
    }
    if (window_peek(window, 0) == SOURCE_END) {
        return LINE_IS_END;
    }
    text_cut(&reader->line, 0);
    text_append(&reader->line, window_here(window), text_length);
    straighten_tag(&reader->line);
    window->at += length;
    if (window_peek(window, 0) == '\n') {
        window->at++;
    }
    return LINE_IS_TEXT;
}

LineKind reader_raw_line(RecordReader *reader) {
    return take_line(reader, window_fill_line(&reader->window, RECORD_LINE_LIMIT + 1));
}

LineKind reader_line(RecordReader *reader) {
    Window *window = &reader->window;
    const size_t start = window->at;
    const size_t length = window_fill_line(window, RECORD_LINE_LIMIT + 1);
    const size_t before_json = find_json_game(window, length);
    const size_t text_length = find_bracketed_game(window, before_json);
    if (text_length == 0 && length > 0) {
        return before_json == 0 ? LINE_IS_JSON : LINE_IS_BRACKETED;
    }
    const LineKind kind = take_line(reader, text_length);
    if (kind != LINE_IS_TEXT) {
        return kind;
    }
    if (is_pgn_tag_line(reader->line.data)) {
        window->at = start;
        return LINE_IS_PGN;
    }
    foreign_fold(&reader->line);
    return LINE_IS_TEXT;
}

Lookahead reader_look_ahead(RecordReader *reader) {
    const Lookahead from = {.line = reader->line, .at = reader->window.at};
    reader->line = (Text){0};
    return from;
}

void reader_look_back(RecordReader *reader, Lookahead from, bool taken) {
    text_free(&reader->line);
    reader->line = from.line;
    if (!taken) {
        reader->window.at = from.at;
    }
}

/* False for a line that may never end. */
static bool skip_line(Window *window) {
    for (size_t skipped = 0; skipped < RECORD_GAME_LIMIT; skipped += RECORD_LINE_LIMIT) {
        const size_t length = window_fill_line(window, RECORD_LINE_LIMIT);
        window->at += length;
        window_forget(window);
        if (length < RECORD_LINE_LIMIT) {
            return true;
        }
    }
    return false;
}

void reader_refuse_line(RecordReader *reader, LineKind kind) {
    assert(kind == LINE_IS_TOO_LONG || kind == LINE_IS_BINARY);
    if (kind == LINE_IS_TOO_LONG) {
        builder_fail(&reader->builder, _("a line is longer than the limit of %d KiB"),
                     RECORD_LINE_LIMIT / 1024);
    } else {
        builder_fail(&reader->builder, _("binary data that is not a WTHOR game file"));
    }
    if (kind == LINE_IS_BINARY || !skip_line(&reader->window)) {
        window_close(&reader->window);
    }
}

void reader_fail_too_long(RecordReader *reader) {
    builder_fail(&reader->builder, _("a game is longer than the limit of %d MiB"),
                 RECORD_GAME_LIMIT >> 20);
    window_close(&reader->window);
}
