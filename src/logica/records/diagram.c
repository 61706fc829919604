/* A board drawn in eight rows, with or without coordinates. Numbers on it are moves, in that order,
 * as on a score sheet. */
#include "set_up.h"

#include "mover.h"
#include "rows.h"
#include "sides.h"

#include "base/i18n.h"

#include <ctype.h>
#include <string.h>

enum {
    FEWEST_ROWS = 3,  /* for something that is refused as a diagram, rather than passed over */
    MOST_BORDERS = 3, /* lines between two rows */
    MIDDLE = BOARD_SIDE / 2
};

#define CENTRE (BOARD_START.own | BOARD_START.other)

typedef struct {
    Row rows[BOARD_SIDE + 1]; /* with room to see that there is one too many */
    int32_t row_count;
    bool has_mover;
    Side mover;
} Drawing;

static bool row_has(const Row *row, CellKind kind) {
    for (int32_t i = 0; i < row->count; i++) {
        if (row->cells[i].kind == kind) {
            return true;
        }
    }
    return false;
}

static bool row_has_armies(const Row *row) {
    return row_has(row, CELL_BLACK) || row_has(row, CELL_WHITE);
}

static bool is_blank_row(const Row *row) {
    return !row_has_armies(row) && !row_has(row, CELL_STAR) && !row_has(row, CELL_NUMBER);
}

/* Takes reader->line as the next row, if it is one. */
static bool take_row(RecordReader *reader, Drawing *drawing) {
    if (!row_scan(reader->line.data, &drawing->rows[drawing->row_count])) {
        return false;
    }
    drawing->row_count++;
    if (!drawing->has_mover) {
        drawing->has_mover = mover_find(reader->line.data, &drawing->mover);
    }
    return true;
}

/* Leaves the window after the last row. A ninth counts only if nothing comes between. */
static void gather_rows(RecordReader *reader, Drawing *drawing) {
    size_t after_row = reader->window.at;
    for (int32_t borders = 0; borders <= MOST_BORDERS && reader_line(reader) == LINE_IS_TEXT;) {
        if (take_row(reader, drawing)) {
            after_row = reader->window.at;
            borders = 0;
        } else if (is_decoration(reader->line.data) && drawing->row_count < BOARD_SIDE) {
            borders++;
        } else {
            break;
        }
        if (drawing->row_count > BOARD_SIDE) {
            break;
        }
    }
    reader->window.at = after_row;
}

/* False if reader->line is no row. It stays as it is. */
static bool scan_drawing(RecordReader *reader, Drawing *drawing) {
    drawing->row_count = 0;
    drawing->has_mover = false;
    if (!take_row(reader, drawing)) {
        return false;
    }
    const Lookahead from = reader_look_ahead(reader);
    gather_rows(reader, drawing);
    reader_look_back(reader, from, true);
    return true;
}

/* A blank row at one end of nine is a border. At both, either may be. */
static bool has_border_above(const Drawing *drawing) {
    return drawing->row_count > BOARD_SIDE && is_blank_row(&drawing->rows[0]) &&
           !is_blank_row(&drawing->rows[BOARD_SIDE]);
}

static bool has_border_below(const Drawing *drawing) {
    return drawing->row_count > BOARD_SIDE && !is_blank_row(&drawing->rows[0]) &&
           is_blank_row(&drawing->rows[BOARD_SIDE]);
}

/* Passes over eight lines that look like rows, from reader->line on. False if there are fewer, or
 * all can be read. */
static bool skip_unreadable_board(RecordReader *reader) {
    const char *line = reader->line.data;
    const bool is_heading = tolower((unsigned char)line[strspn(line, " \t|")]) == 'a';
    if (!row_is_suggested(line) || is_heading) {
        return false;
    }
    int32_t rows = 1;
    Row row;
    bool all_known = row_scan(line, &row);
    const Lookahead from = reader_look_ahead(reader);
    while (rows < BOARD_SIDE && reader_line(reader) == LINE_IS_TEXT &&
           row_is_suggested(reader->line.data)) {
        all_known = all_known && row_scan(reader->line.data, &row);
        rows++;
    }
    reader_look_back(reader, from, true);
    return rows == BOARD_SIDE && !all_known;
}

static bool is_drawing(RecordReader *reader) {
    const size_t start = reader->window.at;
    Drawing drawing;
    const bool is_row = scan_drawing(reader, &drawing);
    reader->window.at = start;
    if (!is_row || drawing.row_count < FEWEST_ROWS || has_border_above(&drawing)) {
        return false;
    }
    bool has_armies = false;
    bool has_others = false;
    for (int32_t i = 0; i < drawing.row_count; i++) {
        has_armies |= row_has_armies(&drawing.rows[i]);
        has_others |= !is_blank_row(&drawing.rows[i]);
    }
    /* Numbers alone may be any table, unless they have the shape of a board. */
    return has_armies || (has_others && drawing.row_count == BOARD_SIDE);
}

static bool is_unreadable_board(RecordReader *reader) {
    const size_t start = reader->window.at;
    const bool is_board = skip_unreadable_board(reader);
    reader->window.at = start;
    return is_board;
}

bool is_diagram(RecordReader *reader) {
    return is_drawing(reader) || is_unreadable_board(reader);
}

static bool is_number(Cell cell, int32_t number) {
    return cell.kind == CELL_NUMBER && cell.number == number;
}

