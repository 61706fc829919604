/* Reads a table with a game on each row, under a header that names the columns. The table may be
 * CSV with any separator, or Markdown. */
#include "formats.h"

#include "base/i18n.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COLUMNS = 256, NO_COLUMN = -1 };

/* A header stays in force until the next header. */
struct CsvParser {
    char declared_separator; /* from a `sep=` line */
    char separator;          /* '\0' until there is a header */
    Text header;             /* the name of each column, ended by a NUL */
    int32_t moves_column;    /* counts from 0, or is NO_COLUMN */
    Text row;                /* a property list, with an entry for each column */
    const char *game;        /* the value in `row` that holds the game, or NULL */
    size_t row_length;       /* in the stream */
    Text cell;
};

CsvParser *csv_create(void) {
    return allocate(1, sizeof(CsvParser));
}

void csv_destroy(CsvParser *csv) {
    text_free(&csv->header);
    text_free(&csv->row);
    text_free(&csv->cell);
    free(csv);
}

/* ---- Cells ---- */

/* A quoted cell may hold separators and line ends, and doubles any quote. Returns the offset after
 * the cell, or 0 if the quote at `at` does not open one. */
static size_t scan_quoted_cell(Stream *stream, size_t at, char separator, Text *cell) {
    do {
        const size_t end = stream_find(stream, at + 1, "\"");
        if (stream_at(stream, end) == '\0') {
            return 0;
        }
        const bool is_doubled = stream_at(stream, end + 1) == '"';
        text_append(cell, stream_peek(stream, 0) + at + 1, end - at - (is_doubled ? 0 : 1));
        at = end + 1;
    } while (stream_at(stream, at) == '"');
    at = stream_find_other(stream, at, " ");
    const char next = stream_at(stream, at);
    return next == separator || next == '\n' || next == '\0' ? at : 0;
}

/* Returns the offset after the cell. Markdown escapes a bar in a cell as `\|`. */
static size_t scan_plain_cell(Stream *stream, size_t at, char separator, Text *cell) {
    text_truncate(cell, 0);
    for (;; at++) {
        const size_t start = at;
        at = stream_find(stream, at, (const char[]){separator, '\n', '\0'});
        text_append(cell, stream_peek(stream, 0) + start, at > start ? at - start : 0);
        if (stream_at(stream, at) != '|' || at <= start || cell->data[cell->length - 1] != '\\') {
            return at;
        }
        cell->data[cell->length - 1] = '|';
    }
}

/* Puts the cell at `*at` in csv->cell, and moves past it. Returns false for the last cell of a
 * row. */
static bool scan_cell(CsvParser *csv, Stream *stream, char separator, size_t *at) {
    size_t end = *at;
    while (stream_at(stream, end) == ' ' && separator != ' ') {
        end++;
    }
    text_truncate(&csv->cell, 0);
    end = stream_at(stream, end) == '"' ? scan_quoted_cell(stream, end, separator, &csv->cell) : 0;
    if (end == 0) {
        end = scan_plain_cell(stream, *at, separator, &csv->cell);
    }
    const char next = stream_at(stream, end);
    *at = end + (next != '\0' ? 1 : 0);
    return next == separator;
}

/* ---- The header ---- */

/* A header names the moves and one other column, or else any two known fields. Returns how many of
 * its names are known, or 0 if the line is not a header. The names are left in csv->row. */
static int32_t scan_header(CsvParser *csv, Stream *stream, char separator, size_t *length) {
    int32_t known = 0;
    int32_t named = 0;
    bool has_moves = false;
    bool has_more = true;
    text_truncate(&csv->row, 0);
    for (int32_t column = 0; has_more && column < MAX_COLUMNS; column++) {
        has_more = scan_cell(csv, stream, separator, length);
        const char *name = trim(csv->cell.data);
        const FieldKind kind = field_named(name).kind;
        known += kind != FIELD_UNKNOWN;
        named += name[0] != '\0';
        has_moves |= kind == FIELD_MOVES;
        property_add(&csv->row, name, "");
    }
    return !has_more && (known >= 2 || (has_moves && named >= 2)) ? known : 0;
}

