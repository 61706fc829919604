#include "plusminus/rules/rules.h"

#include "base/i18n.h"
#include "plusminus/rules/walk.h"

int32_t plus_neighbour(const PlusSetup *setup, int32_t cell, Step step) {
    const int32_t column = cell % setup->size + step_across[step];
    const int32_t row = cell / setup->size + step_down[step];
    return column < 0 || row < 0 || column >= setup->size || row >= setup->size
               ? -1
               : row * setup->size + column;
}

int32_t plus_destination(const PlusMinus *game, Step step) {
    const int32_t cell =
        step < plus_steps(&game->setup) ? plus_neighbour(&game->setup, game->at, step) : -1;
    return cell >= 0 && (game->cells[cell] != DOT || game->setup.revisit) ? cell : -1;
}

int32_t plus_risk(const PlusMinus *game, int32_t cell, Operator sign) {
    const int32_t number = game->cells[cell];
    return number == DOT
               ? 0
               : plus_penalty(&game->setup, plus_result(&game->setup, game->value, sign, number));
}

bool plus_has_success(const PlusMinus *game, Operator sign) {
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int32_t cell = plus_destination(game, step);
        if (cell >= 0 && plus_risk(game, cell, sign) == 0) {
            return true;
        }
    }
    return false;
}

Operator plus_operator_ahead(const PlusMinus *game, int32_t ahead) {
    if (game->setup.alternate) {
        return ahead % 2 == 0 ? game->sign : operator_other(game->sign);
    }
    const int32_t index = game->round - 1 + ahead;
    const uint64_t draw =
        rng_peek(rng_stream((uint32_t)game->setup.seed, STREAM_OPERATORS), (uint64_t)index);
    return (Operator)((draw % 2) ^ (index < PLUS_MAX_CELLS && game->overruled[index]));
}

static void be_fair(PlusMinus *game) {
    const Operator other = operator_other(game->sign);
    if (game->setup.fair && !game->setup.alternate && !plus_has_success(game, game->sign) &&
        plus_has_success(game, other)) {
        game->sign = other;
    }
}

static PlusEnding natural_ending(const PlusMinus *game) {
    if (game->setup.dots && game->numbers_left == 0) {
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
    game->cells[game->at] = DOT;
    game->last_taken = game->at;
    game->round = 1;
    game->refills = rng_stream((uint32_t)game->setup.seed, STREAM_REFILLS);
    for (int32_t cell = 0; cell < plus_cells(&game->setup); cell++) {
        game->filled[cell] = 1;
        game->numbers_left += game->cells[cell] != DOT;
        game->target += game->cells[cell] != DOT ? plus_worth(&game->setup, game->cells[cell]) : 0;
    }
    if (!game->pasted) {
        be_fair(game);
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

static void advance(PlusMinus *game, int32_t cell, Sum sum) {
    game->sign = plus_operator_ahead(game, 1);
    game->round++;
    if (!game->setup.dots) {
        game->cells[game->at] = (uint16_t)(1 + rng_below(&game->refills, game->setup.max));
        game->filled[game->at] = game->round;
    }
    if (sum.number != DOT) {
        game->points += plus_worth(&game->setup, sum.number);
        game->numbers_left -= game->setup.dots;
        game->last_taken = cell;
    }
    game->cells[cell] = DOT;
    game->at = cell;
    game->value = sum.result;
    be_fair(game);
}

bool plus_step(PlusMinus *game, Step step, Error *error) {
    if (game->ending != END_NONE) {
        return fail(error, _("The game is over."));
    }
    const int32_t cell = plus_destination(game, step);
    if (cell < 0) {
        return refuse(game, step, error);
    }
    const int32_t number = game->cells[cell];
    const Sum sum = {game->value, game->sign, number,
                     number == DOT ? game->value
                                   : plus_result(&game->setup, game->value, game->sign, number)};
    game->sums[game->sum_count++ % PLUS_RECENT] = sum;
    const int32_t penalty = plus_penalty(&game->setup, sum.result);
    if (penalty > 0) {
        game->points -= penalty;
        game->ending = END_OVERFLOW;
        return true;
    }
    advance(game, cell, sum);
    game->ending = natural_ending(game);
    /* A walk over dots can be walked back, so only a taken number changes what is in reach. */
    const bool changed = number != DOT || game->round == 2;
    if (game->ending == END_NONE && game->setup.revisit && changed &&
        walk_to(game, (Take){ANY_CELL, OPERATOR_PLUS}, NULL) < 0) {
        game->ending = END_STRANDED;
    }
    return true;
}

const Sum *plus_past_sum(const PlusMinus *game, int32_t back) {
    return back < min32(game->sum_count, PLUS_RECENT)
               ? &game->sums[(game->sum_count - 1 - back) % PLUS_RECENT]
               : NULL;
}

static bool hidden_in(const PlusMinus *game, int32_t cell, int32_t round) {
    const uint64_t draw =
        (uint64_t)(round - 1) * (uint64_t)plus_cells(&game->setup) + (uint64_t)cell;
    return rng_peek(rng_stream((uint32_t)game->setup.seed, STREAM_HIDING), draw) % 2 == 1;
}

bool plus_hidden(const PlusMinus *game, int32_t cell) {
    return game->setup.hide && game->cells[cell] != DOT && hidden_in(game, cell, game->round);
}

bool plus_known(const PlusMinus *game, int32_t cell) {
    for (int32_t round = game->round - 1; plus_hidden(game, cell); round--) {
        if (game->setup.clear || round < game->filled[cell]) {
            return false;
        }
        if (!hidden_in(game, cell, round)) {
            break;
        }
    }
    return true;
}
