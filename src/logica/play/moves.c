#include "moves.h"

#include "local.h"
#include "logica/rules/notation.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

static const struct {
    Action direction;
    Line line;
} clockwise[LINE_COUNT] = {
    {ACTION_UP, LINE_NORTH},   {ACTION_UP_RIGHT, LINE_NORTH_EAST},
    {ACTION_RIGHT, LINE_EAST}, {ACTION_DOWN_RIGHT, LINE_SOUTH_EAST},
    {ACTION_DOWN, LINE_SOUTH}, {ACTION_DOWN_LEFT, LINE_SOUTH_WEST},
    {ACTION_LEFT, LINE_WEST},  {ACTION_UP_LEFT, LINE_NORTH_WEST},
};

static void judge_puzzle(Match *match) {
    const Session *session = match_session(match);
    const MatchOptions *puzzle = &match->options;
    if (!match_is_puzzle(match) || session->cursor != puzzle->answer_ply + 1) {
        return;
    }
    if (strcmp(session->moves[puzzle->answer_ply].text, puzzle->answer.text) == 0) {
        screen_tell(&match->screen, _("That is the move!"));
    } else {
        screen_tell(&match->screen, _("There was a better move: undo to try again."));
    }
}

/* Under the strict rule, a try on an empty square that captures nothing loses the turn. */
static bool loses_turn(const Logica *game, const char *move) {
    const Board board = game->now.board;
    Written written;
    return game->strict && written_scan(move, &written) > 0 && written.square != SQUARE_PASS &&
           squares_have(board_empty(board) & ~board_legal(board), written.square);
}

static void send_move(Match *match, const char *move) {
    Error error;
    if (!table_move(match->table, match_session(match), move, &error)) {
        screen_refuse(&match->screen, error.text);
    }
}

static void make_move(Match *match, const char *move) {
    Error error;
    local_run_clocks(match);
    if (match_is_over(match)) {
        return; /* the flag has just fallen */
    }
    if (!session_play(match_session(match), move, &error)) {
        screen_refuse(&match->screen, error.text);
        return;
    }
    screen_clear_message(&match->screen);
    judge_puzzle(match);
    match_changed(match);
}

static void play(Match *match, const char *move) {
    assert(match_is_our_turn(match));
    if (loses_turn(match_game(match), move)) {
        move = PASS_TEXT;
    }
    if (match->table != NULL) {
        send_move(match, move);
    } else {
        make_move(match, move);
    }
}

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

/* A transcript may spell out a forced pass, which has been played already. */
void move_typed(Screen *screen, const Input *input) {
    Match *match = match_of(screen);
    const Logica *game = match_game(match);
    Written written;
    written_scan(input->text, &written);
    const bool just_passed = game->count > 0 && logica_passed_after(game, game->count - 1);
    if (written.square != SQUARE_PASS || !just_passed) {
        play(match, input->text);
    }
}

/* What an army under the cursor would capture along `line`. */
static Squares captures_along(const Match *match, Line line) {
    const Board board = match_game(match)->now.board;
    if (!squares_have(board_empty(board), match->cursor)) {
        return 0;
    }
    return board_flips(board, (Move){(uint8_t)match->cursor, (uint8_t)line});
}

static int32_t count_lines(const Match *match) {
    int32_t count = 0;
    for (size_t i = 0; i < LINE_COUNT; i++) {
        if (captures_along(match, clockwise[i].line) != 0) {
            count++;
        }
    }
    return count;
}

static void choose_line(Match *match, Line line) {
    match->line = line;
    screen_clear_message(&match->screen);
}

/* With none chosen, the search starts from the north. */
void line_next(Screen *screen) {
    Match *match = match_of(screen);
    size_t at = LINE_COUNT - 1;
    assert(count_lines(match) > 1);
    while (match->line != LINE_ALL && clockwise[at].line != match->line) {
        at--;
    }
    do {
        at = (at + 1) % LINE_COUNT;
    } while (captures_along(match, clockwise[at].line) == 0);
    choose_line(match, clockwise[at].line);
}

void line_aim(Screen *screen, const Input *input) {
    Match *match = match_of(screen);
    for (size_t i = 0; i < LINE_COUNT; i++) {
        if (clockwise[i].direction == input->key.action &&
            captures_along(match, clockwise[i].line) != 0) {
            choose_line(match, clockwise[i].line);
            return;
        }
    }
    screen_refuse(screen, _("Nothing to capture that way."));
}

void line_cancel(Screen *screen) {
    choose_line(match_of(screen), LINE_ALL);
}

void line_capture(Screen *screen) {
    Match *match = match_of(screen);
    const Move move = {(uint8_t)match->cursor, (uint8_t)match->line};
    line_cancel(screen);
    play(match, move_text(match_game(match)->now.board, move).text);
}

/* A click on a line captures it, and a click on any other square goes back. */
static void click_line(Match *match, int32_t square) {
    for (size_t i = 0; i < LINE_COUNT; i++) {
        if (squares_have(captures_along(match, clockwise[i].line), square)) {
            choose_line(match, clockwise[i].line);
            line_capture(&match->screen);
            return;
        }
    }
    line_cancel(&match->screen);
}

void cursor_move(Screen *screen, const Input *input) {
    Match *match = match_of(screen);
    const int32_t column = square_column(match->cursor) + action_across(input->key.action);
    const int32_t row = square_row(match->cursor) + action_down(input->key.action);
    match->cursor = square_at(clamp32(column, 0, BOARD_SIDE - 1), clamp32(row, 0, BOARD_SIDE - 1));
}

void cursor_place(Screen *screen) {
    Match *match = match_of(screen);
    if (match_game(match)->rule == RULE_DIRECTIONAL && count_lines(match) > 1) {
        line_next(screen);
    } else {
        play(match, square_text(match->cursor).text);
    }
}

void cursor_click(Screen *screen, const Input *input) {
    Match *match = match_of(screen);
    const int32_t square = layout_square_at(&match->layout, input->key.x, input->key.y);
    if (square == NO_SQUARE) {
        return;
    }
    if (match->line != LINE_ALL) {
        click_line(match, square);
    } else {
        match->cursor = square;
        cursor_place(screen);
    }
}
