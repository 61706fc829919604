#include "plusminus/rules/deal.h"

#include "plusminus/rules/solvable.h"

#include <string.h>

enum { DAILY_SIZE = 6 };

PlusSetup plus_effective(PlusSetup setup) {
    if (setup.daily != 0) {
        setup.size = DAILY_SIZE;
        setup.alternate = setup.solvable = true;
        setup.seed = setup.daily;
    }
    setup.dots = setup.dots || setup.revisit || setup.solvable;
    return setup;
}

static void choose_start(PlusMinus *game, int32_t drawn) {
    const int32_t cells = plus_cells(&game->setup);
    /* The last try is the drawn cell again, for a board where none will do. */
    for (int32_t tried = 0; tried <= cells; tried++) {
        game->at = (drawn + tried) % cells;
        game->value = game->cells[game->at];
        if (plus_has_success(game, game->sign)) {
            return;
        }
    }
}

void plus_deal(PlusMinus *game, const PlusSetup *setup) {
    memset(game, 0, sizeof *game);
    game->setup = plus_effective(*setup);
    game->round = 1;
    game->sign = plus_operator_ahead(game, 0);
    if (game->setup.solvable) {
        solvable_deal(game);
    } else {
        Rng rng = rng_stream((uint32_t)game->setup.seed, STREAM_CELLS);
        for (int32_t cell = 0; cell < plus_cells(&game->setup); cell++) {
            game->cells[cell] = (uint16_t)(1 + rng_below(&rng, game->setup.max));
        }
        choose_start(game, rng_below(&rng, plus_cells(&game->setup)));
    }
    plus_begin(game);
}
