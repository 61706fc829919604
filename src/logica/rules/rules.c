/* Taking turns: playing and taking back moves, forced passes, and the end of the game. */
#include "logica/rules/rules.h"

#include "base/i18n.h"

#include <assert.h>
#include <string.h>

bool position_is_start(Position position) {
    return position.side == SIDE_BLACK && board_equal(position.board, BOARD_START);
}

const char *side_name(Side side) {
    return side == SIDE_BLACK ? _("Black") : _("White");
}

const char *side_noun(Side side) {
    return side == SIDE_BLACK ? C_("in a sentence", "Black") : C_("in a sentence", "White");
}

static Position after_forced_pass(Position position) {
    if (board_legal(position.board) == 0 && board_legal(board_pass(position.board)) != 0) {
        return position_play(position, MOVE_PASS);
    }
    return position;
}

Position position_after(Position position, Move move) {
    return after_forced_pass(position_play(position, move));
}

/* Makes `position` the current one, after any forced pass, and notes whether the game is over. */
static void set_position(LogicaGame *game, Position position) {
    game->now = position;
    game->ending = ENDING_NONE;
    if (board_legal(position.board) == 0) {
        game->now = after_forced_pass(position);
        if (game->now.side == position.side) {
            game->ending = ENDING_PLAYED_OUT;
        }
    }
}

void logica_begin(LogicaGame *game, Position start, Rule rule, bool strict) {
    game->rule = rule;
    game->strict = strict;
    game->start = start;
    game->loser = SIDE_BLACK;
    game->lost_turns = 0;
    game->count = 0;
    set_position(game, start);
}

void logica_play(LogicaGame *game, Move move) {
    assert(game->ending == ENDING_NONE && game->count < MAX_PLIES);
    game->plies[game->count++] = (Ply){game->now, move};
    game->lost_turns += move.square == SQUARE_PASS;
    set_position(game, position_play(game->now, move));
}

Position logica_position(const LogicaGame *game, int32_t count) {
    return count < game->count ? game->plies[count].before : game->now;
}

void logica_rewind(LogicaGame *game, int32_t count) {
    const Position position = logica_position(game, count);
    while (game->count > count) {
        game->lost_turns -= game->plies[--game->count].move.square == SQUARE_PASS;
    }
    set_position(game, position);
}

void logica_move_numbers(const LogicaGame *game, int32_t count, int32_t numbers[SQUARE_COUNT]) {
    memset(numbers, 0, SQUARE_COUNT * sizeof *numbers);
    for (int32_t ply = 0; ply < count; ply++) {
        if (game->plies[ply].move.square != SQUARE_PASS) {
            numbers[game->plies[ply].move.square] = ply + 1;
        }
    }
}

int32_t logica_last_ply_of(const LogicaGame *game, Side side) {
    int32_t ply = game->count - 1;
    while (ply >= 0 && game->plies[ply].before.side != side) {
        ply--;
    }
    return ply;
}

bool logica_passed_after(const LogicaGame *game, int32_t index) {
    return logica_position(game, index + 1).side == game->plies[index].before.side;
}

bool logica_winner(const LogicaGame *game, Side *winner) {
    if (game->ending != ENDING_PLAYED_OUT) {
        *winner = side_other(game->loser);
        return game->ending != ENDING_NONE && game->ending != ENDING_AGREED;
    }
    const int32_t lead =
        position_count(game->now, SIDE_BLACK) - position_count(game->now, SIDE_WHITE);
    *winner = lead > 0 ? SIDE_BLACK : SIDE_WHITE;
    return lead != 0;
}
