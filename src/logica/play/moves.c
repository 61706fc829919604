#include "moves.h"

#include "local.h"
#include "logica/rules/notation.h"
#include "puzzle.h"

#include <assert.h>

/* Under the strict rule, a try on an empty square that captures nothing loses the turn. */
static bool loses_turn(const Logica *game, const char *move) {
    const Board board = game->now.board;
    Written written;
    return game->strict && written_scan(move, &written) > 0 && written.square != SQUARE_PASS &&
           squares_have(board_empty(board) & ~board_legal(board), written.square);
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
    puzzle_grade_move(match);
    match_changed(match);
}

static void play(Match *match, const char *move) {
    assert(match_is_our_turn(match));
    if (loses_turn(match_game(match), move)) {
        move = PASS_TEXT;
    }
    if (match->table != NULL) {
        table_play_move(&match->screen, move);
    } else {
        make_move(match, move);
    }
}

/* A transcript may spell out a forced pass, which has been played already. */
void move_typed(Screen *screen, const Input *input) {
    Match *match = match_of(screen);
    const Logica *game = match_game(match);
    Written written;
    written_scan(input->text, &written);
    if (written.square != SQUARE_PASS || !logica_just_passed(game)) {
        play(match, input->text);
    }
}

static Board board_of(const Match *match) {
    return match_game(match)->now.board;
}

/* The words on the choice of a line take the message's place. */
static void follow_cursor(Match *match, bool was_choosing, MoveText move) {
    if (was_choosing || cursor_is_choosing(match->cursor)) {
        screen_clear_message(&match->screen);
    }
    if (move.text[0] != '\0') {
        play(match, move.text);
    }
}

void move_push(Screen *screen, const Input *input) {
    Match *match = match_of(screen);
    Error why;
    if (!cursor_push(&match->cursor, board_of(match), input->key.action, &why)) {
        screen_refuse(screen, why.text);
    } else if (cursor_is_choosing(match->cursor)) {
        screen_clear_message(screen);
    }
}

void move_next_line(Screen *screen) {
    Match *match = match_of(screen);
    cursor_next_line(&match->cursor, board_of(match));
    screen_clear_message(screen);
}

void move_take_back(Screen *screen) {
    match_of(screen)->cursor.line = LINE_ALL;
    screen_clear_message(screen);
}

void move_act(Screen *screen) {
    Match *match = match_of(screen);
    const bool was_choosing = cursor_is_choosing(match->cursor);
    const MoveText move = cursor_act(&match->cursor, board_of(match), match_game(match)->rule);
    follow_cursor(match, was_choosing, move);
}

void move_click(Screen *screen, const Input *input) {
    Match *match = match_of(screen);
    const int32_t square = layout_square_at(&match->layout, input->key.x, input->key.y);
    const bool was_choosing = cursor_is_choosing(match->cursor);
    if (square != NO_SQUARE) {
        const MoveText move =
            cursor_click(&match->cursor, board_of(match), match_game(match)->rule, square);
        follow_cursor(match, was_choosing, move);
    }
}
