/* The sentences that describe a game, its setup and its review, for messages and for line mode. */
#include "logica/view/describe.h"

#include "base/i18n.h"
#include "logica/rules/notation.h"
#include "logica/rules/opening_names.h"
#include "term/output.h"

#include <stdio.h>
#include <stdlib.h>

/* ---- Moves, positions and results ---- */

const char *rule_title(Rule rule) {
    return rule == RULE_DIRECTIONAL ? DIRECTIONAL_TITLE : STANDARD_TITLE;
}

static void list_squares(Squares squares, Text *out) {
    for (const char *separator = ": "; squares != 0; squares &= squares - 1) {
        text_printf(out, "%s%s", separator, square_text(squares_first(squares)).text);
        separator = ", ";
    }
}

void describe_ply(const LogicaGame *game, int32_t index, bool squares, Text *out) {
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

void describe_opening(const LogicaGame *game, int32_t plies, Text *out) {
    const char *name = opening_name_at(game, plies);
    if (name[0] != '\0') {
        text_sentence(out, _("This position is called the %s."), name);
    }
}

void describe_balanced_opening(const LogicaGame *game, Text *out) {
    Text moves = {0};
    for (int32_t ply = 0; ply < min32(game->count, OPENING_PLIES); ply++) {
        text_sentence(&moves, "%s", ply_text(&game->plies[ply]).text);
    }
    text_sentence(out, _("The opening was drawn by lot: %s."), text_string(&moves));
    text_free(&moves);
}

void describe_legal_moves(Position position, Rule rule, Text *out) {
    Move moves[MAX_MOVES];
    const int32_t count = board_moves(position.board, rule, moves);
    text_sentence(out, _("Choices:"));
    for (int32_t i = 0; i < count; i++) {
        text_printf(out, " %s%c", move_text(position.board, moves[i]).text,
                    i + 1 < count ? ',' : '.');
    }
}

void describe_ending_cause(const LogicaGame *game, Text *out) {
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

/* Tournaments give the empty squares to the winner. */
static void describe_official_score(const LogicaGame *game, Text *out) {
    if (game->ending == ENDING_PLAYED_OUT && board_empty(game->now.board) != 0) {
        const int32_t winners = (SQUARE_COUNT + abs(board_final_score(game->now.board))) / 2;
        text_sentence(out, _("With the empty squares, it counts as %d-%d."), winners,
                      SQUARE_COUNT - winners);
    }
}

void describe_outcome(const LogicaGame *game, Text *out) {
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

void describe_ending(const LogicaGame *game, Text *out) {
    describe_ending_cause(game, out);
    describe_outcome(game, out);
}

void describe_best_move(Board board, const SearchResult *values, Text *out) {
    text_sentence(out, _("Hint: %s. Ask again for every move's value."),
                  move_text(board, values->moves[0].move).text);
}

void describe_values(Board board, const SearchResult *values, Text *out) {
    text_sentence(out, values->exact ? _("Final lead in armies, exact:")
                                     : _("Final lead in armies, estimated:"));
    for (int32_t i = 0; i < values->count; i++) {
        const ScoredMove *scored = &values->moves[i];
        text_printf(out, " %s %+d%c", move_text(board, scored->move).text,
                    score_discs(scored->score), i + 1 < values->count ? ',' : '.');
    }
}

/* Returns the squares that `name` stands for, or none if it is not a square, a row or a column. */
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

void describe_discs(Position position, Text *out) {
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        describe_group(side_name(side), position_discs(position, side), out);
    }
}

bool describe_squares(const LogicaGame *game, int32_t shown, const char *name, Text *out,
                      Error *error) {
    const Squares asked = squares_named(name);
    const Position position = logica_position(game, shown);
    if (asked == 0) {
        return fail(error, _("Name a square, a row or a column, as d4, 4 or d."));
    }
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        describe_group(side_name(side), asked & position_discs(position, side), out);
    }
    describe_group(_("Empty"), asked & board_empty(position.board), out);
    if (!game->strict && logica_continues_after(game, shown)) {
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
        option_format_value(option_find(logica_type.options, "clock"), setup, out);
    }
    if (setup->xot) {
        text_printf(out, ", %s", _("balanced opening"));
    }
    if (setup->strict) {
        text_printf(out, ", %s", C_("rule", "strict"));
    }
}

void say_board(const App *app, const LogicaGame *game, int32_t shown) {
    say_board_view(app, game, shown, (BoardView){0});
}

void say_board_view(const App *app, const LogicaGame *game, int32_t shown, BoardView view) {
    const Position position = logica_position(game, shown);
    const int32_t black = position_count(position, SIDE_BLACK);
    const int32_t white = position_count(position, SIDE_WHITE);
    if (app_uses_screen_reader(app)) {
        say("%s %d, %s %d.\n", side_name(SIDE_BLACK), black, side_name(SIDE_WHITE), white);
        return;
    }
    const bool marks_legal = !game->strict && logica_continues_after(game, shown);
    Text diagram = {0};
    int32_t numbers[SQUARE_COUNT];
    logica_move_numbers(game, shown, numbers);
    diagram_write(&(TextDiagram){.position = position,
                                 .marked = marks_legal ? board_legal(position.board) : 0,
                                 .orientation = view.orientation,
                                 .numbers = view.shows_numbers ? numbers : NULL},
                  &diagram);
    say("%s%s (X) %d, %s (O) %d\n", diagram.data, side_name(SIDE_BLACK), black,
        side_name(SIDE_WHITE), white);
    text_free(&diagram);
}

/* The digits are printed as integers, since a locale could give a float a decimal comma. */
ScoreText score_text(int32_t score, bool is_exact) {
    const int32_t tenths = (abs(score) * 10 + SCORE_UNIT / 2) / SCORE_UNIT;
    ScoreText value;
    if (is_exact) {
        snprintf(value.text, sizeof value.text, "%+d", score / SCORE_UNIT);
    } else {
        snprintf(value.text, sizeof value.text, "%c%d.%d", score < 0 ? '-' : '+', tenths / 10,
                 tenths % 10);
    }
    return value;
}

/* ---- Reviews ---- */

enum { SIDE_WIDTH = 8, HALF_BAR = 12, DISCS_PER_BAR_CELL = 3, BETTER_LINE_SHOWN = 6 };

void describe_line(Board board, const Variation *line, int32_t most, Text *out) {
    for (int32_t i = 0; i < min32(line->length, most); i++) {
        text_printf(out, "%s%s", i > 0 ? " " : "", move_text(board, line->moves[i]).text);
        board = board_play(board, line->moves[i]);
    }
}

static void describe_region(Squares region, const char *line, Text *out) {
    if (squares_count(region) == 1) {
        text_sentence(out, _("It leaves the lone square %s to the opponent, after %s."),
                      square_text(squares_first(region)).text, line);
        return;
    }
    Text squares = {0};
    for (; region != 0; region &= region - 1) {
        text_sentence(&squares, "%s", square_text(squares_first(region)).text);
    }
    text_sentence(out, _("It lets the opponent play last in the gap at %s, after %s."),
                  text_string(&squares), line);
    text_free(&squares);
}

static void describe_edge(const Reason *reason, Text *out) {
    const Squares ends = reason->squares & CORNERS;
    text_sentence(out, _("It loses stable armies on the edge %s-%s: %d at the end, instead of %d."),
                  square_text(squares_first(ends)).text,
                  square_text(squares_first(ends & (ends - 1))).text, reason->played.own,
                  reason->better.own);
}

static void describe_lower_lead(const char *measure, const Reason *reason, const char *line,
                                Text *out) {
    /* TRANSLATORS: as in "It costs mobility: 3 against 7 after f5 d6, not 6 against 4." */
    text_sentence(out, _("It costs %s: %d against %d after %s, not %d against %d."), measure,
                  reason->played.own, reason->played.other, line, reason->better.own,
                  reason->better.other);
}

static void describe_reason(Board board, const Verdict *verdict, Text *out) {
    const Reason *reason = &verdict->reason;
    const SideCounts played = reason->played;
    const SideCounts better = reason->better;
    Text line = {0};
    describe_line(board, &verdict->played.line, reason->plies, &line);
    switch (reason->kind) {
    case REASON_GIVES_CORNER: {
        const MoveText corner = square_text(squares_first(reason->squares));
        if (reason->plies == 0) {
            text_sentence(out, _("It gives up the corner %s."), corner.text);
        } else {
            text_sentence(out, _("It gives up the corner %s, after %s."), corner.text, line.data);
        }
        break;
    }
    case REASON_MISSES_CORNER:
        text_sentence(out, _("It misses the chance to take a corner."));
        break;
    case REASON_MUST_PASS:
        text_sentence(out, _("It soon leaves no move to play, so a turn is lost."));
        break;
    case REASON_ALLOWS_WEDGE:
        text_sentence(out, _("It lets the opponent wedge into the edge at %s, after %s."),
                      square_text(squares_first(reason->squares)).text, line.data);
        break;
    case REASON_LOSES_REGION:
        describe_region(reason->squares, line.data, out);
        break;
    case REASON_LOSES_PARITY:
        text_sentence(out, _("It is worse for parity: it gets %d of the last %d moves, not %d."),
                      played.own, played.own + played.other, better.own);
        break;
    case REASON_LOSES_EDGE:
        describe_edge(reason, out);
        break;
    case REASON_LOSES_MOBILITY:
        describe_lower_lead(_("mobility"), reason, line.data, out);
        break;
    case REASON_LOSES_SAFE_MOVES:
        describe_lower_lead(_("safe moves"), reason, line.data, out);
        break;
    case REASON_LOSES_POTENTIAL:
        describe_lower_lead(_("potential mobility"), reason, line.data, out);
        break;
    case REASON_GROWS_FRONTIER:
        text_sentence(out, _("The frontier after %s has %d armies, not %d."), line.data, played.own,
                      better.own);
        break;
    case REASON_NONE:
    case REASON_COUNT:
        break;
    }
    text_free(&line);
}

static void add_cost(const Verdict *verdict, Text *out) {
    text_printf(out, verdict_is_exact(verdict) ? _("%d armies") : _("about %d armies"),
                verdict_cost(verdict));
}

static void describe_cost(const Mistake *mistake, bool is_own, Text *out) {
    const Ply *ply = &mistake->ply;
    const MoveText square = ply_text(ply);
    const char *move = ply->move.square == SQUARE_PASS ? _("the lost turn") : square.text;
    Text cost = {0};
    add_cost(&mistake->verdict, &cost);
    if (is_own) {
        /* TRANSLATORS: as in "Move 9: g8 cost you about 12 armies." */
        text_sentence(out, _("Move %d: %s cost you %s."), mistake->index + 1, move, cost.data);
    } else {
        /* TRANSLATORS: as in "Move 9: g8 cost White about 12 armies." */
        text_sentence(out, _("Move %d: %s cost %s %s."), mistake->index + 1, move,
                      side_noun(ply->before.side), cost.data);
    }
    text_free(&cost);
}

void describe_mistake(const Mistake *mistake, bool is_own, MistakeDetail detail, Text *out) {
    const Board board = mistake->ply.before.board;
    const Verdict *verdict = &mistake->verdict;
    describe_cost(mistake, is_own, out);
    if (detail >= MISTAKE_REASON) {
        describe_reason(board, verdict, out);
    }
    if (detail >= MISTAKE_BETTER_MOVE) {
        text_sentence(out, _("Playing %s was better."),
                      move_text(board, verdict_best_move(verdict)).text);
    }
    if (detail >= MISTAKE_BETTER_LINE) {
        Text line = {0};
        describe_line(board, &verdict->best.line, BETTER_LINE_SHOWN, &line);
        text_sentence(out, _("Better line: %s."), text_string(&line));
        text_free(&line);
    }
}

void describe_mistake_in_place(const Mistake *mistake, Text *out) {
    Text cost = {0};
    add_cost(&mistake->verdict, &cost);
    text_sentence(out, _("This move costs %s."), cost.data);
    describe_reason(mistake->ply.before.board, &mistake->verdict, out);
    text_free(&cost);
}

/* White's lead grows to the left of the axis, and Black's to the right. */
static void add_lead_bar(int32_t lead, Text *out) {
    const int32_t cells =
        min32((abs(lead) + DISCS_PER_BAR_CELL - 1) / DISCS_PER_BAR_CELL, HALF_BAR);
    for (int32_t place = HALF_BAR; place > 0; place--) {
        text_char(out, lead < 0 && place <= cells ? 'O' : ' ');
    }
    text_char(out, '|');
    for (int32_t place = 1; lead > 0 && place <= cells; place++) {
        text_char(out, 'X');
    }
}

static char lead_mark(const Verdict *verdict) {
    if (verdict->played.exact) {
        return '=';
    }
    return verdict->from_book ? '*' : '~';
}

static void describe_row(const Review *review, int32_t index, bool with_bar, Text *out) {
    const Ply *ply = &review->game.plies[index];
    const Verdict *verdict = &review->verdicts[index];
    const int32_t lead = review_lead(review, index);
    text_printf(out, "%4d  ", index + 1);
    text_padded(out, side_name(ply->before.side), SIDE_WIDTH);
    text_printf(out, "%-7s%+4d%c  %-7s%3d%s", ply_text(ply).text, lead, lead_mark(verdict),
                move_text(ply->before.board, verdict_best_move(verdict)).text,
                verdict_cost(verdict), verdict_is_exact(verdict) ? "" : "~");
    if (with_bar) {
        text_add(out, verdict_is_exact(verdict) ? "  " : " ");
        add_lead_bar(lead, out);
    }
    text_char(out, '\n');
}

static void describe_worst(const Review *review, Side side, Text *out) {
    int32_t plies[MAX_PLIES];
    const int32_t count = review_worst(review, moves_of_side(side), plies, MAX_PLIES);
    text_printf(out, count > 0 ? _("Worst moves of %s:") : _("No mistake found for %s."),
                side_noun(side));
    for (int32_t i = 0; i < count; i++) {
        const Mistake mistake = review_mistake(review, plies[i]);
        text_add(out, "\n ");
        describe_mistake(&mistake, false, MISTAKE_BETTER_LINE, out);
    }
    text_char(out, '\n');
}

static void add_losses_of(const Review *review, Side side, Text *out) {
    const Losses losses = review_losses(review, moves_of_side(side));
    text_printf(out, " %s", side_name(side));
    for (Phase phase = PHASE_OPENING; phase < PHASE_COUNT; phase++) {
        text_add(out, phase == PHASE_OPENING ? " " : ", ");
        if (losses.has_moves[phase]) {
            text_printf(out, "%d", losses.discs[phase]);
        } else {
            text_char(out, '-');
        }
    }
}

void describe_losses(const Review *review, Text *out) {
    text_sentence(out, _("Armies lost in the opening, midgame and endgame:"));
    add_losses_of(review, SIDE_BLACK, out);
    text_char(out, ';');
    add_losses_of(review, SIDE_WHITE, out);
    text_char(out, '.');
}

void describe_review(const Review *review, bool with_bars, Text *out) {
    const int32_t judged = review_progress(review);
    text_printf(out, "%s\n", _("Move  Side    Played  Lead  Best   Cost"));
    for (int32_t ply = 0; ply < judged; ply++) {
        describe_row(review, ply, with_bars, out);
    }
    text_printf(out, "%s\n%s\n",
                _("Lead is Black's final lead in armies: = exact, ~ estimated, * from the book."),
                _("An estimated cost (~) makes a mistake only if it is more than its error."));
    if (review_exact_from(review) < review->game.count) {
        text_printf(out, _("Exact from move %d on."), review_exact_from(review) + 1);
        text_char(out, '\n');
    }
    if (review->game.count > 0 && review_is_done(review)) {
        describe_losses(review, out);
        text_char(out, '\n');
    }
    describe_worst(review, SIDE_BLACK, out);
    describe_worst(review, SIDE_WHITE, out);
}
