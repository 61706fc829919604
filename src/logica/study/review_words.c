#include "logica/study/review_words.h"

#include "base/i18n.h"
#include "logica/rules/notation.h"

#include <stdlib.h>

enum { SIDE_WIDTH = 8, HALF_BAR = 12, ARMIES_A_MARK = 3 };

void describe_mistake(const Review *review, int32_t ply, Text *out) {
    const Ply *played = &review->game.plies[ply];
    text_sentence(out, _("Move %d: %s cost %d; %s was better."), ply + 1, ply_text(played).text,
                  review_cost(review, ply),
                  move_text(played->before.board, review->verdicts[ply].best).text);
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

static void describe_row(const Review *review, int32_t index, Text *out) {
    const Ply *ply = &review->game.plies[index];
    const Verdict *verdict = &review->verdicts[index];
    const int32_t lead = review_lead(review, index);
    const int32_t cost = review_cost(review, index);
    const MoveText best = move_text(ply->before.board, cost > 0 ? verdict->best : ply->move);
    text_printf(out, "%4d  ", index + 1);
    text_padded(out, side_name(ply->before.side), SIDE_WIDTH);
    text_printf(out, "%-7s%+4d%c  %-7s%3d  ", ply_text(ply).text, lead, verdict->exact ? '=' : ' ',
                best.text, cost);
    describe_lead(lead, out);
    text_char(out, '\n');
}

static void describe_worst(const Review *review, Side side, Text *out) {
    int32_t plies[WORST_MOVES];
    const int32_t count = review_worst(review, side, plies, WORST_MOVES);
    text_printf(out, count > 0 ? _("Worst moves of %s:") : _("No mistake found for %s."),
                side_noun(side));
    for (int32_t i = 0; i < count; i++) {
        text_add(out, "\n ");
        describe_mistake(review, plies[i], out);
    }
    text_char(out, '\n');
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
    describe_worst(review, SIDE_BLACK, out);
    describe_worst(review, SIDE_WHITE, out);
}
