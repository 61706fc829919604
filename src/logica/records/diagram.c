#include "diagram.h"

#include "sides.h"
#include "tokens.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <ctype.h>
#include <string.h>

enum {
    FEWEST_CELLS = BOARD_SIDE - 2, /* a score sheet may leave the first four discs out */
    FEWEST_ROWS = 3,  /* for something that is refused as a diagram, rather than passed over */
    MOST_BORDERS = 3, /* lines between two rows */
    MIDDLE = BOARD_SIDE / 2
};

#define CENTRE (BOARD_START.own | BOARD_START.other)

/* ---- One row ---- */

/* Returns its length, or 0. A score sheet that has `()` for White has `##` for Black. */
static size_t cell_scan(const char *text, bool has_wide_discs, int8_t *cell) {
    static const char *const empties[] = {"·", "・", "🟩"};
    if (isdigit((unsigned char)text[0])) {
        const bool has_two = isdigit((unsigned char)text[1]) != 0;
        *cell = (int8_t)(has_two ? (text[0] - '0') * 10 + text[1] - '0' : text[0] - '0');
        return !has_two ? 1 : isdigit((unsigned char)text[2]) ? 0 : 2;
    }
    if (has_wide_discs && prefix_length(text, "()") + prefix_length(text, "##") > 0) {
        *cell = *text == '#' ? CELL_BLACK : CELL_WHITE;
        return 2;
    }
    *cell = CELL_EMPTY;
    if (*text == '-' || *text == '.' || *text == '_' || *text == '+') {
        return 1;
    }
    for (size_t i = 0; i < COUNT_OF(empties); i++) {
        if (prefix_length(text, empties[i]) > 0) {
            return strlen(empties[i]);
        }
    }
    Side side = SIDE_BLACK;
    const bool is_move = ascii_lower(*text) == 'b' && isdigit((unsigned char)text[1]);
    const size_t length = is_move ? 0 : disc_scan(text, &side);
    *cell = (int8_t)(*text == '*' ? CELL_STAR : side == SIDE_BLACK ? CELL_BLACK : CELL_WHITE);
    return length;
}

/* Between two separators is one cell. It may be blank, or have marks round it, as on our own
 * screen. */
static bool separated_cell_scan(const char *text, const char *end, int8_t *cell) {
    *cell = CELL_EMPTY;
    while (text < end) {
        int8_t found;
        const size_t length = cell_scan(text, true, &found);
        if (length == 0
                ? strchr(" \t\"()[]<>", *text) == NULL
                : prefix_length(text, "--") > 0 || (found != CELL_EMPTY && *cell != CELL_EMPTY)) {
            return false;
        }
        *cell = (int8_t)(length > 0 && found != CELL_EMPTY ? found : *cell);
        text += length > 0 ? length : 1;
    }
    return true;
}

static void scan_separated(const char *line, char separator, Row *row) {
    line += separator == '|' && *line == '|';
    while (row->count < ROW_MOST_CELLS && (separator != '|' || *line != '\0')) {
        const char *end = line;
        while (*end != separator && *end != '\0') {
            end++;
        }
        row->has_words = !separated_cell_scan(line, end, &row->cells[row->count]);
        row->count = (int8_t)(row->count + !row->has_words);
        if (row->has_words || *end == '\0') {
            return;
        }
        line = end + 1;
    }
}

/* Whether the row has its number on both sides. Anything may follow, as Edax's second board does.
 */
static bool is_closed(const Row *row) {
    return row->count == BOARD_SIDE + 2 && row->cells[0] >= 0 &&
           row->cells[0] == row->cells[BOARD_SIDE + 1];
}

/* Edax's has only numbers. One with discs is another position, which must not be lost. */
static bool has_second_board(const char *rest) {
    int32_t cells = 0;
    int8_t cell;
    rest += strspn(rest, " \t0123456789");
    for (size_t length; (length = cell_scan(rest, false, &cell)) > 0 && cell < 0; cells++) {
        rest += length + strspn(rest + length, " \t");
    }
    return cells >= BOARD_SIDE;
}

/* A word counts only if it is all cells. With too many, the row is left with none. */
static void scan_spaced(const char *line, Row *row) {
    static const char gaps[] = " \t|,;";
    const bool has_wide_discs = strstr(line, "()") != NULL;
    for (line += strspn(line, gaps); *line != '\0' && !is_closed(row); line += strspn(line, gaps)) {
        const int8_t before = row->count;
        int8_t cell;
        for (size_t length; (length = cell_scan(line, has_wide_discs, &cell)) > 0; line += length) {
            if (row->count == ROW_MOST_CELLS) {
                row->count = 0;
                return;
            }
            row->cells[row->count++] = cell;
        }
        if (strchr(gaps, *line) == NULL) {
            row->count = before;
            row->has_words = true;
            return;
        }
    }
    row->count = (int8_t)(is_closed(row) && has_second_board(line) ? 0 : row->count);
}

