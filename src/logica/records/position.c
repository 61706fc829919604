/* Starting positions. One may be written on a line, as OBF's 64 cells, as GGF's `[8 ... *]` or as a
 * FEN. Or it may be a diagram of eight rows, ruled in any way: `3 - X O -`, `|X|O| |`, `--XO--` or
 * `12,7,,o`. Numbers on a diagram's squares are the moves of a score sheet. */
#include "syntax.h"

#include "base/i18n.h"
#include "base/unicode.h"

#include <ctype.h>
#include <string.h>

/* ---- A position on one line ---- */

#define CELLS "XxOoBbWw*#.-"

/* Far fewer than 64 cells are enough to be taken for a position, so that one which was cut short is
 * reported. */
enum {
    MIN_POSITION_CELLS = 24,
    MIN_POSITION_DISCS = 4,
    MIN_FEN_LENGTH = sizeof "8/8/8/8/8/8/p7" - 1
};

static void scan_mover(PositionText *position) {
    const char *at = position->rest + strspn(position->rest, " \t,;|\"");
    const size_t length = mover_scan(at, &position->mover);
    position->has_mover = length > 0;
    position->rest = length > 0 ? at + length : position->rest;
}

/* Returns the length of a group of cells. A last letter with a digit after it begins a move, and is
 * not a cell. */
static size_t group_length(const char *text) {
    const size_t length = strspn(text, CELLS);
    const bool into_move = length > 0 && isalpha((unsigned char)text[length - 1]) &&
                           isdigit((unsigned char)text[length]);
    return into_move ? length - 1 : length;
}

/* Whether the side to move is at `text`, touching the last cell, rather than one cell too many. */
static bool is_touching_mover(const char *text) {
    Side side;
    const char *after = text + mover_scan(text, &side);
    return after > text && mover_scan(after + strspn(after, " \t"), &side) == 0;
}

/* Reads groups of cells until there are 64. The groups must be of one width, which excludes a
 * bullet or a name before them, and the side to move after them. Returns whether they are meant as
 * a position: a ruled line also has many dashes, but has no letters for discs and no side to
 * move. */
static bool scan_cells(const char *text, PositionText *position) {
    const size_t width = group_length(text);
    int32_t letters = 0;
    *position = (PositionText){.start = text, .rest = text};
    for (size_t length = width; length > 0 && position->cells < SQUARE_COUNT;
         length = group_length(text)) {
        const size_t wanted = (size_t)(SQUARE_COUNT - position->cells);
        if (length > wanted && is_touching_mover(text + wanted)) {
            length = wanted;
        } else if (length > width + 1 || (length == 1 && width > 1 && wanted < SQUARE_COUNT)) {
            break;
        }
        for (const char *end = text + length; text < end; text++, position->cells++) {
            Side side;
            if (*text != '-' && *text != '.' && position->cells < SQUARE_COUNT &&
                disc_scan(text, &side) > 0) {
                position->discs[side] |= square_bit(position->cells);
            }
            letters += isalpha((unsigned char)*text) != 0;
        }
        position->rest = text;
        text += strspn(text, " \t");
    }
    if (position->cells < MIN_POSITION_CELLS) {
        return false;
    }
    const char *end = position->rest;
    scan_mover(position);
    const bool is_position = position->cells == SQUARE_COUNT
                                 ? letters > 0 || position->has_mover
                                 : letters >= (position->has_mover ? 1 : MIN_POSITION_DISCS);
    position->rest = is_position ? position->rest : end;
    return is_position;
}

static bool find_cells(const char *line, PositionText *position) {
    for (const char *at = line; (at = strpbrk(at, CELLS)) != NULL;) {
        position->rest = at;
        if ((at == line || !isalnum((unsigned char)at[-1])) && scan_cells(at, position)) {
            return true;
        }
        at = position->rest > at ? position->rest : at + strspn(at, CELLS);
    }
    return false;
}

/* PGN's FEN, in `p` and `P`, starts with row 8. One in `b` and `w` starts with row 1. */
static void scan_fen(const char *text, size_t length, PositionText *position) {
    *position = (PositionText){.start = text, .rest = text + length};
    int32_t cell = 0;
    for (; text < position->rest && cell < SQUARE_COUNT; text++) {
        if (isdigit((unsigned char)*text)) {
            cell += *text - '0';
        } else if (*text != '/') {
            const bool is_pgn = ascii_lower(*text) == 'p';
            const int32_t row = is_pgn ? BOARD_SIDE - 1 - square_row(cell) : square_row(cell);
            const bool is_black = *text == 'p' || ascii_lower(*text) == 'b';
            position->discs[is_black ? SIDE_BLACK : SIDE_WHITE] |=
                square_bit(square_at(square_column(cell++), row));
        } else if (cell % BOARD_SIDE != 0) {
            break;
        }
    }
    position->cells = text == position->rest && cell == SQUARE_COUNT ? SQUARE_COUNT : 0;
    scan_mover(position);
}