static bool is_numbered(const Drawing *drawing, int32_t first, int32_t step) {
    for (int32_t i = 0; i < BOARD_SIDE; i++) {
        if (!is_number(drawing->rows[i].cells[0], first + i * step)) {
            return false;
        }
    }
    return true;
}

/* A score sheet may leave the first four armies out, so that its middle rows have six numbers. */
static bool lacks_centre(const Cell *cells, int32_t count, int32_t number) {
    enum { OUTER_CELLS = BOARD_SIDE - 2 };
    if (count == OUTER_CELLS + 1 && is_number(cells[OUTER_CELLS], number)) {
        count--;
    }
    return count == OUTER_CELLS && (number == MIDDLE || number == MIDDLE + 1) &&
           cells[MIDDLE - 1].kind == CELL_NUMBER;
}

/* Copies the row that is numbered `number` from `from` to `to`. False unless it has eight cells,
 * followed by nothing but its number, blank cells or the start of a remark. */
static bool place_row(const Cell *from, int32_t count, int32_t number, bool has_words, Cell *to) {
    if (lacks_centre(from, count, number)) {
        memcpy(to, from, (MIDDLE - 1) * sizeof *to);
        memcpy(to + MIDDLE + 1, from + MIDDLE - 1, (MIDDLE - 1) * sizeof *to);
        return true;
    }
    if (count < BOARD_SIDE) {
        return false;
    }
    memcpy(to, from, BOARD_SIDE * sizeof *to);
    const bool closed = count == BOARD_SIDE || is_number(from[BOARD_SIDE], number);
    return closed || (count == BOARD_SIDE + 1 && has_words);
}

static bool place_rows(Builder *builder, const Drawing *drawing, Cell cells[SQUARE_COUNT]) {
    const bool upwards = is_numbered(drawing, BOARD_SIDE, -1);
    const int32_t labels = upwards || is_numbered(drawing, 1, 1) ? 1 : 0;
    for (int32_t i = 0; i < BOARD_SIDE; i++) {
        const Row *row = &drawing->rows[i];
        const int32_t number = upwards ? BOARD_SIDE - i : i + 1;
        if (!place_row(row->cells + labels, row->count - labels, number, row->has_words,
                       cells + square_at(0, number - 1))) {
            builder_fail(builder, _("row %d of the diagram does not have 8 cells"), number);
            return false;
        }
    }
    return true;
}

static void find_armies(const Cell cells[SQUARE_COUNT], Squares armies[2]) {
    Squares of_kind[CELL_NUMBER + 1] = {0};
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        of_kind[cells[square].kind] |= square_bit(square);
    }
    armies[SIDE_BLACK] = of_kind[CELL_BLACK] != 0 ? of_kind[CELL_BLACK] : of_kind[CELL_STAR];
    armies[SIDE_WHITE] = of_kind[CELL_WHITE];
}

static int32_t count_numbered(const Cell cells[SQUARE_COUNT], int32_t number, int32_t *square) {
    int32_t count = 0;
    for (int32_t i = 0; i < SQUARE_COUNT; i++) {
        if (is_number(cells[i], number)) {
            *square = i;
            count++;
        }
    }
    return count;
}

static void play_numbers(Builder *builder, const Cell cells[SQUARE_COUNT], int32_t first,
                         int32_t last) {
    for (int32_t number = first; number <= last; number++) {
        Written move = {.target = NO_SQUARE};
        const int32_t count = count_numbered(cells, number, &move.square);
        if (count != 1) {
            builder_fail(builder,
                         count == 0 ? _("the score sheet has no move %d")
                                    : _("the score sheet has move %d more than once"),
                         number);
            return;
        }
        builder_move(builder, move);
    }
}

/* Spreadsheets put 0 where nothing was played. */
static void read_board(RecordReader *reader, const Drawing *drawing,
                       const Cell cells[SQUARE_COUNT]) {
    int32_t first = INT32_MAX;
    int32_t last = 0;
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        if (cells[square].kind == CELL_NUMBER && cells[square].number > 0) {
            first = min32(first, cells[square].number);
            last = max32(last, cells[square].number);
        }
    }
    Squares armies[2];
    find_armies(cells, armies);
    const Squares taken = armies[SIDE_BLACK] | armies[SIDE_WHITE];
    if (last > 0 && (taken == 0 || taken == CENTRE)) {
        first = 1;
        if (taken == CENTRE) {
            builder_set_start(&reader->builder, position_of(armies, SIDE_BLACK));
        }
    } else if (drawing->has_mover) {
        builder_set_start(&reader->builder, position_of(armies, drawing->mover));
    } else {
        start_with_mover_nearby(reader, armies);
    }
    play_numbers(&reader->builder, cells, first, last);
}

void read_diagram(RecordReader *reader) {
    Drawing drawing;
    Cell cells[SQUARE_COUNT] = {0};
    const size_t start = reader->window.at;
    if (skip_unreadable_board(reader)) {
        builder_fail(&reader->builder,
                     _("a diagram that cannot be read; give one board at a time, in X, O and -"));
        return;
    }
    reader->window.at = start;
    scan_drawing(reader, &drawing);
    if (drawing.row_count != BOARD_SIDE && !has_border_below(&drawing)) {
        builder_fail(&reader->builder, _("the diagram does not have 8 rows"));
    } else if (place_rows(&reader->builder, &drawing, cells)) {
        read_board(reader, &drawing, cells);
    }
}
