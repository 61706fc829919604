#include "logica/study/review_words.h"

#include "base/i18n.h"
#include "logica/rules/notation.h"

#include <stdlib.h>

enum { SIDE_WIDTH = 8, HALF_BAR = 12, ARMIES_A_MARK = 3, BETTER_LINE_SHOWN = 6 };

void describe_line(Board board, const Variation *line, int32_t most, Text *out) {
    for (int32_t i = 0; i < min32(line->length, most); i++) {
        text_printf(out, "%s%s", i > 0 ? " " : "", move_text(board, line->moves[i]).text);
        board = board_play(board, line->moves[i]);
    }
}

static void describe_region(Squares region, Text *out) {
    if (squares_count(region) == 1) {
        text_sentence(out, _("It leaves the lone square %s to the opponent."),
                      square_text(squares_first(region)).text);
        return;
    }
    Text squares = {0};
    for (; region != 0; region &= region - 1) {
        text_sentence(&squares, "%s", square_text(squares_first(region)).text);
    }
    text_sentence(out, _("It loses the last move in the region %s."), text_string(&squares));
    text_free(&squares);
}

static void describe_corner(Board board, const Verdict *verdict, Text *out) {
    const MoveText corner = square_text(squares_first(verdict->reason.squares));
    if (verdict->reason.plies == 0) {
        text_sentence(out, _("It gives up the corner %s."), corner.text);
        return;
    }
    Text line = {0};
    describe_line(board, &verdict->played.line, verdict->reason.plies, &line);
    text_sentence(out, _("It gives up the corner %s, by %s."), corner.text, line.data);
    text_free(&line);
}

static void describe_reason(Position before, const Verdict *verdict, Text *out) {
    const Reason *reason = &verdict->reason;
    const Side mover = before.side;
    switch (reason->kind) {
    case REASON_GIVES_CORNER:
        describe_corner(before.board, verdict, out);
        break;
    case REASON_MISSES_CORNER:
        text_sentence(out, _("It passes up the corner."));
        break;
    case REASON_MUST_PASS:
        text_sentence(out, _("%s runs out of moves, and soon has to pass."), side_noun(mover));
        break;
    case REASON_LOSES_REGION:
        describe_region(reason->squares, out);
        break;
    case REASON_FEW_MOVES:
        text_sentence(out, _("%s runs short of moves: %d after the reply, against %d."),
                      side_noun(mover), reason->moves, reason->moves_better);
        break;
    case REASON_FREES_OPPONENT:
        text_sentence(out, _("It leaves %s %d moves, against %d."), side_noun(side_other(mover)),
                      reason->moves, reason->moves_better);
        break;
    case REASON_NONE:
        break;
    }
}

void describe_mistake(const Review *review, int32_t ply, Text *out) {
    const Ply *played = &review->game.plies[ply];
    const Verdict *verdict = &review->verdicts[ply];
    Text line = {0};
    text_sentence(out,
                  verdict_is_exact(verdict) ? _("Move %d: %s cost %d; %s was better.")
                                            : _("Move %d: %s cost about %d; %s was better."),
                  ply + 1, ply_text(played).text, verdict_cost(verdict),
                  move_text(played->before.board, verdict_best_move(verdict)).text);
    describe_reason(played->before, verdict, out);
    describe_line(played->before.board, &verdict->best.line, BETTER_LINE_SHOWN, &line);
    text_sentence(out, _("Better line: %s."), text_string(&line));
    text_free(&line);
}

/* White's lead grows to the left of the axis, and black's to the right. */
static void describe_lead(int32_t lead, Text *out) {
    const int32_t marks = min32((abs(lead) + ARMIES_A_MARK - 1) / ARMIES_A_MARK, HALF_BAR);
    for (int32_t place = HALF_BAR; place > 0; place--) {
        text_char(out, lead < 0 && place <= marks ? 'O' : ' ');
    }
    text_char(out, '|');
    for (int32_t place = 1; lead > 0 && place <= marks; place++) {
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
        describe_lead(lead, out);
    }
    text_char(out, '\n');
}

static void describe_worst(const Review *review, Side side, Text *out) {
    int32_t plies[MAX_PLIES];
    const int32_t count = review_worst(review, (int32_t)side, plies, MAX_PLIES);
    text_printf(out, count > 0 ? _("Worst moves of %s:") : _("No mistake found for %s."),
                side_noun(side));
    for (int32_t i = 0; i < count; i++) {
        text_add(out, "\n ");
        describe_mistake(review, plies[i], out);
    }
    text_char(out, '\n');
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
    describe_worst(review, SIDE_BLACK, out);
    describe_worst(review, SIDE_WHITE, out);
}
