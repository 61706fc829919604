#include "sums_words.h"

#include "plusminus/rules/game.h"

#include <stdlib.h>

static void describe_too_far(const Sum *sum, int32_t top, Text *out) {
    if (sum->sign == OPERATOR_PLUS) {
        text_sentence(out, _("%d + %d hops past %d, the end of the line."), sum->value, sum->number,
                      top);
    } else {
        text_sentence(out, _("You have only %d, so you cannot take away %d."), sum->value,
                      sum->number);
    }
    text_sentence(out, _("Choose a smaller number."));
}

static void describe_counting(const Sum *sum, Text *out) {
    text_sentence(out,
                  sum->sign == OPERATOR_PLUS
                      ? _("Start at %d and count %d on. Where do you land?")
                      : _("Start at %d and count %d back. Where do you land?"),
                  sum->value, sum->number);
}

static void describe_miscount(const Hop *hop, int32_t top, Text *out) {
    const Sum *sum = &hop->sum;
    if (hop->guess > top) {
        text_sentence(out, _("Not %d: the line ends at %d."), hop->guess, top);
    } else if (sum->sign == OPERATOR_PLUS && hop->guess <= sum->value) {
        text_sentence(out, _("Not %d: adding makes more than %d."), hop->guess, sum->value);
    } else if (sum->sign == OPERATOR_MINUS && hop->guess >= sum->value) {
        text_sentence(out, _("Not %d: taking away leaves less than %d."), hop->guess, sum->value);
    } else {
        text_sentence(out, _("Not %d: that is %d %c %d."), hop->guess, sum->value,
                      operator_symbol(sum->sign), abs(hop->guess - sum->value));
    }
    describe_counting(sum, out);
}

static void describe_choice(const PlusMinus *game, Text *out) {
    text_sentence(out,
                  game->sign == OPERATOR_PLUS ? _("You have %d. Choose a number to add.")
                                              : _("You have %d. Choose a number to take away."),
                  game->value);
}

void sums_describe(const Sums *sums, const PlusMinus *game, Text *out) {
    const Hop *hop = &sums->hop;
    if (game->ending != END_NONE) {
        text_sentence(out, _("You got %d sums right."), game->points);
    } else if (hop->kind == HOP_TOO_FAR) {
        describe_too_far(&hop->sum, game->setup.sums, out);
    } else if (hop->kind == HOP_MISCOUNTED) {
        describe_miscount(hop, game->setup.sums, out);
    } else if (hop->kind == HOP_COUNTED) {
        describe_counting(&hop->sum, out);
    } else if (sums->chosen != NOT_CHOSEN) {
        text_sentence(out, _("How much is %d %c %d? Type it, and press Enter."), hop->sum.value,
                      operator_symbol(hop->sum.sign), hop->sum.number);
    } else if (hop->kind == HOP_DONE) {
        text_sentence(out, _("Right!"));
        describe_choice(game, out);
    } else {
        describe_choice(game, out);
    }
}

void sums_format(const Sums *sums, const PlusMinus *game, Text *out) {
    const Sum sum = sums->hop.sum;
    if (sums->hop.kind == HOP_DONE) {
        sum_format(&game->setup, sum, out);
    } else if (sums->hop.kind == HOP_TOO_FAR) {
        text_printf(out, "%d %c %d", sum.value, operator_symbol(sum.sign), sum.number);
    } else if (sums->chosen == NOT_CHOSEN) {
        text_printf(out, "%d %c ?", game->value, operator_symbol(game->sign));
    } else {
        text_printf(out, "%d %c %d = %s", sum.value, operator_symbol(sum.sign), sum.number,
                    sums->answer[0] != '\0' ? sums->answer : "?");
    }
}
