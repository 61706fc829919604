#include "logica/play/cursor.h"

#include "logica/rules/notation.h"

#include <assert.h>
#include <ctype.h>

static const struct {
    Action direction;
    Line line;
} clockwise[LINE_COUNT] = {
    {ACTION_UP, LINE_NORTH},   {ACTION_UP_RIGHT, LINE_NORTH_EAST},
    {ACTION_RIGHT, LINE_EAST}, {ACTION_DOWN_RIGHT, LINE_SOUTH_EAST},
    {ACTION_DOWN, LINE_SOUTH}, {ACTION_DOWN_LEFT, LINE_SOUTH_WEST},
    {ACTION_LEFT, LINE_WEST},  {ACTION_UP_LEFT, LINE_NORTH_WEST},
};

/* Moves may be run together. But what is left over from d3x or a10 spoils the move, and `paris` is
 * not the pass `pa`. */
size_t move_scan(const char *text) {
    Written written;
    Written next;
    const size_t length = written_scan(text, &written);
    const char *rest = text + length;
    const unsigned char after = (unsigned char)*rest;
    if (length == 0 || isdigit(after) || tolower(after) == 'x') {
        return 0;
    }
    if (written.square == SQUARE_PASS && isalpha(after) && written_scan(rest, &next) == 0) {
        return 0;
    }
    return length;
}

/* What an army under the cursor would capture along `line`. */
static Squares captures_along(const Cursor *cursor, Board board, Line line) {
    if (!squares_have(board_empty(board), cursor->square)) {
        return 0;
    }
    return board_flips(board, (Move){(uint8_t)cursor->square, (uint8_t)line});
}

static bool has_choice(const Cursor *cursor, Board board) {
    return squares_have(board_empty(board), cursor->square) &&
           squares_count(board_lines(board, cursor->square)) > 1;
}

/* With none chosen, the search starts from the north. */
void cursor_next_line(Cursor *cursor, Board board) {
    size_t at = LINE_COUNT - 1;
    assert(has_choice(cursor, board));
    while (cursor->line != LINE_ALL && clockwise[at].line != cursor->line) {
        at--;
    }
    do {
        at = (at + 1) % LINE_COUNT;
    } while (captures_along(cursor, board, clockwise[at].line) == 0);
    cursor->line = clockwise[at].line;
}

static bool aim(Cursor *cursor, Board board, Action direction, Error *why) {
    for (size_t i = 0; i < LINE_COUNT; i++) {
        if (clockwise[i].direction == direction &&
            captures_along(cursor, board, clockwise[i].line) != 0) {
            cursor->line = clockwise[i].line;
            return true;
        }
    }
    return fail(why, _("Nothing to capture that way."));
}

bool cursor_push(Cursor *cursor, Board board, Action direction, Error *why) {
    if (cursor_is_choosing(*cursor)) {
        return aim(cursor, board, direction, why);
    }
    const int32_t column = square_column(cursor->square) + action_across(direction);
    const int32_t row = square_row(cursor->square) + action_down(direction);
    cursor->square = square_at(clamp32(column, 0, BOARD_SIDE - 1), clamp32(row, 0, BOARD_SIDE - 1));
    return true;
}

void cursor_point_at(Cursor *cursor, Board board, Move move) {
    *cursor = (Cursor){move.square, LINE_ALL};
    if (has_choice(cursor, board)) {
        cursor->line = move.line;
    }
}

MoveText cursor_act(Cursor *cursor, Board board, Rule rule) {
    if (cursor_is_choosing(*cursor)) {
        const Move move = cursor_choice(*cursor);
        cursor->line = LINE_ALL;
        return move_text(board, move);
    }
    if (rule == RULE_DIRECTIONAL && has_choice(cursor, board)) {
        cursor_next_line(cursor, board);
        return (MoveText){""};
    }
    return square_text(cursor->square);
}

MoveText cursor_click(Cursor *cursor, Board board, Rule rule, int32_t square) {
    if (!cursor_is_choosing(*cursor)) {
        cursor->square = square;
        return cursor_act(cursor, board, rule);
    }
    for (size_t i = 0; i < LINE_COUNT; i++) {
        if (squares_have(captures_along(cursor, board, clockwise[i].line), square)) {
            cursor->line = clockwise[i].line;
            return cursor_act(cursor, board, rule);
        }
    }
    cursor->line = LINE_ALL;
    return (MoveText){""};
}

void cursor_describe_choice(Cursor cursor, Board board, Text *out) {
    text_sentence(out, _("More than one line: choose which to capture."));
    text_sentence(out, _("This one takes %d."),
                  squares_count(board_flips(board, cursor_choice(cursor))));
}
