/* The shape of a try is a bar for each three steps, as tall as the choice of safe steps was wide,
 * and then an x if a sum failed and a dot for each three that were never reached. It has no
 * direction and no number, so it cannot be followed. */
#include "share.h"

#include "base/date.h"
#include "base/i18n.h"
#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"

#include <assert.h>
#include <stdlib.h>

enum { STEPS_A_MARK = 3, BAR_HEIGHTS = 4 };

static const char *const block_bars[BAR_HEIGHTS] = {"▁", "▃", "▅", "▇"};
static const char *const ascii_bars[BAR_HEIGHTS] = {"_", "-", "=", "#"};

/* Returns the mark for the next few steps, which it takes. */
static const char *take_mark(PlusMinus *game, const char **keys, bool with_blocks) {
    int32_t steps = 0;
    int32_t choices = 0;
    for (; steps < STEPS_A_MARK && **keys != '\0'; steps++, (*keys)++) {
        choices += plus_count_safe(game);
        plus_step(game, step_from_key(**keys), NULL);
    }
    if (steps == 0) {
        return ".";
    }
    if (game->ending == END_OVERFLOW) {
        return "x";
    }
    const int32_t mean = (2 * choices + steps) / (2 * steps);
    const int32_t bar = clamp32(mean, 1, BAR_HEIGHTS) - 1;
    return with_blocks ? block_bars[bar] : ascii_bars[bar];
}

static void add_shape(const Session *session, bool with_blocks, Text *out) {
    PlusMinus *game = allocate(1, sizeof *game);
    Text path = {0};
    plus_deal(game, session->setup);
    plus_session_steps(session, session->cursor, &path);
    const char *keys = text_string(&path);
    for (int32_t left = game->numbers_left; left > 0; left -= STEPS_A_MARK) {
        text_add(out, take_mark(game, &keys, with_blocks));
    }
    text_free(&path);
    free(game);
}

void share_daily_line(const Session *session, int32_t try_number, bool with_blocks, Text *out) {
    const PlusMinus *game = session->state;
    char date[DATE_TEXT];
    assert(game->setup.daily != 0);
    text_printf(out, "+- %s [", date_format(game->setup.daily, date));
    add_shape(session, with_blocks, out);
    text_printf(out, "] %d/%d %d%%", game->points, game->target,
                percent_of(game->points, game->target));
    if (try_number == 1) {
        text_add(out, _(", first try"));
    } else if (try_number > 1) {
        text_printf(out, _(", try %d"), try_number);
    }
    if (session->marks != 0) {
        text_add(out, _(" (with help)"));
    }
}
