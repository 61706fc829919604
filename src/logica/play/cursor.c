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

static size_t index_of(Line line) {
    size_t at = 0;
    while (clockwise[at].line != line) {
        at++;
    }
    return at;
}

/* With none chosen, the search starts from the north. */
void cursor_next_line(Cursor *cursor, Board board) {
    size_t at = cursor_is_choosing(*cursor) ? index_of(cursor->line) : LINE_COUNT - 1;
    assert(has_choice(cursor, board));
    do {
        at = (at + 1) % LINE_COUNT;
    } while (captures_along(cursor, board, clockwise[at].line) == 0);
    cursor->line = clockwise[at].line;
    cursor->pushed = ACTION_NONE;
}

enum { MOST_TARGETS = 3 };

/* The lines that a push can choose: its own, and for a straight push the two diagonals beside it.
 * Returns how many of them capture. */
static size_t find_targets(const Cursor *cursor, Board board, size_t own,
                           Line targets[MOST_TARGETS]) {
    static const size_t turns[MOST_TARGETS] = {0, 1, LINE_COUNT - 1};
    const bool is_straight = own % 2 == 0;
    size_t count = 0;
    for (size_t i = 0; i < (is_straight ? MOST_TARGETS : 1); i++) {
        const Line line = clockwise[(own + turns[i]) % LINE_COUNT].line;
        if (captures_along(cursor, board, line) != 0) {
            targets[count++] = line;
        }
    }
    return count;
}

/* In eighths of a turn, the shorter way round. */
static size_t angle_between(Line one, Line other) {
    const size_t turns = (index_of(one) + LINE_COUNT - index_of(other)) % LINE_COUNT;
    return turns <= LINE_COUNT / 2 ? turns : LINE_COUNT - turns;
}

static bool aim(Cursor *cursor, Board board, Action direction, Error *why) {
    size_t own = 0;
    while (clockwise[own].direction != direction) {
        own++;
    }
    Line targets[MOST_TARGETS];
    const size_t count = find_targets(cursor, board, own, targets);
    if (count == 0) {
        return fail(why, _("Nothing to capture that way."));
    }
    size_t chosen = 0;
    if (cursor->pushed == direction) {
        for (size_t i = 0; i < count; i++) {
            if (targets[i] == cursor->line) {
                chosen = (i + 1) % count;
            }
        }
    } else if (targets[0] != clockwise[own].line &&
               angle_between(cursor->line, targets[count - 1]) <
                   angle_between(cursor->line, targets[0])) {
        chosen = count - 1;
    }
    cursor->line = targets[chosen];
    cursor->pushed = direction;
    return true;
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
    *cursor = (Cursor){.square = move.square, .line = LINE_ALL};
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