static bool is_named_twice(const Text *columns, Property column) {
    for (Property other = {0}; property_next(columns, &other);) {
        if (other.name != column.name && strcmp(other.name, column.name) == 0) {
            return true;
        }
    }
    return false;
}

/* Makes the names in csv->row the header. A name that comes twice, as in `Black,Elo,White,Elo`,
 * is about the player before it. */
static void set_header(CsvParser *csv, char separator) {
    const char *player = NULL;
    int32_t index = 0;
    csv->separator = separator;
    csv->moves_column = NO_COLUMN;
    text_truncate(&csv->header, 0);
    for (Property column = {0}; property_next(&csv->row, &column); index++) {
        const Field field = field_named(column.name);
        if (field.kind == FIELD_TAG && (field.tag == TAG_BLACK || field.tag == TAG_WHITE)) {
            player = column.name;
        } else if (field.kind == FIELD_MOVES) {
            csv->moves_column = index;
        } else if (player != NULL && column.name[0] != '\0' && is_named_twice(&csv->row, column)) {
            text_printf(&csv->header, "%s ", player);
        }
        text_append(&csv->header, column.name, strlen(column.name) + 1);
    }
}

/* A quick test that most other lines fail. Every known name has at least three bytes of letters in
 * a row. */
static bool may_have_name(const char *line) {
    int32_t letters = 0;
    for (; *line != '\0' && letters < 3; line++) {
        letters = isalpha((unsigned char)*line) || !isascii(*line) ? letters + 1 : 0;
    }
    return letters == 3;
}

/* Returns the separator to try besides the usual ones: that of a `sep=` line, or else the line's
 * first symbol, if it stands between two words with no space. */
static char other_separator(const CsvParser *csv, const char *line) {
    const char *at = line;
    while (isalpha((unsigned char)*at) || *at == ' ' || *at == '_') {
        at++;
    }
    const bool is_between_words = ispunct((unsigned char)*at) && strchr("\"'-;,|", *at) == NULL &&
                                  isalpha((unsigned char)at[1]);
    return (char)(csv->declared_separator == '\0' && is_between_words ? *at
                                                                      : csv->declared_separator);
}

/* Consumes the line if it is a header or a `sep=` line, and returns whether it was. */
static bool take_header(CsvParser *csv, Stream *stream, const char *line) {
    if (!may_have_name(line)) {
        return false;
    }
    const char *declared = line + prefix_length(line, "sep=");
    if (declared > line &&
        (*declared == '\0' || declared[1 + strspn(declared + 1, ",;\t")] == '\0')) {
        csv->declared_separator = (char)(*declared != '\0' ? *declared : ' ');
        stream_skip(stream, stream_find(stream, 0, "\n") + 1);
        return true;
    }
    const char separators[] = {'\t', ';', ',', '|', other_separator(csv, line), '\0'};
    int32_t best_known = 0;
    size_t header_length = 0;
    for (const char *separator = separators; *separator != '\0'; separator++) {
        size_t length = 0;
        const int32_t known =
            strchr(line, *separator) != NULL ? scan_header(csv, stream, *separator, &length) : 0;
        if (known > best_known && longest_run(line) < 2) {
            best_known = known;
            header_length = length;
            set_header(csv, *separator);
        }
    }
    stream_skip(stream, header_length);
    return best_known > 0;
}

/* ---- Rows ---- */

/* Whether the moves go on in the next cell, as in `f5,d6,c3`. */
static bool game_spans_cells(const CsvParser *csv) {
    Property cell = {0};
    while (property_next(&csv->row, &cell) && cell.value != csv->game) {
    }
    MoveRun run;
    return longest_run(csv->game) <= 2 && property_next(&csv->row, &cell) &&
           field_named(cell.name).kind != FIELD_OPENING && run_find(cell.value, &run) &&
           run.starts_text && run.next_word.kind == TOKEN_END &&
           run.squares == longest_run(csv->game);
}

