#include "model.h"

#include <assert.h>
#include <string.h>

#define FIRST_COLUMN UINT64_C(0x0101010101010101)
#define LAST_COLUMN (FIRST_COLUMN << (MODEL_SIDE - 1))

/* The numbers that can be taken next, by the operator that they are taken with. */
typedef struct {
    Cells with[OPERATOR_COUNT];
} Takes;

/* One player at one round. */
typedef struct {
    const Model *model;
    ModelPlayer player;
    Cells known;
} Outlook;

static Cells cell_bit(int32_t cell) {
    return UINT64_C(1) << cell;
}

static int32_t first_cell(Cells cells) {
    assert(cells != 0);
    return __builtin_ctzll(cells);
}

static int32_t count_cells(Cells cells) {
    return __builtin_popcountll(cells);
}

static Cells next_to(const Model *model, Cells cells) {
    const Cells sideways = (cells & ~LAST_COLUMN) << 1 | (cells & ~FIRST_COLUMN) >> 1;
    const Cells row = model->setup.diagonals ? cells | sideways : cells;
    return (sideways | row << MODEL_SIDE | row >> MODEL_SIDE) & model->board;
}

static int32_t model_cell(const PlusSetup *setup, int32_t cell) {
    return cell / setup->size * MODEL_SIDE + cell % setup->size;
}

static void note_number(Model *model, int32_t cell, int32_t number) {
    const PlusSetup *setup = &model->setup;
    model->numbers[cell] = number;
    model->start.left |= cell_bit(cell);
    for (Operator sign = OPERATOR_PLUS; sign <= OPERATOR_MINUS; sign++) {
        for (int32_t value = 0; value <= setup->max + 1; value++) {
            if (plus_penalty(setup, plus_result(setup, value, sign, number)) == 0) {
                model->fits[sign][value] |= cell_bit(cell);
            }
        }
    }
}

/* What is hidden depends on the round alone, and a number that has been seen is remembered. */
static void note_when_seen(Model *model, const PlusMinus *game, int32_t cell) {
    bool seen = !game->setup.hide;
    for (int32_t steps = 0; steps < MODEL_CELLS; steps++) {
        seen = seen || !plus_hides(&game->setup, cell, steps + 1);
        if (seen) {
            model->known[steps] |= cell_bit(model_cell(&game->setup, cell));
        }
    }
}

void model_init(Model *model, const PlusMinus *game) {
    const PlusSetup *setup = &game->setup;
    assert(setup->size <= MODEL_SIDE && game->round == 1);
    memset(model, 0, sizeof *model);
    model->setup = *setup;
    model->start =
        (Stance){.at = model_cell(setup, game->at), .value = game->value, .sign = game->sign};
    for (int32_t cell = 0; cell < plus_cells(setup); cell++) {
        model->board |= cell_bit(model_cell(setup, cell));
        note_when_seen(model, game, cell);
        if (game->cells[cell] != DOT) {
            note_number(model, model_cell(setup, cell), game->cells[cell]);
        }
    }
    for (int32_t cell = 0; cell < MODEL_CELLS; cell++) {
        model->around[cell] = next_to(model, cell_bit(cell));
    }
}

/* Each step over a dot turns the operator, so the dots in reach are found for each in turn. */
static Takes reach_over_dots(const Model *model, Stance stance) {
    const Operator other = operator_other(stance.sign);
    Takes reach = {{0}};
    Cells with_this_sign = 0;
    for (Cells grown = cell_bit(stance.at); grown != with_this_sign;) {
        with_this_sign = grown;
        reach.with[stance.sign] = next_to(model, with_this_sign);
        reach.with[other] = next_to(model, reach.with[stance.sign] & ~stance.left);
        grown |= reach.with[other] & ~stance.left;
    }
    return reach;
}

static Takes takes_from(const Outlook *outlook, Stance stance) {
    const Model *model = outlook->model;
    Takes takes = {{0}};
    if (model->setup.revisit) {
        takes = reach_over_dots(model, stance);
    } else {
        takes.with[stance.sign] = model->around[stance.at];
    }
    for (Operator sign = OPERATOR_PLUS; sign <= OPERATOR_MINUS; sign++) {
        takes.with[sign] &= stance.left & outlook->known & model->fits[sign][stance.value];
    }
    return takes;
}