/* The character that splits the line into at least eight fields, or '\0'. */
static char find_separator(const char *line) {
    static const char separators[] = "|\t,;";
    int32_t counts[sizeof separators] = {0};
    for (; (line = strpbrk(line, separators)) != NULL; line++) {
        if (++counts[strchr(separators, *line) - separators] == BOARD_SIDE - 1) {
            return *line;
        }
    }
    return '\0';
}

static bool row_scan(const char *line, Row *row) {
    const char separator = find_separator(line);
    *row = (Row){0};
    if (separator != '\0') {
        scan_separated(line, separator, row);
    }
    if (row->count < BOARD_SIDE) {
        *row = (Row){0};
        scan_spaced(line, row);
    }
    return row->count >= FEWEST_CELLS;
}

/* Whether a line is mostly single symbols, as a row would be in symbols that we do not know. */
static bool looks_like_row(const char *line) {
    int32_t symbols = 0;
    int32_t words = 0;
    while (*line != '\0' && words < BOARD_SIDE && symbols < SQUARE_COUNT / 2) {
        if (*line == ' ' || *line == '\t' || *line == '|') {
            line++;
            continue;
        }
        utf8_next(&line);
        const char *after_first = line;
        while (*line != '\0' && *line != ' ' && *line != '\t' && *line != '|') {
            line++;
        }
        *(line == after_first ? &symbols : &words) += 1;
    }
    return symbols >= BOARD_SIDE && *line == '\0';
}

static bool row_has(const Row *row, int8_t least, int8_t most) {
    for (int32_t i = 0; i < row->count; i++) {
        if (row->cells[i] >= least && row->cells[i] <= most) {
            return true;
        }
    }
    return false;
}

static bool is_blank_row(const Row *row) {
    return !row_has(row, CELL_STAR, CELL_BLACK) && !row_has(row, 0, INT8_MAX);
}

/* ---- Gathering rows ---- */

bool diagram_is_border(const char *line) {
    Side side;
    char column = 'a';
    for (const char *at = line; *at != '\0'; at++) {
        if ((isdigit((unsigned char)*at) || letter_length(at) > 0) &&
            (ascii_lower(*at) != column++ || isalnum((unsigned char)at[1]))) {
            return column > 'a' + BOARD_SIDE && longest_run(line) == 0;
        }
    }
    /* One disc alone is a side to move. */
    return column == 'a' ? line[0] == '\0' || line[disc_scan(line, &side)] != '\0'
                         : column == 'a' + BOARD_SIDE;
}

/* Only a row that directly follows the eighth counts against the board. A blank one at either end
 * is a border. */
static void add_ninth_row(Diagram *diagram, const Row *row) {
    if (is_blank_row(&diagram->rows[0])) {
        memmove(diagram->rows, diagram->rows + 1, (BOARD_SIDE - 1) * sizeof *row);
        diagram->rows[BOARD_SIDE - 1] = *row;
        diagram->has_border_above = true;
    } else {
        diagram->has_extra_row |= !is_blank_row(row);
    }
}

bool diagram_add(Diagram *diagram, const char *line) {
    Row row = {0};
    const bool is_long = strnlen(line, FEWEST_CELLS) == FEWEST_CELLS;
    const bool is_row =
        is_long && row_scan(line, &row) && (!row.has_words || longest_run(line) < 2);
    if (!is_row && (diagram->count > 0 || is_long) && diagram_is_border(line)) {
        return diagram->count > 0 && diagram->count < BOARD_SIDE &&
               ++diagram->borders <= MOST_BORDERS;
    }
    if (!is_row) {
        if (!is_long || diagram->count == BOARD_SIDE || !looks_like_row(line) ||
            longest_run(line) > 0 || position_find(line, &(PositionText){0})) {
            return false;
        }
        row = (Row){0};
        diagram->is_unreadable = true;
    }
    if (diagram->count < BOARD_SIDE) {
        diagram->rows[diagram->count++] = row;
    } else {
        add_ninth_row(diagram, &row);
    }
    diagram->borders = 0;
    if (row.has_words || is_closed(&row)) {
        PositionText *position = &diagram->position;
        position->has_mover = position->has_mover || mover_find(line, &position->mover);
    }
    return true;
}

/* ---- The board ---- */

static bool is_numbered(const Diagram *diagram, int32_t first, int32_t step) {
    for (int32_t i = 0; i < BOARD_SIDE; i++) {
        if (diagram->rows[i].cells[0] != first + i * step) {
            return false;
        }
    }
    return true;
}

/* Copies the row that is numbered `number` from `from` to `to`. False unless it has eight cells,
 * followed by nothing but its number or the start of a remark. */
static bool place_row(const int8_t *from, int32_t count, int32_t number, bool has_words,
                      int8_t *to) {
    const bool has_six =
        count == FEWEST_CELLS || (count == FEWEST_CELLS + 1 && from[FEWEST_CELLS] == number);
    if (has_six && (number == MIDDLE || number == MIDDLE + 1) && from[MIDDLE - 1] >= 0) {
        memcpy(to, from, MIDDLE - 1);
        memcpy(to + MIDDLE + 1, from + MIDDLE - 1, MIDDLE - 1);
        return true;
    }
    memcpy(to, from, BOARD_SIDE);
    return count == BOARD_SIDE || (count > BOARD_SIDE && (from[BOARD_SIDE] == number ||
                                                          (count == BOARD_SIDE + 1 && has_words)));
}

