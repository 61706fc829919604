/* Parsing and writing moves and positions, and explaining why a move is illegal. */
#include "logica/rules/notation.h"

#include "base/i18n.h"
#include "base/unicode.h"

#include <assert.h>
#include <string.h>

MoveText square_text(int32_t square) {
    if (square == SQUARE_PASS) {
        return (MoveText){PASS_TEXT};
    }
    return (MoveText){{(char)('a' + square_column(square)), (char)('1' + square_row(square))}};
}

/* A line is named by the first square that it captures: `d3xd4`. */
static MoveText line_text(int32_t square, Line line) {
    const int32_t target = square_step(square, line);
    assert(target != NO_SQUARE);
    MoveText text = square_text(square);
    text.text[SQUARE_TEXT_LENGTH] = 'x';
    memcpy(text.text + SQUARE_TEXT_LENGTH + 1, square_text(target).text, SQUARE_TEXT_LENGTH);
    return text;
}

MoveText move_text(Board board, Move move) {
    const bool choice = move.line != LINE_ALL && squares_count(board_lines(board, move.square)) > 1;
    return choice ? line_text(move.square, move.line) : square_text(move.square);
}

MoveText ply_text(const Ply *ply) {
    return move_text(ply->before.board, ply->move);
}

/* `pass` is tried before `pa`, which is its prefix. */
static size_t pass_length(const char *text) {
    static const char *const passes[] = {"pass", PASS_TEXT, "pa", "ps", "pp"};
    if (*text != 'p' && *text != 'P' && *text != '-') {
        return 0; /* a quick exit, since readers try this at every space and digit */
    }
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        if (prefix_length(text, passes[i]) > 0) {
            return strlen(passes[i]);
        }
    }
    return 0;
}

size_t move_parse(const char *text, ParsedMove *parsed) {
    const int32_t square = square_parse(text);
    if (square == NO_SQUARE) {
        *parsed = (ParsedMove){SQUARE_PASS, NO_SQUARE};
        return pass_length(text);
    }
    *parsed = (ParsedMove){square, NO_SQUARE};
    const char *rest = text + SQUARE_TEXT_LENGTH;
    if (*rest == 'x' || *rest == 'X') {
        parsed->target = square_parse(rest + 1);
    }
    return parsed->target == NO_SQUARE ? SQUARE_TEXT_LENGTH : 2 * SQUARE_TEXT_LENGTH + 1;
}

/* Lists the lines that the move could name. Returns false, as fail() does. */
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

bool move_resolve(ParsedMove parsed, Board board, Rule rule, Move *move, Error *error) {
    *move = (Move){(uint8_t)parsed.square, LINE_ALL};
    if (parsed.square == SQUARE_PASS) {
        return fail(error, _("A player who can move may not pass."));
    }
    if (!squares_contain(board_empty(board), parsed.square)) {
        return fail(error, _("%s is already taken."), square_text(parsed.square).text);
    }
    const uint32_t lines = board_lines(board, parsed.square);
    if (lines == 0) {
        return fail(error, _("%s captures nothing: it encloses no enemy army."),
                    square_text(parsed.square).text);
    }
    if (rule == RULE_STANDARD) {
        if (parsed.target != NO_SQUARE) {
            return fail(error, _("%s names a line, which only the directional game does."),
                        square_text(parsed.square).text);
        }
        return true;
    }
    if (parsed.target == NO_SQUARE && squares_count(lines) == 1) {
        move->line = (uint8_t)squares_first(lines);
        return true;
    }
    for (uint32_t left = lines; left != 0; left &= left - 1) {
        move->line = (uint8_t)squares_first(left);
        if (square_step(parsed.square, move->line) == parsed.target) {
            return true;
        }
    }
    return fail_with_choices(parsed.square, lines, error);
}

bool logica_play_parsed(LogicaGame *game, ParsedMove parsed, Error *error) {
    Move move = MOVE_PASS;
    if (game->ending != ENDING_NONE) {
        return fail(error, _("The game is over."));
    }
    if (parsed.square == SQUARE_PASS && game->strict) {
        if (game->lost_turns == MAX_LOST_TURNS) {
            return fail(error, _("A game holds at most %d lost turns."), MAX_LOST_TURNS);
        }
    } else if (!move_resolve(parsed, game->now.board, game->rule, &move, error)) {
        return false;
    }
    logica_play(game, move);
    return true;
}

