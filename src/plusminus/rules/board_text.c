/* A board of +- as text: reading one that was typed, pasted or saved, and writing one for a save or
 * for line mode. */
#include "plusminus/rules/deal.h"

#include "base/i18n.h"
#include "base/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A word processor or a web page may turn a minus into one of these. */
enum { MINUS_SIGN = 0x2212, EN_DASH = 0x2013 };

enum {
    LAST_ASCII = 0x7f,
    SMALLEST_SIZE = 2,
    NUMBER_CAP = 9999 /* a larger number is read as this, which no board allows */
};

typedef struct {
    PlusMinus *game;
    int32_t rows;                   /* the rows that are complete */
    int32_t in_row;                 /* the cells read in the present row */
    int32_t count;                  /* the cells read in all rows */
    int32_t starts;                 /* the operators read, each of which marks a start */
    bool is_number[PLUS_MAX_CELLS]; /* a written 0 and a dot are both DOT in the cells */
    Error *error;
} BoardReader;

static bool add_cell(BoardReader *reader, int32_t number) {
    if (reader->in_row == PLUS_MAX_SIZE || reader->count == PLUS_MAX_CELLS) {
        return fail(reader->error, _("row %d: a board is at most %d by %d"), reader->rows + 1,
                    PLUS_MAX_SIZE, PLUS_MAX_SIZE);
    }
    reader->game->cells[reader->count++] = (uint16_t)number;
    reader->in_row++;
    return true;
}

/* Reads a number into the next cell, and moves `*text` past its digits. */
static bool read_number(BoardReader *reader, const char **text) {
    int32_t number = 0;
    for (; isdigit((unsigned char)**text); (*text)++) {
        number = min32(number * 10 + (**text - '0'), NUMBER_CAP);
    }
    if (!add_cell(reader, number)) {
        return false;
    }
    reader->is_number[reader->count - 1] = true;
    return true;
}

/* An operator marks the number before it as the start, unless it touches only the number after
 * it. */
static void mark_start(BoardReader *reader, uint32_t symbol, bool follows_number, char next) {
    const bool marks_next = !follows_number && isdigit((unsigned char)next);
    reader->starts++;
    reader->game->sign = symbol == '+' ? OPERATOR_PLUS : OPERATOR_MINUS;
    reader->game->at = marks_next ? reader->count : reader->count - 1;
}

static bool is_operator(uint32_t code) {
    return code == '+' || code == '-' || code == MINUS_SIGN || code == EN_DASH;
}

static bool is_separator(uint32_t code) {
    return code == NO_BREAK_SPACE || (code <= LAST_ASCII && strchr(" \t,;|<>", (int)code) != NULL);
}

/* The first row sets the board's size. A row with no cells is skipped. */
static bool end_row(BoardReader *reader) {
    PlusSetup *setup = &reader->game->setup;
    if (reader->in_row == 0) {
        return true;
    }
    if (reader->rows == 0) {
        setup->size = reader->in_row;
    }
    reader->rows++;
    if (reader->in_row != setup->size) {
        return fail(reader->error,
                    _("row %d has %d tiles, but the first has %d; a board is square"), reader->rows,
                    reader->in_row, setup->size);
    }
    return true;
}

static bool read_row(BoardReader *reader, const char *text) {
    const char *number_end = NULL;
    reader->in_row = 0;
    while (*text != '\0') {
        if (isdigit((unsigned char)*text)) {
            if (!read_number(reader, &text)) {
                return false;
            }
            number_end = text;
            continue;
        }
        const char *symbol = text;
        const uint32_t code = utf8_next(&text);
        if (code == '.') {
            if (!add_cell(reader, DOT)) {
                return false;
            }
            reader->game->setup.dots = true;
        } else if (is_operator(code)) {
            mark_start(reader, code, symbol == number_end, *text);
        } else if (!is_separator(code)) {
            return fail(reader->error, _("row %d: '%.*s' is not a number, a dot or a sign"),
                        reader->rows + 1, (int)(text - symbol), symbol);
        }
    }
    return end_row(reader);
}

static bool read_line(BoardReader *reader, char *line) {
    for (const char *row; (row = next_field(&line, '/')) != NULL;) {
        if (!read_row(reader, row)) {
            return false;
        }
    }
    return true;
}

static bool has_frame(const char *text) {
    return strstr(text, "+--") != NULL && strstr(text, "--+") != NULL;
}

/* If the text has a frame, reads only what is inside it. Skips comments, which start with `#`, and
 * the score line, which starts with `*`. */
static bool read_rows(BoardReader *reader, char *text) {
    bool inside = !has_frame(text);
    for (char *line; (line = next_field(&text, '\n')) != NULL;) {
        line = trim(line);
        if (has_frame(line)) {
            if (inside) {
                break;
            }
            inside = true;
        } else if (inside && line[0] != '*' && line[0] != '#') {
            if (!read_line(reader, line)) {
                return false;
            }
        }
    }
    return true;
}