/* Warns of a cell of moves that holds words. One without letters is taken for a bye. */
static void warn_unless_bye(Builder *builder, const char *cell) {
    if (has_letter(cell)) {
        builder_warn(builder, _("a row is passed over, since '%s' is not a game"),
                     excerpt(cell).text);
    }
}

/* A line with no square cannot be a game, so it is scanned only as far as its cell of moves. */
static void check_row_without_moves(CsvParser *csv, Stream *stream, Builder *builder) {
    size_t at = 0;
    int32_t column = 0;
    bool has_more;
    while ((has_more = scan_cell(csv, stream, csv->separator, &at)) && column < csv->moves_column) {
        column++;
    }
    if (column == csv->moves_column && (has_more || column > 0)) {
        warn_unless_bye(builder, trim(csv->cell.data));
    }
}

/* Puts the cells in csv->row. Returns false if there are more cells than the header has. */
static bool scan_cells(CsvParser *csv, Stream *stream, bool *is_full) {
    const char *name = csv->header.data;
    const char *const names_end = name + csv->header.length;
    text_truncate(&csv->row, 0);
    csv->row_length = 0;
    for (bool has_more = true; has_more;) {
        has_more = scan_cell(csv, stream, csv->separator, &csv->row_length);
        const char *value = trim(csv->cell.data);
        if (name < names_end) {
            property_add(&csv->row, name, value);
            name += strlen(name) + 1;
        } else if (value[0] != '\0') {
            return false;
        }
    }
    *is_full = name == names_end;
    return true;
}

/* Returns whether the stream is at a row that fits the header, and sets csv->game if the row has
 * one. Nothing is consumed. */
static bool scan_row(CsvParser *csv, Stream *stream, Builder *builder, const char *line) {
    if (csv->separator == '\0' || line[0] == '\0') {
        return false;
    }
    builder->line = stream->line;
    /* A quoted cell may go on to the line that has the moves. */
    const bool is_quoted = strchr(line, '"') != NULL || stream_at(stream, 0) == '"';
    if (!is_quoted && !has_square(line) && !position_find(line, &(PositionText){0})) {
        check_row_without_moves(csv, stream, builder);
        return false;
    }
    bool is_full = false;
    const bool fits = scan_cells(csv, stream, &is_full);
    const bool has_separator = is_quoted || strchr(line, csv->separator) != NULL;
    csv->game = fits && has_separator ? fields_find_game(builder, &csv->row) : NULL;
    if (csv->game != NULL ? !game_spans_cells(csv) : is_full && csv->moves_column != NO_COLUMN) {
        return true;
    }
    MoveRun run;
    if ((!fits || csv->game != NULL) && run_find(line, &run) && !run.starts_text) {
        builder_warn(builder, _("a row does not fit its header, so only its moves are read"));
    }
    return false;
}

static void skip_row_without_game(CsvParser *csv, Stream *stream, Builder *builder) {
    int32_t column = 0;
    for (Property cell = {0}; property_next(&csv->row, &cell); column++) {
        if (column == csv->moves_column) {
            warn_unless_bye(builder, cell.value);
        } else if (longest_run(cell.value) > 1) {
            movetext_warn_of_moves(builder, cell.value);
        }
    }
    stream_skip(stream, csv->row_length);
}

CsvLine csv_scan(CsvParser *csv, Stream *stream, Builder *builder, const char *line) {
    if (take_header(csv, stream, line)) {
        return CSV_SKIPPED;
    }
    if (!scan_row(csv, stream, builder, line)) {
        return CSV_NO_MATCH;
    }
    if (csv->game == NULL) {
        skip_row_without_game(csv, stream, builder);
        return CSV_SKIPPED;
    }
    return CSV_GAME;
}

void csv_read(CsvParser *csv, Stream *stream, Builder *builder) {
    fields_read(builder, &csv->row, csv->game);
    stream_skip(stream, csv->row_length);
}
