#include "logica/play/words.h"

#include "base/i18n.h"
#include "logica/engine/player.h"
#include "logica/rules/notation.h"
#include "term/say.h"

#include <stdio.h>

const char *rule_title(Rule rule) {
    return rule == RULE_DIRECTIONAL ? DIRECTIONAL_TITLE : STANDARD_TITLE;
}

static void list_squares(Squares squares, Text *out) {
    for (const char *separator = ": "; squares != 0; squares &= squares - 1) {
        text_printf(out, "%s%s", separator, square_text(squares_first(squares)).text);
        separator = ", ";
    }
}

void describe_ply(const Logica *game, int32_t index, bool squares, Text *out) {
    const Ply *ply = &game->plies[index];
    const Side mover = ply->before.side;
    if (ply->move.square == SQUARE_PASS) {
        text_sentence(out, _("%s captures nothing, and loses the turn."), side_noun(mover));
    } else {
        const Squares flips = board_flips(ply->before.board, ply->move);
        text_sentence(out, _("%s plays %s and captures %d"), side_noun(mover), ply_text(ply).text,
                      squares_count(flips));
        if (squares) {
            list_squares(flips, out);
        }
        text_char(out, '.');
    }
    if (logica_passed_after(game, index)) {
        text_sentence(out, _("%s has no move, and loses the turn."), side_noun(side_other(mover)));
    }
}

static void describe_cause(const Logica *game, Text *out) {
    if (game->ending == ENDING_TIME) {
        text_sentence(out, _("%s ran out of time."), side_noun(game->loser));
    } else if (game->ending == ENDING_RESIGNED) {
        text_sentence(out, _("%s resigns."), side_noun(game->loser));
    } else if (board_empty(game->now.board) == 0) {
        text_sentence(out, _("The board is full."));
    } else {
        text_sentence(out, _("Neither side can move."));
    }
}

void describe_ending(const Logica *game, Text *out) {
    Side winner;
    describe_cause(game, out);
    if (!logica_winner(game, &winner)) {
        text_sentence(out, _("It is a draw, at %d armies each."),
                      position_count(game->now, SIDE_BLACK));
    } else if (game->ending == ENDING_PLAYED_OUT) {
        text_sentence(out, _("%s wins, with %d armies to %d."), side_noun(winner),
                      position_count(game->now, winner),
                      position_count(game->now, side_other(winner)));
    } else {
        text_sentence(out, _("%s wins."), side_noun(winner));
    }
}

void describe_best_move(Board board, const Answer *values, Text *out) {
    text_sentence(out, _("Hint: %s. Ask again for every move's value."),
                  move_text(board, values->moves[0].move).text);
}

void describe_values(Board board, const Answer *values, Text *out) {
    text_sentence(out, values->exact ? _("Final lead in armies, exact:")
                                     : _("Final lead in armies, estimated:"));
    for (int32_t i = 0; i < values->count; i++) {
        const ScoredMove *scored = &values->moves[i];
        text_printf(out, " %s %+d%c", move_text(board, scored->move).text,
                    score_armies(scored->score), i + 1 < values->count ? ',' : '.');
    }
}

void describe_rules(Text *out) {
    text_printf(
        out, "%s\n\n%s\n\n%s",
        _("Take turns to place an army on the matrix. It must enclose one or more enemy armies in "
          "a straight line, between itself and another of yours. Every enclosed line changes "
          "colour. With no such move, you lose the turn. When nobody can move, most armies wins."),
        _("In the directional game a move captures one line only. If there is a choice, you pick "
          "it."),
        _("Tips: a corner can never be captured, and commands three lines. An edge commands five, "
          "and can be attacked from two sides only. The ring just inside the edge hands both to "
          "your opponent. In the directional game, weigh position as well as count when you choose "
          "a line."));
}

void say_board(const Logica *game, int32_t shown) {
    const Position position = logica_position(game, shown);
    const bool marks_legal = !game->strict && logica_goes_on_after(game, shown);
    Text diagram = {0};
    position_diagram(position, marks_legal ? board_legal(position.board) : 0, &diagram);
    say("%s%s (X) %d, %s (O) %d\n", diagram.data, side_name(SIDE_BLACK),
        position_count(position, SIDE_BLACK), side_name(SIDE_WHITE),
        position_count(position, SIDE_WHITE));
    text_free(&diagram);
}

MoveText clock_text(Millis left) {
    enum { SECONDS_A_MINUTE = MINUTE / SECOND };
    const int32_t seconds = (int32_t)((left + SECOND - 1) / SECOND);
    MoveText text;
    snprintf(text.text, sizeof text.text, "%d:%02d", seconds / SECONDS_A_MINUTE,
             seconds % SECONDS_A_MINUTE);
    return text;
}
