#include "columns.h"

#include "tokens.h"

#include <string.h>

/* Replaces `cell` with the one at `text`, and returns where the next starts, or NULL. In quotes a
 * rule is text, and a quote is written twice. */
static const char *take_cell(const char *text, char rule, Text *cell) {
    bool quoted = false;
    text_cut(cell, 0);
    for (; *text != '\0' && (quoted || *text != rule); text++) {
        if (quoted && text[0] == '"' && text[1] == '"') {
            text_char(cell, *text++);
        } else if (*text == '"' && (quoted || cell->length == 0)) {
            quoted = !quoted;
        } else {
            text_char(cell, *text);
        }
    }
    return *text == rule ? text + 1 : NULL;
}

/* Returns how many of its names are known. */
static int32_t scan_names(const char *line, Columns *columns) {
    Text cell = {0};
    int32_t known = 0;
    while (line != NULL && columns->count < MOST_COLUMNS) {
        line = take_cell(line, columns->rule, &cell);
        const Field field = field_named(trim(text_string(&cell)));
        columns->fields[columns->count++] = field;
        if (field.kind != FIELD_UNKNOWN) {
            known++;
        }
    }
    text_free(&cell);
    return known;
}

bool columns_scan_header(const char *line, Columns *columns) {
    for (const char *rule = "\t;,|"; *rule != '\0'; rule++) {
        if (strchr(line, *rule) == NULL) {
            continue;
        }
        Columns header = {.rule = *rule};
        if (scan_names(line, &header) >= 2 && !next_run(line, line, &(MoveRun){0})) {
            *columns = header;
            return true;
        }
    }
    return false;
}

/* `Black` and `White` may also head the two columns of one game's moves. */
bool columns_have_row(const Columns *columns, const char *line) {
    Text cell = {0};
    int32_t count = 0;
    bool has_move_for_name = false;
    for (; columns->count > 0 && line != NULL; count++) {
        line = take_cell(line, columns->rule, &cell);
        const char *text = trim(text_string(&cell));
        const Field *field = &columns->fields[min32(count, columns->count - 1)];
        Written written;
        has_move_for_name |= field->kind == FIELD_TAG &&
                             (field->tag == TAG_BLACK || field->tag == TAG_WHITE) &&
                             text[0] != '\0' && written_scan(text, &written) == strlen(text) &&
                             written.square != SQUARE_PASS;
    }
    text_free(&cell);
    return columns->count > 0 && count == columns->count && !has_move_for_name;
}

void columns_take_fields(const Columns *columns, Text *line, Record *record) {
    Text cell = {0};
    Text others = {0};
    const char *rest = line->data;
    for (int32_t i = 0; i < columns->count && rest != NULL; i++) {
        rest = take_cell(rest, columns->rule, &cell);
        Field field = columns->fields[i];
        field.line = field.value = trim(text_string(&cell));
        MoveRun run;
        /* Whatever its column is called, a long run of moves is the game. */
        const bool has_game =
            next_run(field.value, field.value, &run) && run.squares > LONGEST_OPENING;
        if (field.kind == FIELD_UNKNOWN || has_game) {
            text_printf(&others, "%s%s", others.length > 0 ? "\t" : "", field.value);
        } else {
            field_apply(field, record);
        }
    }
    text_cut(line, 0);
    text_add(line, text_string(&others));
    text_free(&cell);
    text_free(&others);
}