static bool find_fen(const char *line, PositionText *position) {
    static const char symbols[] = "pPbBwW12345678/";
    for (const char *at = line; (at = strpbrk(at, symbols)) != NULL;) {
        const size_t length = strspn(at, symbols);
        int32_t rows = 1;
        bool has_disc = false;
        for (size_t i = 0; i < length; i++) {
            rows += at[i] == '/';
            has_disc |= isalpha((unsigned char)at[i]) != 0;
        }
        if (rows >= BOARD_SIDE - 1 && (has_disc || prefix_length(at, "8/8/8/8/8/8/8/8") > 0)) {
            scan_fen(at, length, position);
            return true;
        }
        at += length;
    }
    return false;
}

bool position_find(const char *line, PositionText *position) {
    if (strnlen(line, MIN_FEN_LENGTH) < MIN_FEN_LENGTH ||
        !((strchr(line, '/') != NULL && find_fen(line, position)) || find_cells(line, position))) {
        return false;
    }
    position->has_mover = position->has_mover || mover_find(line, &position->mover);
    return true;
}

void position_apply(const PositionText *position, Builder *builder) {
    if (position->cells == 0) {
        builder_fail(builder, _("the starting position is not an 8 by 8 board"));
    } else if (position->cells != SQUARE_COUNT) {
        builder_fail(builder, _("a position needs 64 squares, each X, O or -, but has %d"),
                     position->cells);
    } else if (!position->has_mover) {
        builder_fail(builder,
                     _("the position has no side to move; add X or O, or \"Black to move\""));
    } else {
        builder_set_start(builder, position_of(position->discs, position->mover));
    }
}

/* Whether the text after a position's `;` is a game, as in Edax's saves, rather than OBF's scored
 * moves or a remark. */
static bool is_game(const char *text) {
    MoveRun run;
    if (!run_find(text, &run) || !run.starts_text || run.squares < (text[0] == ' ' ? 2 : 1)) {
        return false;
    }
    const char *after = run.first.end + strspn(run.first.end, " ");
    const bool is_score = (*after == '+' || *after == '-') && isdigit((unsigned char)after[1]);
    return *after != ':' && *after != ';' && *after != '=' && !is_score;
}

void position_read_rest(const PositionText *position, Builder *builder) {
    const char *mark = position->rest + strcspn(position->rest, ";%");
    const bool has_comment = *mark == '%' || (*mark == ';' && !is_game(mark + 1));
    Text moves = {0};
    text_add(&moves, position->rest);
    text_truncate(&moves, has_comment ? (size_t)(mark - position->rest) : moves.length);
    movetext_refuse_game(builder, movetext_read(builder, text_string(&moves)));
    if (has_comment) {
        builder_comment(builder, mark + 1);
    }
    text_free(&moves);
}

void position_write_fen(Position position, Text *out) {
    for (int32_t row = BOARD_SIDE - 1; row >= 0; row--) {
        for (int32_t column = 0; column < BOARD_SIDE; column++) {
            const int32_t square = square_at(column, row);
            if (!squares_contain(board_empty(position.board), square)) {
                text_char(out, squares_contain(position_discs(position, SIDE_BLACK), square) ? 'p'
                                                                                             : 'P');
            } else if (column > 0 && isdigit((unsigned char)out->data[out->length - 1])) {
                out->data[out->length - 1]++;
            } else {
                text_char(out, '1');
            }
        }
        text_char(out, row > 0 ? '/' : ' ');
    }
    /* The last four fields are chess's, and mean nothing here. */
    text_printf(out, "%c - - 0 1", position.side == SIDE_BLACK ? 'b' : 'w');
}

/* ---- One row of a diagram ---- */

/* A star is a black disc, unless the board has other black discs. Then it marks a legal move. */
typedef enum { CELL_EMPTY = -1, CELL_BLACK = -2, CELL_WHITE = -3, CELL_STAR = -4 } Cell;

enum {
    MIN_ROW_CELLS = BOARD_SIDE - 2, /* a score sheet may leave out the first four discs */
    MIN_ROWS = 3,    /* fewer rows are ignored, rather than reported as a bad diagram */
    MAX_BORDERS = 3, /* border lines between two rows */
    MIDDLE = BOARD_SIDE / 2
};

#define CENTRE (BOARD_START.own | BOARD_START.other)

/* Scans one cell, and returns its length or 0. Wide discs are a score sheet's `()` for White and
 * `##` for Black. */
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

