#include "logica/play/words.h"

#include "base/i18n.h"
#include "logica/engine/player.h"
#include "logica/rules/notation.h"
#include "logica/rules/opening_names.h"
#include "term/say.h"

#include <stdio.h>
#include <stdlib.h>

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

void describe_opening(const Logica *game, int32_t plies, Text *out) {
    const char *name = opening_name_at(game, plies);
    if (name[0] != '\0') {
        text_sentence(out, _("Opening: %s."), name);
    }
}

void describe_drawn_opening(const Logica *game, Text *out) {
    Text moves = {0};
    for (int32_t ply = 0; ply < min32(game->count, OPENING_PLIES); ply++) {
        text_sentence(&moves, "%s", ply_text(&game->plies[ply]).text);
    }
    text_sentence(out, _("The opening was drawn by lot: %s."), text_string(&moves));
    text_free(&moves);
}

void describe_choices(Position position, Rule rule, Text *out) {
    Move moves[MAX_MOVES];
    const int32_t count = board_moves(position.board, rule, moves);
    text_sentence(out, _("Choices:"));
    for (int32_t i = 0; i < count; i++) {
        text_printf(out, " %s%c", move_text(position.board, moves[i]).text,
                    i + 1 < count ? ',' : '.');
    }
}

void describe_cause(const Logica *game, Text *out) {
    if (game->ending == ENDING_TIME) {
        text_sentence(out, _("%s ran out of time."), side_noun(game->loser));
    } else if (game->ending == ENDING_RESIGNED) {
        text_sentence(out, _("%s resigns."), side_noun(game->loser));
    } else if (game->ending == ENDING_AWAY) {
        text_sentence(out, _("%s stayed away too long."), side_noun(game->loser));
    } else if (game->ending == ENDING_AGREED) {
        text_sentence(out, _("The players agreed to a draw."));
    } else if (board_empty(game->now.board) == 0) {
        text_sentence(out, _("The board is full."));
    } else {
        text_sentence(out, _("Neither side can move."));
    }
}

static void describe_official_score(const Logica *game, Text *out) {
    if (game->ending == ENDING_PLAYED_OUT && board_empty(game->now.board) != 0) {
        const int32_t winners = (SQUARE_COUNT + abs(board_final_score(game->now.board))) / 2;
        text_sentence(out, _("With the empty squares, it counts as %d-%d."), winners,
                      SQUARE_COUNT - winners);
    }
}

void describe_outcome(const Logica *game, Text *out) {
    Side winner;
    if (game->ending == ENDING_AGREED) {
        text_sentence(out, _("It is a draw."));
    } else if (!logica_winner(game, &winner)) {
        text_sentence(out, _("It is a draw, at %d armies each."),
                      position_count(game->now, SIDE_BLACK));
    } else if (game->ending == ENDING_PLAYED_OUT) {
        text_sentence(out, _("%s wins, with %d armies to %d."), side_noun(winner),
                      position_count(game->now, winner),
                      position_count(game->now, side_other(winner)));
    } else {
        text_sentence(out, _("%s wins."), side_noun(winner));
    }
    describe_official_score(game, out);
}

void describe_ending(const Logica *game, Text *out) {
    describe_cause(game, out);
    describe_outcome(game, out);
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

/* None for a name that is no square, row or column. */
static Squares squares_named(const char *name) {
    Squares squares = 0;
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        const MoveText whole = square_text(square);
        const char column[] = {whole.text[0], '\0'};
        const char *row = whole.text + 1;
        if (word_index((const char *const[]){whole.text, column, row, NULL}, name) >= 0) {
            squares |= square_bit(square);
        }
    }
    return squares;
}

static void describe_group(const char *title, Squares squares, Text *out) {
    if (squares != 0) {
        text_sentence(out, "%s", title);
        list_squares(squares, out);
        text_char(out, '.');
    }
}

void describe_armies(Position position, Text *out) {
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        describe_group(side_name(side), position_armies(position, side), out);
    }
}

bool describe_squares(const Logica *game, int32_t shown, const char *name, Text *out,
                      Error *error) {
    const Squares asked = squares_named(name);
    const Position position = logica_position(game, shown);
    if (asked == 0) {
        return fail(error, _("Name a square, a row or a column, as d4, 4 or d."));
    }
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        describe_group(side_name(side), asked & position_armies(position, side), out);
    }
    describe_group(_("Empty"), asked & board_empty(position.board), out);
    if (!game->strict && logica_goes_on_after(game, shown)) {
        describe_group(_("Can be played"), asked & board_legal(position.board), out);
    }
    return true;
}

StrengthText strength_text(const LogicaSetup *setup) {
    StrengthText strength;
    if (setup->time > 0) {
        Text seconds = {0};
        option_seconds.format(&setup->time, &seconds);
        snprintf(strength.text, sizeof strength.text, _("%s s/move"), seconds.data);
        text_free(&seconds);
    } else {
        snprintf(strength.text, sizeof strength.text, _("level %d"), setup->level);
    }
    return strength;
}

void player_name(const LogicaSetup *setup, Side side, char out[RECORD_TEXT]) {
    if (setup->players[side] == PLAYER_HUMAN) {
        out[0] = '\0';
    } else {
        string_copy(out, RECORD_TEXT, setup->time > 0 ? _("machine") : strength_text(setup).text);
    }
}

void logica_name_setup(const void *logica_setup, Text *out) {
    const LogicaSetup *setup = logica_setup;
    const int32_t *players = setup->players;
    if (setup_rule(setup) == RULE_DIRECTIONAL) {
        text_printf(out, "%s, ", _("directional"));
    }
    if (players[SIDE_BLACK] == PLAYER_HUMAN && players[SIDE_WHITE] == PLAYER_HUMAN) {
        text_add(out, _("two people"));
    } else {
        text_add(out, strength_text(setup).text);
    }
    if (setup_machines(setup) == 2) {
        text_printf(out, ", %s", _("two machines"));
    } else if (players[SIDE_BLACK] == PLAYER_MACHINE) {
        text_printf(out, ", %s", _("as White"));
    }
    if (setup_is_timed(setup)) {
        text_printf(out, ", %s ", _("clock"));
        option_value(option_find(logica_type.options, "clock"), setup, out);
    }
    if (setup->xot) {
        text_add(out, ", XOT");
    }
    if (setup->strict) {
        text_printf(out, ", %s", C_("rule", "strict"));
    }
}

void say_board(const App *app, const Logica *game, int32_t shown) {
    const Position position = logica_position(game, shown);
    const int32_t black = position_count(position, SIDE_BLACK);
    const int32_t white = position_count(position, SIDE_WHITE);
    if (app_is_read_aloud(app)) {
        say("%s %d, %s %d.\n", side_name(SIDE_BLACK), black, side_name(SIDE_WHITE), white);
        return;
    }
    const bool marks_legal = !game->strict && logica_goes_on_after(game, shown);
    Text diagram = {0};
    position_diagram(position, marks_legal ? board_legal(position.board) : 0, &diagram);
    say("%s%s (X) %d, %s (O) %d\n", diagram.data, side_name(SIDE_BLACK), black,
        side_name(SIDE_WHITE), white);
    text_free(&diagram);
}
