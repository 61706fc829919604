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

/* An object in which a key "m" comes soon. What an earlier game left of its list may come first. */
static bool opens_json_game(Window *window, size_t length) {
    const size_t start = strspn(window_here(window), " \t,[]}");
    if (start >= length || window_here(window)[start] != '{') {
        return false;
    }
    const size_t reach = window_fill(window, start + JSON_REACH);
    const char *text = window_here(window);
    int32_t depth = 0;
    for (size_t i = start; i < reach && (i == start || depth > 0); i++) {
        depth += (text[i] == '{') - (text[i] == '}');
        if (strncmp(text + i, "\"m\"", 3) == 0 && text[i + 3 + strspn(text + i + 3, " ")] == ':') {
            return true;
        }
    }
    return false;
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
    if (opens_json_game(window, length)) {
        return LINE_IS_JSON;
    }
    const size_t before_bracket = find_bracketed_game(window, length);
    if (before_bracket == 0 && length > 0) {
        return LINE_IS_BRACKETED;
    }
    const LineKind kind = take_line(reader, before_bracket);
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