/* The start may hold any result of a sum, so its range is wider by one at each end. */
static bool is_in_range(const PlusMinus *game, int32_t cell) {
    const int32_t number = game->cells[cell];
    if (cell == game->at) {
        return plus_penalty(&game->setup, number) == 0;
    }
    return number >= 1 && number <= game->setup.max;
}

static bool check_board(const BoardReader *reader) {
    const PlusMinus *game = reader->game;
    const PlusSetup *setup = &game->setup;
    if (reader->rows < SMALLEST_SIZE || reader->rows != setup->size) {
        return fail(reader->error,
                    _("%d rows of %d tiles; a board is square, from 2 by 2 to 64 by 64"),
                    reader->rows, reader->rows > 0 ? setup->size : 0);
    }
    if (reader->starts != 1 || game->at < 0 || game->at >= reader->count ||
        !reader->is_number[game->at]) {
        return fail(reader->error,
                    _("exactly one number needs a + or - after it, to mark the start"));
    }
    for (int32_t cell = 0; cell < reader->count; cell++) {
        if (reader->is_number[cell] && !is_in_range(game, cell)) {
            return fail(reader->error,
                        _("row %d: %d is not from 1 to %d; -m sets the largest value"),
                        cell / setup->size + 1, game->cells[cell], setup->max);
        }
    }
    return true;
}

bool plus_read_board(PlusMinus *game, const PlusSetup *setup, const char *text, Error *error) {
    memset(game, 0, sizeof *game);
    game->setup = plus_expand_setup(*setup);
    game->pasted = true;
    if (game->setup.solvable) {
        return fail(error, _("--solvable and --daily deal their own board"));
    }
    BoardReader reader = {.game = game, .error = error};
    Text copy = {0};
    text_add(&copy, text);
    const bool valid = read_rows(&reader, copy.data) && check_board(&reader);
    text_free(&copy);
    if (valid) {
        game->value = game->cells[game->at];
        plus_begin(game);
    }
    return valid;
}

/* On the screen, a cell is three digits and an operator. The frame's marker is in the column of the
 * last digit. */
enum { CELL_WIDTH = 4, MARKER_COLUMN = 2 };

void plus_write_board(const PlusMinus *game, Text *out) {
    for (int32_t cell = 0; cell < plus_cell_count(&game->setup); cell++) {
        if (cell > 0) {
            text_char(out, cell % game->setup.size == 0 ? '/' : ' ');
        }
        if (cell == game->at) {
            text_printf(out, "%d%c", game->value, operator_symbol(game->sign));
        } else if (game->cells[cell] == DOT) {
            text_char(out, '.');
        } else {
            text_printf(out, "%d", game->cells[cell]);
        }
    }
}

static int32_t inner_width(const PlusMinus *game) {
    return CELL_WIDTH * game->setup.size + 1;
}

static void write_frame(const PlusMinus *game, const char *marker, Text *out) {
    const int32_t marked = CELL_WIDTH * (game->at % game->setup.size) + MARKER_COLUMN;
    text_add(out, " +");
    for (int32_t column = 0; column < inner_width(game); column++) {
        text_add(out, column == marked ? marker : "-");
    }
    text_add(out, "+\n");
}

static void write_blank_row(const PlusMinus *game, Text *out) {
    text_printf(out, " |%*s|\n", inner_width(game), "");
}

static void write_cell(const PlusMinus *game, int32_t cell, Text *out) {
    if (cell == game->at) {
        text_printf(out, "%3d%c", game->value, operator_symbol(game->sign));
    } else if (game->cells[cell] == DOT) {
        text_add(out, "  . ");
    } else if (plus_is_hidden(game, cell)) {
        text_add(out, "  ? ");
    } else {
        text_printf(out, "%3d ", game->cells[cell]);
    }
}

static void write_row(const PlusMinus *game, int32_t row, Text *out) {
    const int32_t size = game->setup.size;
    const bool marked = row == game->at / size;
    text_add(out, marked ? " >" : " |");
    for (int32_t column = 0; column < size; column++) {
        write_cell(game, row * size + column, out);
    }
    text_add(out, marked ? " <\n" : " |\n");
}

void plus_write_screen(const PlusMinus *game, Text *out) {
    write_frame(game, "V", out);
    write_blank_row(game, out);
    for (int32_t row = 0; row < game->setup.size; row++) {
        write_row(game, row, out);
    }
    write_blank_row(game, out);
    write_frame(game, "A", out);
    text_printf(out, _("*Round:%3d   Points:%4d/%d (%2d%%)"), game->round, game->points,
                game->target, percent_of(game->points, game->target));
    text_char(out, '\n');
}
