#include "plusminus/rules/deal.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { NO_BREAK_SPACE = 0xa0, MINUS_SIGN = 0x2212, EN_DASH = 0x2013 };

typedef struct {
    PlusMinus *game;
    int32_t rows;
    int32_t count; /* cells so far */
    int32_t starts;
    Error *error;
} BoardReader;

static bool add_cell(BoardReader *reader, int32_t number, bool is_dot, int32_t *in_row) {
    if (++*in_row > PLUS_MAX_SIZE || reader->count == PLUS_MAX_CELLS) {
        return fail(reader->error, _("row %d: a board is at most %d by %d"), reader->rows + 1,
                    PLUS_MAX_SIZE, PLUS_MAX_SIZE);
    }
    reader->game->setup.dots |= is_dot;
    /* Until the start is known, `filled` notes which cells were written as numbers. */
    reader->game->filled[reader->count] = !is_dot;
    reader->game->cells[reader->count++] = (uint16_t)number;
    return true;
}

/* An operator marks the number before it, or the one that it is stuck to. */
static void mark_start(BoardReader *reader, uint32_t symbol, bool follows_number, char next) {
    reader->starts++;
    reader->game->sign = symbol == '+' ? OPERATOR_PLUS : OPERATOR_MINUS;
    reader->game->at =
        !follows_number && isdigit((unsigned char)next) ? reader->count : reader->count - 1;
}

static bool read_row(BoardReader *reader, const char *text) {
    int32_t in_row = 0;
    for (const char *number_end = NULL; *text != '\0';) {
        const char *symbol = text;
        const uint32_t code = utf8_next(&text);
        if (code >= '0' && code <= '9') {
            int32_t number = 0;
            for (text = symbol; isdigit((unsigned char)*text); text++) {
                number = min32(number * 10 + (*text - '0'), 9999);
            }
            number_end = text;
            if (!add_cell(reader, number, false, &in_row)) {
                return false;
            }
        } else if (code == '.') {
            if (!add_cell(reader, DOT, true, &in_row)) {
                return false;
            }
        } else if (code == '+' || code == '-' || code == MINUS_SIGN || code == EN_DASH) {
            mark_start(reader, code, symbol == number_end, *text);
        } else if (code != NO_BREAK_SPACE &&
                   (code > 127 || strchr(" \t,;|<>", (int)code) == NULL)) {
            return fail(reader->error, _("row %d: '%.*s' is not a number, a dot or an operator"),
                        reader->rows + 1, (int)(text - symbol), symbol);
        }
    }
    PlusSetup *setup = &reader->game->setup;
    setup->size = reader->rows == 0 ? in_row : setup->size;
    reader->rows += in_row > 0;
    return in_row == 0 || in_row == setup->size ||
           fail(reader->error, _("row %d has %d cells, but the first has %d; a board is square"),
                reader->rows, in_row, setup->size);
}

static bool is_frame(const char *line) {
    return strstr(line, "+--") != NULL && strstr(line, "--+") != NULL;
}

/* With a frame, only what is inside it counts. Without, anything but a remark or the figures. */
static bool read_rows(BoardReader *reader, char *text) {
    const bool framed = is_frame(text);
    int32_t frames = 0;
    for (char *line; frames < 2 && (line = next_field(&text, '\n')) != NULL;) {
        line = trim(line);
        frames += is_frame(line);
        if (is_frame(line) || (framed && frames == 0) || line[0] == '*' || line[0] == '#') {
            continue;
        }
        for (const char *row; (row = next_field(&line, '/')) != NULL;) {
            if (!read_row(reader, row)) {
                return false;
            }
        }
    }
    return true;
}

static bool check_board(const BoardReader *reader) {
    const PlusMinus *game = reader->game;
    const PlusSetup *setup = &game->setup;
    if (reader->rows < 2 || reader->rows != setup->size) {
        return fail(reader->error,
                    _("%d rows of %d cells; a board is square, from 2 by 2 to 64 by 64"),
                    reader->rows, reader->rows > 0 ? setup->size : 0);
    }
    if (reader->starts != 1 || game->at < 0 || game->at >= reader->count ||
        !game->filled[game->at]) {
        return fail(reader->error,
                    _("exactly one number needs a + or - after it, to mark the start"));
    }
    for (int32_t cell = 0; cell < reader->count; cell++) {
        const int32_t slack = cell == game->at;
        if (game->filled[cell] &&
            (game->cells[cell] < 1 - slack || game->cells[cell] > setup->max + slack)) {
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

void plus_write_board(const PlusMinus *game, Text *out) {
    for (int32_t cell = 0; cell < plus_cells(&game->setup); cell++) {
        if (cell > 0) {
            text_char(out, cell % game->setup.size == 0 ? '/' : ' ');
        }
        if (cell == game->at) {
            text_printf(out, "%d%c", game->value, operator_symbol(game->sign));
        } else {
            text_printf(out, game->cells[cell] == DOT ? "." : "%d", game->cells[cell]);
        }
    }
}

static void write_frame(const PlusMinus *game, char marker, Text *out) {
    text_add(out, " +");
    for (int32_t i = 0; i <= 4 * game->setup.size; i++) {
        text_char(out, (char)(i == 4 * (game->at % game->setup.size) + 2 ? marker : '-'));
    }
    text_add(out, "+\n");
}

void plus_write_screen(const PlusMinus *game, Text *out) {
    const int32_t size = game->setup.size;
    write_frame(game, 'V', out);
    text_printf(out, " |%*s|\n", 4 * size + 1, "");
    for (int32_t row = 0; row < size; row++) {
        const bool here = row == game->at / size;
        text_add(out, here ? " >" : " |");
        for (int32_t cell = row * size; cell < (row + 1) * size; cell++) {
            if (cell == game->at) {
                text_printf(out, "%3d%c", game->value, operator_symbol(game->sign));
            } else if (game->cells[cell] == DOT || plus_hidden(game, cell)) {
                text_add(out, game->cells[cell] == DOT ? "  . " : "  ? ");
            } else {
                text_printf(out, "%3d ", game->cells[cell]);
            }
        }
        text_add(out, here ? " <\n" : " |\n");
    }
    text_printf(out, " |%*s|\n", 4 * size + 1, "");
    write_frame(game, 'A', out);
    text_printf(out, _("*Round:%3d   Points:%4d/%d (%2d%%)"), game->round, game->points,
                game->target, percent_of(game->points, game->target));
    text_char(out, '\n');
}
