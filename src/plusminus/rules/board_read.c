/* Reading a board that a person typed or pasted. */
#include "plusminus/rules/deal.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* What a word processor or a web page makes of a space and a minus. */
enum { MINUS_SIGN = 0x2212, EN_DASH = 0x2013 };

enum {
    LAST_ASCII = 0x7f,
    SMALLEST_SIZE = 2,
    NUMBER_CAP = 9999 /* a longer number is read as this, which no board allows */
};

typedef struct {
    PlusMinus *game;
    int32_t rows;                   /* finished so far */
    int32_t in_row;                 /* cells of the present row */
    int32_t count;                  /* cells of all rows */
    int32_t starts;                 /* operators seen */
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

/* Moves `*text` past the digits. */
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

/* An operator marks the number before it, or the one that it is stuck to. */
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

/* The first row sets the size. One with no cells does not count. */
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
                    _("row %d has %d cells, but the first has %d; a board is square"), reader->rows,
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
            return fail(reader->error, _("row %d: '%.*s' is not a number, a dot or an operator"),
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

/* With a frame, only what is inside it counts. Without, anything but a remark or the figures. */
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
                    _("%d rows of %d cells; a board is square, from 2 by 2 to 64 by 64"),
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
    game->setup = plus_effective(*setup);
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