/* Scans the one cell between two separators. It may be blank, or have brackets round it, as on this
 * program's screen. */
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
    while (row->count < ROW_MAX_CELLS && (separator != '|' || *line != '\0')) {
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

/* Anything may follow such a row. Edax prints a second board there. */
static bool is_numbered_on_both_sides(const Row *row) {
    return row->count == BOARD_SIDE + 2 && row->cells[0] >= 0 &&
           row->cells[0] == row->cells[BOARD_SIDE + 1];
}

/* Whether another board with discs follows on the line. That position must not be lost silently.
 * Edax's second board has only numbers, and does not count. */
static bool has_second_board(const char *rest) {
    int32_t cells = 0;
    int8_t cell;
    rest += strspn(rest, " \t0123456789");
    for (size_t length; (length = cell_scan(rest, false, &cell)) > 0 && cell < 0; cells++) {
        rest += length + strspn(rest + length, " \t");
    }
    return cells >= BOARD_SIDE;
}

/* Scans cells up to the first word that is not made of cells. A row with too many cells is left
 * empty. */
static void scan_spaced(const char *line, Row *row) {
    static const char gaps[] = " \t|,;";
    const bool has_wide_discs = strstr(line, "()") != NULL;
    for (line += strspn(line, gaps); *line != '\0' && !is_numbered_on_both_sides(row);
         line += strspn(line, gaps)) {
        const int8_t before = row->count;
        int8_t cell;
        for (size_t length; (length = cell_scan(line, has_wide_discs, &cell)) > 0; line += length) {
            if (row->count == ROW_MAX_CELLS) {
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
    row->count =
        (int8_t)(is_numbered_on_both_sides(row) && has_second_board(line) ? 0 : row->count);
}

/* Returns the character that splits the line into at least eight fields, or '\0'. */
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
    return row->count >= MIN_ROW_CELLS;
}

/* Whether a line is mostly single symbols, like a row that is drawn in unknown ones. */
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

static bool row_has(const Row *row, int8_t low, int8_t high) {
    for (int32_t i = 0; i < row->count; i++) {
        if (row->cells[i] >= low && row->cells[i] <= high) {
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
    /* A single disc on a line is the side to move, and not a border. */
    return column == 'a' ? line[0] == '\0' || line[disc_scan(line, &side)] != '\0'
                         : column == 'a' + BOARD_SIDE;
}

/* Handles a row that directly follows the eighth. A blank row at either end is taken for a border.
 * Any other makes the diagram too long. */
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
    const bool is_long = strnlen(line, MIN_ROW_CELLS) == MIN_ROW_CELLS;
    const bool is_row =
        is_long && row_scan(line, &row) && (!row.has_words || longest_run(line) < 2);
    if (!is_row && (diagram->count > 0 || is_long) && diagram_is_border(line)) {
        return diagram->count > 0 && diagram->count < BOARD_SIDE &&
               ++diagram->borders <= MAX_BORDERS;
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
    if (row.has_words || is_numbered_on_both_sides(&row)) {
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

/* Copies the cells of row `number` from `from` to `to`. Returns false unless the row has eight
 * cells, followed by nothing but its number or the start of a remark. A score sheet's middle rows
 * may have six. */
static bool place_row(const int8_t *from, int32_t count, int32_t number, bool has_words,
                      int8_t *to) {
    const bool has_six =
        count == MIN_ROW_CELLS || (count == MIN_ROW_CELLS + 1 && from[MIN_ROW_CELLS] == number);
    if (has_six && (number == MIDDLE || number == MIDDLE + 1) && from[MIDDLE - 1] >= 0) {
        memcpy(to, from, MIDDLE - 1);
        memcpy(to + MIDDLE + 1, from + MIDDLE - 1, MIDDLE - 1);
        return true;
    }
    memcpy(to, from, BOARD_SIDE);
    return count == BOARD_SIDE || (count > BOARD_SIDE && (from[BOARD_SIDE] == number ||
                                                          (count == BOARD_SIDE + 1 && has_words)));
}

/* Fills `cells` from the rows. Returns the number of a row that does not fit, or 0. */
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

static Squares squares_with(const int8_t cells[SQUARE_COUNT], int32_t low, int32_t high) {
    Squares squares = 0;
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        squares |= cells[square] >= low && cells[square] <= high ? square_bit(square) : 0;
    }
    return squares;
}

/* Whether the diagram is a score sheet of a game from its start. A 0 is not a move, since
 * spreadsheets put it on empty squares. */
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
    /* Rows of numbers with no discs could be any table, so they must have the shape of a board. */
    const bool has_shape = diagram->count == BOARD_SIDE && !diagram->has_extra_row;
    if (diagram->is_unreadable
            ? !has_shape
            : diagram->count < MIN_ROWS || !(has_discs || (has_others && has_shape))) {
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
            builder_move(builder, (ParsedMove){squares_first(squares), NO_SQUARE});
        }
    }
}

void diagram_apply(const Diagram *diagram, Builder *builder) {
    int8_t cells[SQUARE_COUNT];
    const int32_t bad_row = place_rows(diagram, cells);
    /* If nine rows have a blank one at each end, either could be the border. */
    const bool is_ambiguous =
        diagram->has_border_above && is_blank_row(&diagram->rows[BOARD_SIDE - 1]);
    if (diagram->is_unreadable) {
        builder_fail(builder,
                     _("a diagram that cannot be read; give one board at a time, in X, O and -"));
    } else if (diagram->count != BOARD_SIDE || diagram->has_extra_row || is_ambiguous) {
        builder_fail(builder, _("the diagram does not have 8 rows"));
    } else if (bad_row > 0) {
        builder_fail(builder, _("row %d of the diagram does not have 8 squares"), bad_row);
    } else {
        position_apply(&diagram->position, builder);
        play_numbers(builder, cells, starts_at_move_one(&diagram->position, cells));
    }
}