static Stance after_taking(const Model *model, Stance stance, int32_t cell, Operator sign) {
    return (Stance){.left = stance.left & ~cell_bit(cell),
                    .at = cell,
                    .value = plus_result(&model->setup, stance.value, sign, model->numbers[cell]),
                    .sign = operator_other(sign)};
}

/* The numbers that are left must hang together, or a path can take only one group of them. */
static bool cuts_cells_off(const Model *model, Stance stance) {
    Cells joined = 0;
    for (Cells grown = cell_bit(first_cell(stance.left)); grown != joined;) {
        joined = grown;
        grown |= next_to(model, joined) & stance.left;
    }
    return !model->setup.revisit && joined != stance.left;
}

/* How many more numbers the player can see a way to take, up to `most`; -1 for a cell cut off. */
static int32_t sight_from(const Outlook *outlook, Stance stance, int32_t most) {
    if (stance.left == 0) {
        return most;
    }
    if (outlook->player.minds_cells && cuts_cells_off(outlook->model, stance)) {
        return -1;
    }
    if (most == 0) {
        return 0;
    }
    const Takes takes = takes_from(outlook, stance);
    int32_t furthest = 0;
    for (Operator sign = OPERATOR_PLUS; sign <= OPERATOR_MINUS; sign++) {
        for (Cells rest = takes.with[sign]; rest != 0 && furthest < most; rest &= rest - 1) {
            const Stance next = after_taking(outlook->model, stance, first_cell(rest), sign);
            furthest = max32(furthest, 1 + sight_from(outlook, next, most - 1));
        }
    }
    return furthest;
}

/* Sight comes first. A cell with few neighbours left is the likeliest to be left behind. */
static int32_t merit_of(const Outlook *outlook, Stance next) {
    const int32_t sight = sight_from(outlook, next, outlook->player.foresight - 1);
    const int32_t neighbours = count_cells(outlook->model->around[next.at] & next.left);
    const bool may_be_left_behind = outlook->player.minds_cells && !outlook->model->setup.revisit;
    return sight * (STEP_COUNT + 1) - (may_be_left_behind ? neighbours : 0);
}

static Stance take_with_foresight(const Outlook *outlook, Stance stance, Takes takes, Rng *rng) {
    Stance best[OPERATOR_COUNT * MODEL_CELLS];
    int32_t count = 0;
    int32_t best_merit = INT32_MIN;
    for (Operator sign = OPERATOR_PLUS; sign <= OPERATOR_MINUS; sign++) {
        for (Cells rest = takes.with[sign]; rest != 0; rest &= rest - 1) {
            const Stance next = after_taking(outlook->model, stance, first_cell(rest), sign);
            const int32_t merit = merit_of(outlook, next);
            if (merit > best_merit) {
                best_merit = merit;
                count = 0;
            }
            if (merit == best_merit) {
                best[count++] = next;
            }
        }
    }
    assert(count > 0);
    return best[rng_below(rng, count)];
}

/* With no foresight there is no walk in mind, and a step onto a dot is as good as any. */
static Stance step_anywhere_safe(const Model *model, Stance stance, Takes takes, Rng *rng) {
    const Cells dots = model->setup.revisit ? ~stance.left : 0;
    Cells safe = model->around[stance.at] & (takes.with[stance.sign] | dots);
    for (int32_t skipped = rng_below(rng, count_cells(safe)); skipped > 0; skipped--) {
        safe &= safe - 1;
    }
    const int32_t cell = first_cell(safe);
    if ((stance.left & cell_bit(cell)) != 0) {
        return after_taking(model, stance, cell, stance.sign);
    }
    return (Stance){stance.left, cell, stance.value, operator_other(stance.sign)};
}

bool model_clears(const Model *model, ModelPlayer player, Rng *rng) {
    Stance stance = model->start;
    for (int32_t steps = 0; stance.left != 0; steps++) {
        const Outlook outlook = {model, player, model->known[min32(steps, MODEL_CELLS - 1)]};
        const Takes takes = takes_from(&outlook, stance);
        if ((takes.with[OPERATOR_PLUS] | takes.with[OPERATOR_MINUS]) == 0) {
            return false;
        }
        stance = player.foresight > 1 ? take_with_foresight(&outlook, stance, takes, rng)
                                      : step_anywhere_safe(model, stance, takes, rng);
    }
    return true;
}
