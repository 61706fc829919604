/* The cursor, the choice of a line in the directional game, and the commands that every board
 * shares. */
#include "logica/view/cursor.h"

#include "app/common_commands.h"
#include "logica/rules/notation.h"
#include "logica/view/describe.h"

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

static Move cursor_choice(Cursor cursor) {
    return (Move){(uint8_t)cursor.square, (uint8_t)cursor.line};
}

/* Returns the discs that a move at the cursor would capture along `line`. */
static Squares captures_along(const Cursor *cursor, Board board, Line line) {
    if (!squares_contain(board_empty(board), cursor->square)) {
        return 0;
    }
    return board_flips(board, (Move){(uint8_t)cursor->square, (uint8_t)line});
}

static bool has_choice(const Cursor *cursor, Board board) {
    return squares_contain(board_empty(board), cursor->square) &&
           squares_count(board_lines(board, cursor->square)) > 1;
}

static size_t index_of(Line line) {
    size_t at = 0;
    while (clockwise[at].line != line) {
        at++;
    }
    return at;
}

static size_t index_of_direction(Action direction) {
    size_t at = 0;
    while (clockwise[at].direction != direction) {
        at++;
    }
    return at;
}

/* Chooses the next capturing line, clockwise. With none chosen yet, it starts from the north. */
static void cursor_next_line(Cursor *cursor, Board board) {
    size_t at = cursor_is_choosing_line(*cursor) ? index_of(cursor->line) : LINE_COUNT - 1;
    assert(has_choice(cursor, board));
    do {
        at = (at + 1) % LINE_COUNT;
    } while (captures_along(cursor, board, clockwise[at].line) == 0);
    cursor->line = clockwise[at].line;
    cursor->pushed = ACTION_NONE;
}

enum { MAX_TARGETS = 3 };

/* Finds the capturing lines that a direction key can choose: its own line, and for a straight
 * direction the two diagonals beside it. Returns how many there are. */
static size_t find_targets(const Cursor *cursor, Board board, size_t own,
                           Line targets[MAX_TARGETS]) {
    static const size_t turns[MAX_TARGETS] = {0, 1, LINE_COUNT - 1};
    const bool is_straight = own % 2 == 0;
    size_t count = 0;
    for (size_t i = 0; i < (is_straight ? MAX_TARGETS : 1); i++) {
        const Line line = clockwise[(own + turns[i]) % LINE_COUNT].line;
        if (captures_along(cursor, board, line) != 0) {
            targets[count++] = line;
        }
    }
    return count;
}

/* Returns the smaller angle between two lines, in eighths of a turn. */
static size_t angle_between(Line one, Line other) {
    const size_t turns = (index_of(one) + LINE_COUNT - index_of(other)) % LINE_COUNT;
    return turns <= LINE_COUNT / 2 ? turns : LINE_COUNT - turns;
}

/* A repeated key steps through its lines. A new key takes its own line, or else the diagonal nearer
 * to the line that was chosen. */
static bool aim(Cursor *cursor, Board board, Action direction, Error *why) {
    const size_t own = index_of_direction(direction);
    Line targets[MAX_TARGETS];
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

static int32_t squared_distance_from_home(int32_t square) {
    const int32_t across = square_column(square) - square_column(CURSOR_HOME);
    const int32_t down = square_row(square) - square_row(CURSOR_HOME);
    return across * across + down * down;
}

void cursor_place_on_legal_square(Cursor *cursor, Board board, Squares avoided) {
    if (!cursor->is_unplaced) {
        return;
    }
    cursor->is_unplaced = false;
    const Squares legal = board_legal(board);
    const Squares wanted = (legal & ~avoided) != 0 ? legal & ~avoided : legal;
    int32_t nearest = INT32_MAX;
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        if (squares_contain(wanted, square) && squared_distance_from_home(square) < nearest) {
            nearest = squared_distance_from_home(square);
            cursor->square = square;
        }
    }
}

bool cursor_push(Cursor *cursor, Board board, Action direction, Error *why) {
    cursor->is_unplaced = false;
    if (cursor_is_choosing_line(*cursor)) {
        return aim(cursor, board, direction, why);
    }
    const int32_t column = square_column(cursor->square) + action_dx(direction);
    const int32_t row = square_row(cursor->square) + action_dy(direction);
    cursor->square = square_at(clamp32(column, 0, BOARD_SIDE - 1), clamp32(row, 0, BOARD_SIDE - 1));
    return true;
}

void cursor_point_at(Cursor *cursor, Board board, Move move) {
    *cursor = cursor_at(move.square);
    if (has_choice(cursor, board)) {
        cursor->line = move.line;
    }
}