void logica_play_moves(LogicaGame *game, const char *moves) {
    while (*(moves += strspn(moves, " ")) != '\0') {
        ParsedMove parsed;
        const size_t length = move_parse(moves, &parsed);
        const bool played = length > 0 && logica_play_parsed(game, parsed, NULL);
        assert(played);
        (void)played;
        moves += length;
    }
}

static bool scan_side(char symbol, Side *side) {
    assert(symbol != '\0'); /* strchr() would find it in any string */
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

/* Moves `*at` to the next symbol of a position. `count` symbols have been read so far. */
static bool find_symbol(const char **at, int32_t count, Error *error) {
    *at += strspn(*at, " \t\n");
    if (**at == '\0' || **at == ';') {
        return fail(error,
                    _("a position needs 64 squares and the side to move, but has %d symbols"),
                    count);
    }
    return true;
}

/* Returns the character's length in bytes, so that a message can quote all of it. */
static int symbol_length(const char *symbol) {
    const char *end = symbol;
    utf8_next(&end);
    return (int)(end - symbol);
}

bool position_scan(const char **text, Position *position, Error *error) {
    Squares discs[2] = {0};
    Side side;
    const char *at = *text;
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        if (!find_symbol(&at, square, error)) {
            return false;
        }
        if (scan_side(*at, &side)) {
            discs[side] |= square_bit(square);
        } else if (*at != '-' && *at != '.') {
            return fail(error, _("'%.*s' is not a square; give X, O or -"), symbol_length(at), at);
        }
        at++;
    }
    if (!find_symbol(&at, SQUARE_COUNT, error)) {
        return false;
    }
    if (!scan_side(*at, &side)) {
        return fail(error, _("'%.*s' is not a side to move; give X or O"), symbol_length(at), at);
    }
    *position = position_of(discs, side);
    *text = at + 1;
    return true;
}

static char cell_symbol(Position position, int32_t square, char empty) {
    if (squares_contain(board_empty(position.board), square)) {
        return empty;
    }
    return squares_contain(position_discs(position, SIDE_BLACK), square) ? 'X' : 'O';
}

static int32_t square_drawn_at(int32_t column, int32_t row, Symmetry orientation) {
    return square_transform(square_at(column, row), symmetry_inverse(orientation));
}

char column_label(int32_t column, Symmetry orientation) {
    const MoveText name = square_text(square_drawn_at(column, 0, orientation));
    return name.text[(orientation & TRANSPOSE) != 0 ? 1 : 0];
}

char row_label(int32_t row, Symmetry orientation) {
    const MoveText name = square_text(square_drawn_at(0, row, orientation));
    return name.text[(orientation & TRANSPOSE) != 0 ? 0 : 1];
}

/* Pads the line that starts at `line_start` with spaces, up to a column of the diagram. */
static void move_to_column(const TextDiagram *diagram, int32_t column, size_t line_start,
                           Text *out) {
    enum { MARGIN = 2, PITCH = 2, NUMBERED_PITCH = 4 };
    const int32_t x = MARGIN + column * (diagram->numbers != NULL ? NUMBERED_PITCH : PITCH);
    text_padded(out, "", x - (int32_t)(out->length - line_start));
}

static void write_diagram_row(const TextDiagram *diagram, int32_t row, Text *out) {
    const size_t line_start = out->length;
    text_char(out, row_label(row, diagram->orientation));
    for (int32_t column = 0; column < BOARD_SIDE; column++) {
        const int32_t square = square_drawn_at(column, row, diagram->orientation);
        const char empty = squares_contain(diagram->marked, square) ? '*' : '.';
        move_to_column(diagram, column, line_start, out);
        text_char(out, cell_symbol(diagram->position, square, empty));
        if (diagram->numbers != NULL && diagram->numbers[square] > 0) {
            text_printf(out, "%d", diagram->numbers[square]);
        }
    }
    text_char(out, '\n');
}

void diagram_write(const TextDiagram *diagram, Text *out) {
    const size_t line_start = out->length;
    for (int32_t column = 0; column < BOARD_SIDE; column++) {
        move_to_column(diagram, column, line_start, out);
        text_char(out, column_label(column, diagram->orientation));
    }
    text_char(out, '\n');
    for (int32_t row = 0; row < BOARD_SIDE; row++) {
        write_diagram_row(diagram, row, out);
    }
}

void position_format(Position position, Text *out) {
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        text_char(out, cell_symbol(position, square, '-'));
    }
    text_add(out, position.side == SIDE_BLACK ? " X" : " O");
}