/* Returns the number of a row that does not fit, or 0. */
static int32_t place_rows(const Diagram *diagram, int8_t cells[SQUARE_COUNT]) {
    const bool upwards = is_numbered(diagram, BOARD_SIDE, -1);
    const int32_t labels = upwards || is_numbered(diagram, 1, 1) ? 1 : 0;
    memset(cells, CELL_EMPTY, SQUARE_COUNT);
    for (int32_t i = 0; i < BOARD_SIDE; i++) {
        const Row *row = &diagram->rows[i];
        const int32_t number = upwards ? BOARD_SIDE - i : i + 1;
        if (!place_row(row->cells + labels, row->count - labels, number, row->has_words,
                       cells + square_at(0, number - 1))) {
            return number;
        }
    }
    return 0;
}

static Squares squares_with(const int8_t cells[SQUARE_COUNT], int32_t least, int32_t most) {
    Squares squares = 0;
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        squares |= cells[square] >= least && cells[square] <= most ? square_bit(square) : 0;
    }
    return squares;
}

/* Spreadsheets put 0 where nothing was played. */
static bool starts_at_move_one(const PositionText *position, const int8_t cells[SQUARE_COUNT]) {
    const Squares taken = position->discs[SIDE_BLACK] | position->discs[SIDE_WHITE];
    return squares_with(cells, 1, INT8_MAX) != 0 && (taken == 0 || taken == CENTRE);
}

bool diagram_finish(Diagram *diagram) {
    bool has_discs = false;
    bool has_others = false;
    for (int32_t i = 0; i < diagram->count; i++) {
        has_discs |= row_has(&diagram->rows[i], CELL_WHITE, CELL_BLACK);
        has_others |= !is_blank_row(&diagram->rows[i]);
    }
    /* Numbers alone may be any table, unless they have the shape of a board. */
    const bool has_shape = diagram->count == BOARD_SIDE && !diagram->has_extra_row;
    if (diagram->is_unreadable
            ? !has_shape
            : diagram->count < FEWEST_ROWS || !(has_discs || (has_others && has_shape))) {
        return false;
    }
    PositionText *position = &diagram->position;
    int8_t cells[SQUARE_COUNT];
    place_rows(diagram, cells);
    const Squares black = squares_with(cells, CELL_BLACK, CELL_BLACK);
    position->cells = SQUARE_COUNT;
    position->discs[SIDE_BLACK] = black != 0 ? black : squares_with(cells, CELL_STAR, CELL_STAR);
    position->discs[SIDE_WHITE] = squares_with(cells, CELL_WHITE, CELL_WHITE);
    if (starts_at_move_one(position, cells)) {
        if ((position->discs[SIDE_BLACK] | position->discs[SIDE_WHITE]) == 0) {
            position->discs[SIDE_BLACK] = BOARD_START.own;
            position->discs[SIDE_WHITE] = BOARD_START.other;
        }
        position->has_mover = true;
        position->mover = SIDE_BLACK;
    }
    return true;
}

static void play_numbers(Builder *builder, const int8_t cells[SQUARE_COUNT], bool from_one) {
    int32_t number = 1;
    while (!from_one && number < INT8_MAX && squares_with(cells, number, number) == 0) {
        number++;
    }
    for (; squares_with(cells, number, INT8_MAX) != 0; number++) {
        Squares squares = squares_with(cells, number, number);
        if (squares_count(squares) != 1) {
            builder_slip(builder,
                         squares == 0 ? _("the score sheet has no move %d")
                                      : _("the score sheet has move %d more than once"),
                         number);
        }
        for (; squares != 0; squares &= squares - 1) {
            builder_move(builder, (Written){squares_first(squares), NO_SQUARE});
        }
    }
}

void diagram_apply(const Diagram *diagram, Builder *builder) {
    int8_t cells[SQUARE_COUNT];
    const int32_t bad_row = place_rows(diagram, cells);
    /* With a blank row at each end of nine, either may be the border. */
    const bool is_ambiguous =
        diagram->has_border_above && is_blank_row(&diagram->rows[BOARD_SIDE - 1]);
    if (diagram->is_unreadable) {
        builder_fail(builder,
                     _("a diagram that cannot be read; give one board at a time, in X, O and -"));
    } else if (diagram->count != BOARD_SIDE || diagram->has_extra_row || is_ambiguous) {
        builder_fail(builder, _("the diagram does not have 8 rows"));
    } else if (bad_row > 0) {
        builder_fail(builder, _("row %d of the diagram does not have 8 cells"), bad_row);
    } else {
        position_apply(&diagram->position, builder);
        play_numbers(builder, cells, starts_at_move_one(&diagram->position, cells));
    }
}