MoveText cursor_act(Cursor *cursor, Board board, Rule rule) {
    cursor->is_unplaced = false;
    if (cursor_is_choosing_line(*cursor)) {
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

static MoveText cursor_click(Cursor *cursor, Board board, Rule rule, int32_t square) {
    if (!cursor_is_choosing_line(*cursor)) {
        cursor->square = square;
        return cursor_act(cursor, board, rule);
    }
    for (size_t i = 0; i < LINE_COUNT; i++) {
        if (squares_contain(captures_along(cursor, board, clockwise[i].line), square)) {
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

/* ---- Commands ---- */

static BoardControl *control_of(const Screen *screen) {
    return screen->state;
}

static Position shown_position(const Screen *screen) {
    int32_t shown;
    const LogicaGame *game = control_of(screen)->game(screen, &shown);
    return logica_position(game, shown);
}

static Rule rule_of(const Screen *screen) {
    int32_t shown;
    return control_of(screen)->game(screen, &shown)->rule;
}

bool is_directional(const Screen *screen, Error *why) {
    (void)why;
    return rule_of(screen) == RULE_DIRECTIONAL;
}

bool is_choosing_line(const Screen *screen, Error *why) {
    (void)why;
    return cursor_is_choosing_line(control_of(screen)->cursor);
}

/* A key points along the screen, whichever way the board is turned. */
static Action direction_on_board(Action pushed, Symmetry orientation) {
    const Move on_screen = {CURSOR_HOME, (uint8_t)clockwise[index_of_direction(pushed)].line};
    const Move on_board = move_transform(on_screen, symmetry_inverse(orientation));
    return clockwise[index_of((Line)on_board.line)].direction;
}

void command_push_cursor(Screen *screen, const Input *input) {
    BoardControl *control = control_of(screen);
    const Action direction = direction_on_board(input->key.action, control->layout.orientation);
    Error why;
    if (!cursor_push(&control->cursor, shown_position(screen).board, direction, &why)) {
        screen_refuse(screen, why.text);
    } else if (is_choosing_line(screen, NULL)) {
        screen_clear_message(screen);
    }
}

void command_next_line(Screen *screen) {
    cursor_next_line(&control_of(screen)->cursor, shown_position(screen).board);
    screen_clear_message(screen);
}

void command_cancel_placement(Screen *screen) {
    control_of(screen)->cursor.line = LINE_ALL;
    screen_clear_message(screen);
}

/* The message is cleared when a choice of lines begins or ends, since the screen explains that
 * choice in its place. */
static void play_from_cursor(Screen *screen, bool was_choosing, MoveText move) {
    if (was_choosing || is_choosing_line(screen, NULL)) {
        screen_clear_message(screen);
    }
    if (move.text[0] != '\0') {
        control_of(screen)->play(screen, move.text);
    }
}

void command_act_at_cursor(Screen *screen) {
    const bool was_choosing = is_choosing_line(screen, NULL);
    const MoveText move =
        cursor_act(&control_of(screen)->cursor, shown_position(screen).board, rule_of(screen));
    play_from_cursor(screen, was_choosing, move);
}

void command_click_square(Screen *screen, const Input *input) {
    BoardControl *board = control_of(screen);
    const int32_t square = layout_square_at(&board->layout, input->key.x, input->key.y);
    const bool was_choosing = is_choosing_line(screen, NULL);
    if (square != NO_SQUARE) {
        const MoveText move =
            cursor_click(&board->cursor, shown_position(screen).board, rule_of(screen), square);
        play_from_cursor(screen, was_choosing, move);
    }
}

void command_look_at_squares(Screen *screen, const Input *input) {
    int32_t shown;
    const LogicaGame *game = control_of(screen)->game(screen, &shown);
    Error error;
    if (!describe_squares(game, shown, input->text, &screen->message, &error)) {
        screen_refuse(screen, error.text);
    }
}

void command_repeat_board(Screen *screen) {
    if (app_uses_screen_reader(screen->app)) {
        describe_discs(shown_position(screen), &screen->message);
    }
    command_show_board(screen);
}

/* Moves may be typed with no spaces between them. But `d3x` and `a10` are not moves with something
 * left over, and `paris` is not the pass `pa`. */
size_t move_scan(const char *text) {
    ParsedMove parsed;
    ParsedMove next;
    const size_t length = move_parse(text, &parsed);
    const char *rest = text + length;
    const unsigned char after = (unsigned char)*rest;
    if (length == 0 || isdigit(after) || tolower(after) == 'x') {
        return 0;
    }
    if (parsed.square == SQUARE_PASS && isalpha(after) && move_parse(rest, &next) == 0) {
        return 0;
    }
    return length;
}
