#include "logica_words.h"

#include "base/i18n.h"
#include "logica/rules/notation.h"
#include "ui/app.h"

#include <stdio.h>

enum { WORST_LISTED = 3 };

void describe_ply(const Logica *game, int32_t index, bool squares, Text *out) {
    const Ply *ply = &game->plies[index];
    const char *mover = side_noun(ply->before.side);
    if (ply->move.square == SQUARE_PASS) {
        text_sentence(out, _("%s captures nothing, and loses the turn."), mover);
    } else {
        Squares flips = board_flips(ply->before.board, ply->move);
        text_sentence(out, _("%s plays %s and captures %d"), mover, ply_text(ply).text,
                      squares_count(flips));
        for (const char *separator = ": "; squares && flips != 0;
             flips &= flips - 1, separator = ", ") {
            text_printf(out, "%s%s", separator, square_text(squares_first(flips)).text);
        }
        text_char(out, '.');
    }
    if (logica_passed_after(game, index)) {
        text_sentence(out, _("%s has no move, and loses the turn."),
                      side_noun(side_other(ply->before.side)));
    }
}

void describe_ending(const Logica *game, Text *out) {
    Side winner;
    if (game->ending == ENDING_PLAYED_OUT) {
        text_sentence(out, "%s",
                      board_empty(game->now.board) == 0 ? _("The board is full.")
                                                        : _("Neither side can move."));
    } else {
        text_sentence(out,
                      game->ending == ENDING_TIME ? _("%s ran out of time.") : _("%s resigns."),
                      side_noun(game->loser));
    }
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

void describe_hint(Board board, const Answer *answer, bool every_move, Text *out) {
    if (!every_move) {
        text_sentence(out, _("Hint: %s. Ask again for every move's value."),
                      move_text(board, answer->moves[0].move).text);
        return;
    }
    text_sentence(out, "%s",
                  answer->exact ? _("Final lead in armies, exact:")
                                : _("Final lead in armies, estimated:"));
    for (int32_t i = 0; i < answer->count; i++) {
        text_printf(out, " %s %+d%s", move_text(board, answer->moves[i].move).text,
                    score_armies(answer->moves[i].score), i + 1 < answer->count ? "," : ".");
    }
}

void describe_mistake(const Review *review, int32_t ply, Text *out) {
    const Ply *played = &review->game.plies[ply];
    text_sentence(out, _("Move %d: %s cost %d; %s was better."), ply + 1, ply_text(played).text,
                  review_cost(review, ply),
                  move_text(played->before.board, review->verdicts[ply].best).text);
}

static void describe_row(const Review *review, int32_t index, Text *out) {
    enum { HALF_BAR = 12 };
    const Ply *ply = &review->game.plies[index];
    const int32_t lead = review_lead(review, index);
    const int32_t cost = review_cost(review, index);
    const int32_t bar = min32((max32(lead, -lead) + 2) / 3, HALF_BAR);
    text_printf(out, "%4d  ", index + 1);
    text_padded(out, side_name(ply->before.side), 8);
    text_printf(
        out, "%-7s%+4d%c  %-7s%3d  %*.*s|%.*s\n", ply_text(ply).text, lead,
        review->verdicts[index].exact ? '=' : ' ',
        move_text(ply->before.board, cost > 0 ? review->verdicts[index].best : ply->move).text,
        cost, HALF_BAR, lead < 0 ? bar : 0, "OOOOOOOOOOOO", lead > 0 ? bar : 0, "XXXXXXXXXXXX");
}

void describe_review(const Review *review, Text *out) {
    text_printf(out, "%s\n", _("Move  Side    Played  Lead  Best   Cost"));
    for (int32_t ply = atomic_load(&review->first); ply < review->game.count; ply++) {
        describe_row(review, ply, out);
    }
    text_printf(out, "%s\n", _("Lead is black's expected final lead in armies; = marks it exact."));
    if (review_exact_from(review) < review->game.count) {
        text_printf(out, _("Exact from move %d on."), review_exact_from(review) + 1);
        text_char(out, '\n');
    }
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        int32_t plies[WORST_LISTED];
        const int32_t count = review_worst(review, side, plies, WORST_LISTED);
        text_printf(out, count > 0 ? _("Worst moves of %s:") : _("No mistake found for %s."),
                    side_noun(side));
        for (int32_t i = 0; i < count; i++) {
            text_add(out, "\n ");
            describe_mistake(review, plies[i], out);
        }
        text_char(out, '\n');
    }
}

MoveText clock_text(Millis left) {
    MoveText text;
    const int32_t seconds = (int32_t)((left + 999) / 1000);
    snprintf(text.text, sizeof text.text, "%d:%02d", seconds / 60, seconds % 60);
    return text;
}

void help_key(Text *out, const char *key, const char *meaning) {
    text_add(out, "  ");
    text_padded(out, key, 8);
    text_printf(out, "%s\n", meaning);
}

void help_directions(Text *out) {
    text_printf(out, "  %s %s %s    7 8 9    Home   Up   PgUp\n", key_for(ACTION_UP_LEFT).text,
                key_for(ACTION_UP).text, key_for(ACTION_UP_RIGHT).text);
    text_printf(out, "  %s   %s    4   6    Left       Right\n", key_for(ACTION_LEFT).text,
                key_for(ACTION_RIGHT).text);
    text_printf(out, "  %s %s %s    1 2 3    End   Down  PgDn\n\n", key_for(ACTION_DOWN_LEFT).text,
                key_for(ACTION_DOWN).text, key_for(ACTION_DOWN_RIGHT).text);
    help_key(out, key_for(ACTION_UNDO).text, _("undo"));
    help_key(out, key_for(ACTION_REDO).text, _("redo"));
    help_key(out, key_for(ACTION_HINT).text, _("hint"));
    help_key(out, key_for(ACTION_QUIT).text, _("leave"));
}

void logica_rules(Text *out) {
    text_printf(
        out, "%s\n\n%s\n\n%s\n\n",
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

void logica_help(Text *out) {
    logica_rules(out);
    text_printf(out, "%s\n\n%s\n\n",
                _("Small marks show where you may play. Round brackets show the last move, and "
                  "ticks what it captured."),
                _("These keys move the white square, and Space or Enter places an army. To pick a "
                  "line, push towards it or press Tab, then confirm. The mouse works too."));
    help_directions(out);
    help_key(out, key_for(ACTION_PAUSE).text, _("pause the clocks"));
    help_key(out, key_for(ACTION_COPY).text, _("copy the moves to your clipboard"));
    help_key(out, key_for(ACTION_EXPORT).text, _("write the game to a file"));
    help_key(out, key_for(ACTION_REVIEW).text, _("review a finished game"));
}
