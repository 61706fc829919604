/* Playing: the first round, each step, and the ways that a game ends. */
#include "plusminus/rules/rules.h"

#include "base/i18n.h"
#include "plusminus/rules/sums.h"
#include "plusminus/rules/walk.h"

#include <assert.h>

static void apply_fair_rule(PlusMinus *game) {
    const Operator other = operator_other(game->sign);
    if (game->setup.fair && !game->setup.alternate && !plus_has_success(game, game->sign) &&
        plus_has_success(game, other)) {
        game->sign = other;
    }
}

static PlusEnding natural_ending(const PlusMinus *game) {
    const bool at_goal = game->setup.sums != 0 && game->points == game->target;
    if (at_goal || (game->setup.dots && game->numbers_left == 0)) {
        return END_CLEARED;
    }
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        if (plus_destination(game, step) >= 0) {
            return END_NONE;
        }
    }
    return END_ENCLOSED;
}

void plus_begin(PlusMinus *game) {
    assert(game->at >= 0 && game->at < plus_cells(&game->setup));
    assert(game->numbers_left == 0 && game->target == 0);
    game->cells[game->at] = DOT;
    game->last_taken = game->at;
    game->round = 1;
    game->refills = rng_stream((uint32_t)game->setup.seed, STREAM_REFILLS);
    for (int32_t cell = 0; cell < plus_cells(&game->setup); cell++) {
        game->filled[cell] = 1;
        if (game->cells[cell] != DOT) {
            game->numbers_left++;
            game->target += plus_worth(&game->setup, game->cells[cell]);
        }
    }
    if (game->setup.sums != 0) {
        game->target = SUMS_GOAL;
    }
    if (!game->pasted) {
        apply_fair_rule(game);
    }
    game->ending = natural_ending(game);
}

static bool refuse(const PlusMinus *game, Step step, Error *error) {
    if (step >= plus_steps(&game->setup)) {
        return fail(error, _("Diagonal steps are off in this game."));
    }
    if (plus_neighbour(&game->setup, game->at, step) < 0) {
        return fail(error, _("That step leaves the board."));
    }
    return fail(error, _("That cell is already used."));
}

static void refill(PlusMinus *game, int32_t cell) {
    const int32_t number = game->setup.sums != 0 ? sums_draw_fitting(game, &game->refills)
                                                 : 1 + rng_below(&game->refills, game->setup.max);
    game->cells[cell] = (uint16_t)number;
    game->filled[cell] = game->round;
}

static void advance(PlusMinus *game, int32_t cell, Sum sum) {
    game->sign = plus_operator_ahead(game, 1);
    game->round++;
    game->value = sum.result;
    if (!game->setup.dots) {
        refill(game, game->at);
    }
    if (sum.number != DOT) {
        game->points += plus_worth(&game->setup, sum.number);
        game->last_taken = cell;
        if (game->setup.dots) {
            game->numbers_left--;
        }
    }
    game->cells[cell] = DOT;
    game->at = cell;
    apply_fair_rule(game);
}

/* A walk over dots can be walked back, so only a taken number changes what is in reach. The first
 * step is checked whatever it was, because a pasted board may start out stranded. */
static bool is_stranded_after(const PlusMinus *game, Sum sum) {
    const bool was_first_step = game->round == 2;
    return game->setup.revisit && (sum.number != DOT || was_first_step) &&
           walk_to_any(game, NULL) < 0;
}

bool plus_step(PlusMinus *game, Step step, Error *error) {
    if (game->ending != END_NONE) {
        return fail(error, _("The game is over."));
    }
    const int32_t cell = plus_destination(game, step);
    if (cell < 0) {
        return refuse(game, step, error);
    }
    const Sum sum = plus_sum_onto(game, cell);
    const int32_t penalty = plus_penalty(&game->setup, sum.result);
    if (penalty > 0 && game->setup.sums != 0) {
        return fail(error, _("That step leaves the range."));
    }
    game->sums[game->sum_count++ % PLUS_RECENT] = sum;
    if (penalty > 0) {
        game->points -= penalty;
        game->ending = END_OVERFLOW;
        return true;
    }
    advance(game, cell, sum);
    game->ending = natural_ending(game);
    if (game->ending == END_NONE && is_stranded_after(game, sum)) {
        game->ending = END_STRANDED;
    }
    return true;
}
