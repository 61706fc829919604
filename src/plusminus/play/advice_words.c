#include "advice_words.h"

#include "base/i18n.h"

/* TRANSLATORS: these follow a number, as in "the 9 above you". */
static const char *const places_near[STEP_COUNT] = {
    [STEP_UP] = N_("above you"),
    [STEP_RIGHT] = N_("on your right"),
    [STEP_DOWN] = N_("below you"),
    [STEP_LEFT] = N_("on your left"),
    [STEP_UP_RIGHT] = N_("up and to your right"),
    [STEP_DOWN_RIGHT] = N_("down and to your right"),
    [STEP_DOWN_LEFT] = N_("down and to your left"),
    [STEP_UP_LEFT] = N_("up and to your left"),
};

/* By whether it is in the last row, and in the last column. */
static const char *const corners[2][2] = {
    {N_("in the top left corner"), N_("in the top right corner")},
    {N_("in the bottom left corner"), N_("in the bottom right corner")},
};

static void describe_place(const PlusMinus *game, int32_t cell, Text *out) {
    const int32_t last = game->setup.size - 1;
    const int32_t row = cell / game->setup.size;
    const int32_t column = cell % game->setup.size;
    const Step step = plus_step_towards(game, cell);
    if (row % last == 0 && column % last == 0) {
        text_add(out, _(corners[row / last][column / last]));
    } else if (step != STEP_COUNT) {
        text_add(out, _(places_near[step]));
    } else {
        text_printf(out, _("in row %d, column %d"), row + 1, column + 1);
    }
}

static void describe_need(const PlusMinus *game, const Advice *advice, const char *place,
                          Text *out) {
    const int32_t number = game->cells[advice->cell];
    if (advice->low > 0) {
        text_sentence(
            out, _("The %d %s needs a large number. To take it next round, get to %d or more now."),
            number, place, advice->low);
    } else {
        text_sentence(
            out, _("The %d %s needs a small number. To take it next round, get to %d or less now."),
            number, place, advice->high);
    }
}

static void describe_cell_notice(const PlusMinus *game, const Advice *advice, Text *out) {
    const int32_t number = game->cells[advice->cell];
    Text place = {0};
    describe_place(game, advice->cell, &place);
    if (advice->notice == NOTICE_CUT_OFF) {
        text_sentence(out, _("The %d %s is cut off. To clear the board, undo or start again."),
                      number, place.data);
    } else if (advice->notice == NOTICE_LONELY) {
        text_sentence(out, _("The %d %s has only one other neighbour left: it comes now, or last."),
                      number, place.data);
    } else if (advice->notice == NOTICE_TRAP) {
        text_sentence(out, _("The %d %s is a trap: it leaves you with %d, and no safe step."),
                      number, place.data, plus_sum_onto(game, advice->cell).result);
    } else if (advice->notice == NOTICE_SPLITS) {
        text_sentence(out, _("Taking the %d %s now would cut some numbers off from the rest."),
                      number, place.data);
    } else {
        describe_need(game, advice, place.data, out);
    }
    text_free(&place);
}

static void describe_fitting(const PlusMinus *game, const Advice *advice, Text *out) {
    if (advice->low == 1 && advice->high == game->setup.max) {
        text_sentence(out, _("Any number is safe now, so look at where each step leads."));
    } else if (advice->low == advice->high) {
        text_sentence(out, _("With your %d and this sign, only a %d is safe."), game->value,
                      advice->low);
    } else {
        text_sentence(out, _("With your %d and this sign, a number from %d to %d is safe."),
                      game->value, advice->low, advice->high);
    }
}

void advice_describe_notice(const PlusMinus *game, const Advice *advice, Text *out) {
    switch (advice->notice) {
    case NOTICE_HOPELESS:
        text_sentence(out, _("No path takes every number from here. To clear the board, undo or "
                             "start again."));
        break;
    case NOTICE_WAIT:
        text_sentence(out, _("You need not take a number now. A step onto a used cell keeps your "
                             "number, and brings the next sign."));
        break;
    case NOTICE_FEWEST:
        text_sentence(out, _("Of the safe cells, which has the fewest neighbours left? Take it "
                             "while you still can."));
        break;
    case NOTICE_ROOM:
        text_sentence(out,
                      game->sign == OPERATOR_PLUS
                          ? _("After this you subtract, so a large result leaves you more room.")
                          : _("After this you add, so a small result leaves you more room."));
        break;
    case NOTICE_MIDDLE:
        text_sentence(out, _("Keep to the middle: which step leaves your number nearest %d?"),
                      (game->setup.max + 1) / 2);
        break;
    case NOTICE_FITS:
        describe_fitting(game, advice, out);
        break;
    case NOTICE_CUT_OFF:
    case NOTICE_LONELY:
    case NOTICE_NEEDS:
    case NOTICE_TRAP:
    case NOTICE_SPLITS:
        describe_cell_notice(game, advice, out);
        break;
    }
}
