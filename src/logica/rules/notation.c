#include "logica/rules/notation.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

enum { SQUARE_LENGTH = 2 };

MoveText square_text(int32_t square) {
    if (square == SQUARE_PASS) {
        return (MoveText){PASS_TEXT};
    }
    return (MoveText){{(char)('a' + square % 8), (char)('1' + square / 8)}};
}

/* A line is named by the first square that it captures: `d3xd4`. */
static MoveText line_text(int32_t square, Line line) {
    const int32_t target = square_step(square, line);
    assert(target != NO_SQUARE);
    MoveText text = square_text(square);
    text.text[SQUARE_LENGTH] = 'x';
    memcpy(text.text + SQUARE_LENGTH + 1, square_text(target).text, SQUARE_LENGTH);
    return text;
}

MoveText move_text(Board board, Move move) {
    const bool choice = move.line != LINE_ALL && squares_count(board_lines(board, move.square)) > 1;
    return choice ? line_text(move.square, move.line) : square_text(move.square);
}

MoveText ply_text(const Ply *ply) {
    return move_text(ply->before.board, ply->move);
}

static int32_t scan_square(const char *text) {
    const int32_t column = tolower((unsigned char)text[0]) - 'a';
    if (column < 0 || column > 7 || text[1] < '1' || text[1] > '8') {
        return NO_SQUARE;
    }
    return (text[1] - '1') * 8 + column;
}

/* `pass` comes before `pa`, which it starts with. */
static size_t pass_length(const char *text) {
    static const char *const passes[] = {"pass", PASS_TEXT, "pa", "ps", "pp"};
    if (*text != 'p' && *text != 'P' && *text != '-') {
        return 0; /* a reader asks at every space and digit */
    }
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        if (prefix_length(text, passes[i]) > 0) {
            return strlen(passes[i]);
        }
    }
    return 0;
}

size_t written_scan(const char *text, Written *written) {
    const int32_t square = scan_square(text);
    if (square == NO_SQUARE) {
        *written = (Written){SQUARE_PASS, NO_SQUARE};
        return pass_length(text);
    }
    *written = (Written){square, NO_SQUARE};
    const char *rest = text + SQUARE_LENGTH;
    if (*rest == 'x' || *rest == 'X') {
        written->target = scan_square(rest + 1);
    }
    return written->target == NO_SQUARE ? SQUARE_LENGTH : 2 * SQUARE_LENGTH + 1;
}

/* Always false, like fail(). */
static bool fail_with_choices(int32_t square, uint32_t lines, Error *error) {
    Text choices = {0};
    for (; lines != 0; lines &= lines - 1) {
        text_printf(&choices, "%s%s", choices.length > 0 ? ", " : "",
                    line_text(square, (Line)squares_first(lines)).text);
    }
    fail(error, _("%s must name a line that it captures: %s."), square_text(square).text,
         text_string(&choices));
    text_free(&choices);
    return false;
}

bool written_resolve(Written written, Board board, Rule rule, Move *move, Error *error) {
    *move = (Move){(uint8_t)written.square, LINE_ALL};
    if (written.square == SQUARE_PASS) {
        return fail(error, _("A player who can move may not pass."));
    }
    if ((board_empty(board) & square_bit(written.square)) == 0) {
        return fail(error, _("%s is already taken."), square_text(written.square).text);
    }
    const uint32_t lines = board_lines(board, written.square);
    if (lines == 0) {
        return fail(error, _("%s captures nothing: it encloses no enemy army."),
                    square_text(written.square).text);
    }
    if (rule == RULE_STANDARD) {
        if (written.target != NO_SQUARE) {
            return fail(error, _("%s names a line, which only the directional game does."),
                        square_text(written.square).text);
        }
        return true;
    }
    if (written.target == NO_SQUARE && squares_count(lines) == 1) {
        move->line = (uint8_t)squares_first(lines);
        return true;
    }
    for (uint32_t left = lines; left != 0; left &= left - 1) {
        move->line = (uint8_t)squares_first(left);
        if (square_step(written.square, move->line) == written.target) {
            return true;
        }
    }
    return fail_with_choices(written.square, lines, error);
}

bool logica_play_written(Logica *game, Written written, Error *error) {
    Move move = MOVE_PASS;
    if (game->ending != ENDING_NONE) {
        return fail(error, _("The game is over."));
    }
    if (written.square == SQUARE_PASS && game->strict) {
        if (game->lost_turns == MAX_LOST_TURNS) {
            return fail(error, _("A game holds at most %d lost turns."), MAX_LOST_TURNS);
        }
    } else if (!written_resolve(written, game->now.board, game->rule, &move, error)) {
        return false;
    }
    logica_play(game, move);
    return true;
}

void logica_play_all(Logica *game, const char *moves) {
    while (*(moves += strspn(moves, " ")) != '\0') {
        Written written;
        const size_t length = written_scan(moves, &written);
        const bool played = length > 0 && logica_play_written(game, written, NULL);
        assert(played);
        (void)played;
        moves += length;
    }
}

static bool scan_side(char symbol, Side *side) {
    assert(symbol != '\0'); /* which strchr() finds in any string */
    if (strchr("XxBb*", symbol) != NULL) {
        *side = SIDE_BLACK;
        return true;
    }
    if (strchr("OoWw", symbol) != NULL) {
        *side = SIDE_WHITE;
        return true;
    }
    return false;
}

/* Moves `*at` to a position's next symbol, of which `count` have been read. */
static bool find_symbol(const char **at, int32_t count, Error *error) {
    *at += strspn(*at, " \t\n");
    if (**at == '\0' || **at == ';') {
        return fail(error, _("a position needs 64 cells and the side to move, but has %d symbols"),
                    count);
    }
    return true;
}

/* In bytes, so that a message can quote the whole of a character. */
static int symbol_length(const char *symbol) {
    const char *end = symbol;
    utf8_next(&end);
    return (int)(end - symbol);
}

bool position_scan(const char **text, Position *position, Error *error) {
    Squares armies[2] = {0};
    Side side;
    const char *at = *text;
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        if (!find_symbol(&at, square, error)) {
            return false;
        }
        if (scan_side(*at, &side)) {
            armies[side] |= square_bit(square);
        } else if (*at != '-' && *at != '.') {
            return fail(error, _("'%.*s' is not a cell; give X, O or -"), symbol_length(at), at);
        }
        at++;
    }
    if (!find_symbol(&at, SQUARE_COUNT, error)) {
        return false;
    }
    if (!scan_side(*at, &side)) {
        return fail(error, _("'%.*s' is not a side to move; give X or O"), symbol_length(at), at);
    }
    *position = position_of(armies, side);
    *text = at + 1;
    return true;
}

static char cell_symbol(Position position, int32_t square, char empty) {
    if ((board_empty(position.board) & square_bit(square)) != 0) {
        return empty;
    }
    return (position_armies(position, SIDE_BLACK) & square_bit(square)) != 0 ? 'X' : 'O';
}

void position_diagram(Position position, Squares marked, Text *out) {
    text_add(out, "  a b c d e f g h\n");
    for (int32_t row = 0; row < 8; row++) {
        text_printf(out, "%d", row + 1);
        for (int32_t square = 8 * row; square < 8 * row + 8; square++) {
            const char empty = (marked & square_bit(square)) != 0 ? '*' : '.';
            text_printf(out, " %c", cell_symbol(position, square, empty));
        }
        text_char(out, '\n');
    }
}

void position_format(Position position, Text *out) {
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        text_char(out, cell_symbol(position, square, '-'));
    }
    text_add(out, position.side == SIDE_BLACK ? " X" : " O");
}
