#include "table.h"

#include "fields.h"
#include "movetext.h"
#include "position.h"

#include <string.h>

enum { MOST_COLUMNS = 256 };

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
        end = stream_find(stream, *at, (const char[]){separator, '\n', '\0'});
        text_cut(&table->cell, 0);
        text_append(&table->cell, stream_peek(stream, 0) + *at, end > *at ? end - *at : 0);
    }
    const char next = stream_at(stream, end);
    *at = end + (next != '\0' ? 1 : 0);
    return next == separator;
}

/* A header names the moves and some other column, or else two things that a record has. Returns how
 * many names are known, or 0 for a line that is no header. They are left in table->row. */
static int32_t scan_header(Table *table, Stream *stream, char separator, size_t *length,
                           bool *has_moves) {
    int32_t known = 0;
    int32_t named = 0;
    bool has_more = true;
    text_cut(&table->row, 0);
    for (int32_t column = 0; has_more && column < MOST_COLUMNS; column++) {
        has_more = scan_cell(table, stream, separator, length);
        const char *name = trim(table->cell.data);
        const FieldKind kind = field_named(name).kind;
        known += kind != FIELD_UNKNOWN;
        named += name[0] != '\0';
        *has_moves |= kind == FIELD_MOVES;
        text_append(&table->row, name, strlen(name) + 1);
    }
    return !has_more && (known >= 2 || (*has_moves && named >= 2)) ? known : 0;
}

/* Most lines are no header, and this sees it quickly. Each known name has three letters. */
static bool has_three_letters(const char *line) {
    int32_t letters = 0;
    for (; *line != '\0' && letters < 3; line++) {
        letters = ascii_lower(*line) >= 'a' && ascii_lower(*line) <= 'z' ? letters + 1 : 0;
    }
    return letters == 3;
}

bool table_take_header(Table *table, Stream *stream, const char *line) {
    if (!has_three_letters(line)) {
        return false;
    }
    const char *declared = line + prefix_length(line, "sep=");
    if (declared > line &&
        (*declared == '\0' || declared[1 + strspn(declared + 1, ",;\t")] == '\0')) {
        table->declared_separator = (char)(*declared != '\0' ? *declared : ' ');
        stream_skip(stream, stream_find(stream, 0, "\n") + 1);
        return true;
    }
    const char separators[] = {'\t', ';', ',', '|', table->declared_separator, '\0'};
    int32_t most = 0;
    size_t header_length = 0;
    for (const char *separator = separators; *separator != '\0'; separator++) {
        size_t length = 0;
        bool names_moves = false;
        const int32_t known = strchr(line, *separator) != NULL
                                  ? scan_header(table, stream, *separator, &length, &names_moves)
                                  : 0;
        if (known > most && longest_run(line) < 2) {
            most = known;
            header_length = length;
            table->separator = *separator;
            table->names_moves = names_moves;
            text_cut(&table->header, 0);
            text_append(&table->header, table->row.data, table->row.length);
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
           run.opens_text && run.stop.kind == TOKEN_END && run.squares == longest_run(table->game);
}

bool table_scan_row(Table *table, Stream *stream, const Builder *builder, const char *line) {
    /* A quoted cell may go on to the line that has the moves. */
    if (table->separator == '\0' || !(has_square(line) || strchr(line, '"') != NULL ||
                                      position_find(line, &(PositionText){0}))) {
        return false;
    }
    const char *name = table->header.data;
    const char *const names_end = name + table->header.length;
    int32_t squares = 0;
    int32_t count = 0;
    text_cut(&table->row, 0);
    table->length = 0;
    for (bool has_more = true; has_more; count++) {
        has_more = scan_cell(table, stream, table->separator, &table->length);
        const char *value = trim(table->cell.data);
        if (name == names_end) {
            if (value[0] != '\0') {
                return false;
            }
            continue;
        }
        property_add(&table->row, name, value);
        squares = max32(squares, longest_run(value));
        name += strlen(name) + 1;
    }
    table->game = count > 1 ? fields_find_game(builder, &table->row) : NULL;
    if (table->game != NULL) {
        return !game_spills(table);
    }
    return name == names_end && (squares == 0 || table->names_moves);
}

void table_take_row(Table *table, Stream *stream, Builder *builder) {
    if (table->game != NULL) {
        fields_read(builder, &table->row, table->game);
    }
    for (Property cell = {0}; table->game == NULL && property_next(&table->row, &cell);) {
        if (longest_run(cell.value) > 1) {
            movetext_warn_of_moves(builder, cell.value);
        }
    }
    stream_skip(stream, table->length);
}
