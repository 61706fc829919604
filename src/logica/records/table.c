#include "table.h"

#include "fields.h"
#include "movetext.h"
#include "position.h"

#include "base/i18n.h"

#include <ctype.h>
#include <string.h>

enum { MOST_COLUMNS = 256, NO_COLUMN = -1 };

void table_free(Table *table) {
    text_free(&table->header);
    text_free(&table->row);
    text_free(&table->cell);
}

/* A quoted cell may hold separators and line ends, and writes a quote twice. Returns the offset
 * after it, or 0 if the quote at `at` opens no such cell. */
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

/* Returns the offset after it. Markdown writes a bar in a cell as `\|`. */
static size_t scan_plain_cell(Stream *stream, size_t at, char separator, Text *cell) {
    text_cut(cell, 0);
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

/* Puts the cell at `*at` in table->cell, and moves past it. False for the last of its row. */
static bool scan_cell(Table *table, Stream *stream, char separator, size_t *at) {
    size_t end = *at;
    while (stream_at(stream, end) == ' ' && separator != ' ') {
        end++;
    }
    text_cut(&table->cell, 0);
    end =
        stream_at(stream, end) == '"' ? scan_quoted_cell(stream, end, separator, &table->cell) : 0;
    if (end == 0) {
        end = scan_plain_cell(stream, *at, separator, &table->cell);
    }
    const char next = stream_at(stream, end);
    *at = end + (next != '\0' ? 1 : 0);
    return next == separator;
}

/* A header names the moves and some other column, or else two things that a record has. Returns how
 * many names are known, or 0 for a line that is no header. They are left in table->row. */
static int32_t scan_header(Table *table, Stream *stream, char separator, size_t *length) {
    int32_t known = 0;
    int32_t named = 0;
    bool has_moves = false;
    bool has_more = true;
    text_cut(&table->row, 0);
    for (int32_t column = 0; has_more && column < MOST_COLUMNS; column++) {
        has_more = scan_cell(table, stream, separator, length);
        const char *name = trim(table->cell.data);
        const FieldKind kind = field_named(name).kind;
        known += kind != FIELD_UNKNOWN;
        named += name[0] != '\0';
        has_moves |= kind == FIELD_MOVES;
        property_add(&table->row, name, "");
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

/* Takes the names in table->row. In `Black,Rating,White,Rating`, a name that comes twice is about
 * the player before it. */
static void set_header(Table *table, char separator) {
    const char *player = NULL;
    int32_t index = 0;
    table->separator = separator;
    table->moves_column = NO_COLUMN;
    text_cut(&table->header, 0);
    for (Property column = {0}; property_next(&table->row, &column); index++) {
        const Field field = field_named(column.name);
        if (field.kind == FIELD_TAG && (field.tag == TAG_BLACK || field.tag == TAG_WHITE)) {
            player = column.name;
        } else if (field.kind == FIELD_MOVES) {
            table->moves_column = index;
        } else if (player != NULL && column.name[0] != '\0' &&
                   is_named_twice(&table->row, column)) {
            text_printf(&table->header, "%s ", player);
        }
        text_append(&table->header, column.name, strlen(column.name) + 1);
    }
}

/* Most lines are no header, and this sees it quickly. Each known name has three bytes of letters.
 */
static bool may_have_name(const char *line) {
    int32_t letters = 0;
    for (; *line != '\0' && letters < 3; line++) {
        letters = isalpha((unsigned char)*line) || !isascii(*line) ? letters + 1 : 0;
    }
    return letters == 3;
}

/* Besides the usual ones: that of a `sep=` line, or else the first symbol, if it stands between two
 * words with no space. */
static char other_separator(const Table *table, const char *line) {
    const char *at = line;
    while (isalpha((unsigned char)*at) || *at == ' ' || *at == '_') {
        at++;
    }
    const bool is_between_words = ispunct((unsigned char)*at) && strchr("\"'-;,|", *at) == NULL &&
                                  isalpha((unsigned char)at[1]);
    return (char)(table->declared_separator == '\0' && is_between_words
                      ? *at
                      : table->declared_separator);
}

bool table_take_header(Table *table, Stream *stream, const char *line) {
    if (!may_have_name(line)) {
        return false;
    }
    const char *declared = line + prefix_length(line, "sep=");
    if (declared > line &&
        (*declared == '\0' || declared[1 + strspn(declared + 1, ",;\t")] == '\0')) {
        table->declared_separator = (char)(*declared != '\0' ? *declared : ' ');
        stream_skip(stream, stream_find(stream, 0, "\n") + 1);
        return true;
    }
    const char separators[] = {'\t', ';', ',', '|', other_separator(table, line), '\0'};
    int32_t most = 0;
    size_t header_length = 0;
    for (const char *separator = separators; *separator != '\0'; separator++) {
        size_t length = 0;
        const int32_t known =
            strchr(line, *separator) != NULL ? scan_header(table, stream, *separator, &length) : 0;
        if (known > most && longest_run(line) < 2) {
            most = known;
            header_length = length;
            set_header(table, *separator);
        }
    }
    stream_skip(stream, header_length);
    return most > 0;
}

/* Whether the moves go on in the next cell, as in `f5,d6,c3`. */
static bool game_spills(const Table *table) {
    Property cell = {0};
    while (property_next(&table->row, &cell) && cell.value != table->game) {
    }
    Run run;
    return longest_run(table->game) <= 2 && property_next(&table->row, &cell) &&
           field_named(cell.name).kind != FIELD_OPENING && run_find(cell.value, &run) &&
           run.is_first && run.next_word.kind == TOKEN_END &&
           run.squares == longest_run(table->game);
}

/* For a cell of moves that has none. */
static void warn_unless_bye(Builder *builder, const char *cell) {
    if (has_letter(cell)) {
        builder_warn(builder, _("a row is passed over, since '%s' is not a game"),
                     excerpt(cell).text);
    }
}

/* A line with no square cannot be a game, so it is scanned only as far as its cell of moves. */
static void check_row_without_moves(Table *table, Stream *stream, Builder *builder) {
    size_t at = 0;
    int32_t column = 0;
    bool has_more;
    while ((has_more = scan_cell(table, stream, table->separator, &at)) &&
           column < table->moves_column) {
        column++;
    }
    if (column == table->moves_column && (has_more || column > 0)) {
        warn_unless_bye(builder, trim(table->cell.data));
    }
}

/* False for a line with more cells than the header. */
static bool scan_cells(Table *table, Stream *stream, bool *is_full) {
    const char *name = table->header.data;
    const char *const names_end = name + table->header.length;
    text_cut(&table->row, 0);
    table->length = 0;
    for (bool has_more = true; has_more;) {
        has_more = scan_cell(table, stream, table->separator, &table->length);
        const char *value = trim(table->cell.data);
        if (name < names_end) {
            property_add(&table->row, name, value);
            name += strlen(name) + 1;
        } else if (value[0] != '\0') {
            return false;
        }
    }
    *is_full = name == names_end;
    return true;
}

bool table_scan_row(Table *table, Stream *stream, Builder *builder, const char *line) {
    if (table->separator == '\0' || line[0] == '\0') {
        return false;
    }
    builder->line = stream->line;
    /* A quoted cell may go on to the line that has the moves. */
    const bool is_quoted = strchr(line, '"') != NULL || stream_at(stream, 0) == '"';
    if (!is_quoted && !has_square(line) && !position_find(line, &(PositionText){0})) {
        check_row_without_moves(table, stream, builder);
        return false;
    }
    bool is_full = false;
    const bool fits = scan_cells(table, stream, &is_full);
    const bool has_separator = is_quoted || strchr(line, table->separator) != NULL;
    table->game = fits && has_separator ? fields_find_game(builder, &table->row) : NULL;
    if (table->game != NULL ? !game_spills(table) : is_full && table->moves_column != NO_COLUMN) {
        return true;
    }
    Run run;
    if ((!fits || table->game != NULL) && run_find(line, &run) && !run.is_first) {
        builder_warn(builder, _("a row does not fit its header, so only its moves are read"));
    }
    return false;
}

void table_take_row(Table *table, Stream *stream, Builder *builder) {
    if (table->game != NULL) {
        fields_read(builder, &table->row, table->game);
    }
    int32_t column = 0;
    for (Property cell = {0}; table->game == NULL && property_next(&table->row, &cell); column++) {
        if (column == table->moves_column) {
            warn_unless_bye(builder, cell.value);
        } else if (longest_run(cell.value) > 1) {
            movetext_warn_of_moves(builder, cell.value);
        }
    }
    stream_skip(stream, table->length);
}
