#include "logica/rules/notation.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

MoveText square_text(int32_t square) {
    return square == SQUARE_PASS ? (MoveText){"--"}
                                 : (MoveText){{(char)('a' + square % 8), (char)('1' + square / 8)}};
}

static MoveText line_text(int32_t square, Line line) {
    MoveText text = square_text(square);
    text.text[2] = 'x';
    memcpy(text.text + 3, square_text(square_step(square, line)).text, 2);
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
    return column >= 0 && column < 8 && text[1] >= '1' && text[1] <= '8'
               ? (text[1] - '1') * 8 + column
               : -1;
}

size_t written_scan(const char *text, Written *written) {
    static const char *const passes[] = {"pass", "--", "pa", "ps"};
    *written = (Written){scan_square(text), -1};
    if (written->square >= 0) {
        written->target = text[2] == 'x' || text[2] == 'X' ? scan_square(text + 3) : -1;
        return written->target >= 0 ? 5 : 2;
    }
    written->square = SQUARE_PASS;
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        if (strncasecmp(text, passes[i], strlen(passes[i])) == 0) {
            return strlen(passes[i]);
        }
    }
    return 0;
}

static bool offer_lines(int32_t square, uint32_t lines, Error *error) {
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
        return written.target < 0 ||
               fail(error, _("%s names a line, which only the directional game does."),
                    square_text(written.square).text);
    }
    for (uint32_t left = lines; left != 0; left &= left - 1) {
        move->line = (uint8_t)squares_first(left);
        if (written.target < 0 ? squares_count(lines) == 1
                               : square_step(written.square, move->line) == written.target) {
            return true;
        }
    }
    return offer_lines(written.square, lines, error);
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

bool position_scan(const char **text, Position *position, Error *error) {
    static const char *const symbols[] = {"XxBb*", "OoWw"};
    Squares armies[2] = {0};
    const char *at = *text;
    for (int32_t cell = 0; cell <= SQUARE_COUNT; cell++, at++) {
        at += strspn(at, " \t\n");
        if (*at == '\0' || *at == ';') {
            return fail(error,
                        _("a position needs 64 cells and the side to move, but has %d symbols"),
                        cell);
        }
        const bool black = strchr(symbols[SIDE_BLACK], *at) != NULL;
        const bool army = black || strchr(symbols[SIDE_WHITE], *at) != NULL;
        position->side = black ? SIDE_BLACK : SIDE_WHITE;
        if (!army && (cell == SQUARE_COUNT || (*at != '-' && *at != '.'))) {
            const char *symbol = at;
            utf8_next(&at);
            return fail(error,
                        cell == SQUARE_COUNT ? _("'%.*s' is not a side to move; give X or O")
                                             : _("'%.*s' is not a cell; give X, O or -"),
                        (int)(at - symbol), symbol);
        }
        armies[position->side] |= army && cell < SQUARE_COUNT ? square_bit(cell) : 0;
    }
    position->board = (Board){armies[position->side], armies[side_other(position->side)]};
    *text = at;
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
            text_printf(
                out, " %c",
                cell_symbol(position, square, (marked & square_bit(square)) != 0 ? '*' : '.'));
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
