#include "rows.h"

#include "sides.h"

#include "base/utf8.h"

#include <string.h>

/* The middle rows of a numbered grid may leave the first four armies out. */
enum { FEWEST_CELLS = BOARD_SIDE - 2, MOST_DIGITS = 2 };

/* Returns its length, or 0. */
static size_t cell_scan(const char *text, Cell *cell) {
    static const char *const empties[] = {"-", ".", "_", "+", "·", "・", "🟩"};
    Side side;
    const size_t digits = strspn(text, "0123456789");
    const size_t length = army_scan(text, &side);
    *cell = (Cell){.kind = CELL_EMPTY};
    if (digits > 0) {
        cell->kind = CELL_NUMBER;
        for (size_t i = 0; i < digits && i < MOST_DIGITS; i++) {
            cell->number = cell->number * 10 + text[i] - '0';
        }
        return digits <= MOST_DIGITS ? digits : 0;
    }
    if (length > 0) {
        cell->kind = side == SIDE_WHITE ? CELL_WHITE : CELL_BLACK;
        if (*text == '*') {
            cell->kind = CELL_STAR;
        }
        return length;
    }
    for (size_t i = 0; i < COUNT_OF(empties); i++) {
        if (strncmp(text, empties[i], strlen(empties[i])) == 0) {
            return strlen(empties[i]);
        }
    }
    return 0;
}

static bool add_cell(Row *row, Cell cell) {
    if (row->count == ROW_MOST_CELLS) {
        return false;
    }
    row->cells[row->count++] = cell;
    return true;
}

/* Between two rules is one cell. It may be blank, or have marks round it, as on our own screen. */
static bool ruled_cell_scan(const char *text, const char *end, Cell *cell) {
    *cell = (Cell){.kind = CELL_EMPTY};
    while (text < end) {
        Cell found;
        const size_t length = cell_scan(text, &found);
        if (length == 0 && strchr(" \t\"()[]<>", *text) == NULL) {
            return false;
        }
        if (length > 0 && found.kind != CELL_EMPTY) {
            if (cell->kind != CELL_EMPTY) {
                return false;
            }
            *cell = found;
        } else if (strncmp(text, "--", 2) == 0) {
            return false; /* a border */
        }
        text += length > 0 ? length : 1;
    }
    return true;
}

static void scan_ruled(const char *line, char rule, Row *row) {
    if (rule == '|' && *line == '|') {
        line++;
    }
    for (;;) {
        const char *end = line + strcspn(line, (const char[]){rule, '\0'});
        const bool after_frame = rule == '|' && *line == '\0';
        Cell cell;
        row->has_words = !ruled_cell_scan(line, end, &cell);
        if (row->has_words || after_frame) {
            return;
        }
        const bool had_room = add_cell(row, cell);
        if (!had_room || *end == '\0') {
            return;
        }
        line = end + 1;
    }
}

/* Whether the row has its number on both sides, after which anything may come: Edax draws a second
 * board there. */
static bool is_closed(const Row *row) {
    const Cell *first = &row->cells[0];
    const Cell *last = &row->cells[BOARD_SIDE + 1];
    return row->count == BOARD_SIDE + 2 && first->kind == CELL_NUMBER &&
           last->kind == CELL_NUMBER && first->number == last->number;
}

/* Edax's has only numbers. One with armies is another position, which must not be lost. */
static bool has_second_board(const char *rest) {
    int32_t cells = 0;
    Cell cell;
    for (rest += strspn(rest, " \t0123456789"); *rest != '\0'; rest += strspn(rest, " \t")) {
        const size_t length = cell_scan(rest, &cell);
        if (length == 0 || cell.kind == CELL_NUMBER) {
            break;
        }
        cells++;
        rest += length;
    }
    return cells >= BOARD_SIDE;
}

/* False for too many cells. A word counts only if it is all cells. */
static bool scan_spaced(const char *line, Row *row) {
    static const char gaps[] = " \t|,;";
    for (line += strspn(line, gaps); *line != '\0' && !is_closed(row); line += strspn(line, gaps)) {
        const char *end = line + strcspn(line, gaps);
        const int32_t before = row->count;
        Cell cell;
        for (size_t length; line < end && (length = cell_scan(line, &cell)) > 0; line += length) {
            if (!add_cell(row, cell)) {
                return false;
            }
        }
        if (is_closed(row) && has_second_board(end)) {
            return false;
        }
        if (line < end) {
            row->count = before;
            row->has_words = true;
            break;
        }
    }
    return true;
}

/* The character that rules the line into at least eight fields, or '\0'. */
static char find_rule(const char *line) {
    for (const char *rule = "|\t,;"; *rule != '\0'; rule++) {
        int32_t count = 0;
        for (const char *at = line; (at = strchr(at, *rule)) != NULL; at++) {
            count++;
        }
        if (count >= BOARD_SIDE - 1) {
            return *rule;
        }
    }
    return '\0';
}

bool row_scan(const char *line, Row *row) {
    *row = (Row){0};
    const bool fits = scan_spaced(line, row);
    const char rule = find_rule(line);
    /* A ruled row's blank cells show only by their rules. */
    if (rule != '\0' && !is_closed(row)) {
        *row = (Row){0};
        scan_ruled(line, rule, row);
    } else if (!fits) {
        return false;
    }
    return row->count >= (row->has_words ? BOARD_SIDE : FEWEST_CELLS);
}

bool row_is_suggested(const char *line) {
    int32_t symbols = 0;
    int32_t words = 0;
    for (line += strspn(line, " \t|"); *line != '\0'; line += strspn(line, " \t|")) {
        const char *end = line + strcspn(line, " \t|");
        utf8_next(&line);
        if (line == end) {
            symbols++;
        } else {
            words++;
        }
        line = end;
    }
    return symbols >= BOARD_SIDE && symbols > words;
}
