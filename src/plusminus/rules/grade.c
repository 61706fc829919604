/* Grades a board by letting simulated players of growing skill try to clear it. A grade takes
 * thousands of tries, so they play on a Model, which is a copy of the board as bitboards. All
 * arithmetic is in integers, so that every machine gives the same grade. */
#include "plusminus/rules/grade.h"

#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MODEL_SIDE = 8, MODEL_CELLS = MODEL_SIDE * MODEL_SIDE };

/* A bit for each cell, with MODEL_SIDE to a row whatever the size of the board. */
typedef uint64_t CellSet;

typedef struct {
    CellSet left; /* the numbers not yet taken */
    int32_t at;
    int32_t value;
    Operator sign;
} Position;

typedef struct {
    PlusSetup setup;
    Position start;
    CellSet board;
    int32_t numbers[MODEL_CELLS];
    CellSet neighbours_of[MODEL_CELLS];
    CellSet known[MODEL_CELLS]; /* the cells seen, by the number of steps taken */
    CellSet fits[OPERATOR_COUNT][PLUS_MAX_VALUE + 2]; /* the safe cells, by the player's value */
} Model;

/* A simulated player picks at random among the safe steps after which it can go on furthest. It
 * never steps on a number that it has not seen, or counts on one. */
typedef struct {
    int32_t depth;           /* how many numbers it looks ahead, including the one that it takes */
    bool avoids_cutting_off; /* it rejects a path that cuts a cell off */
} SimulatedPlayer;

#define FIRST_COLUMN UINT64_C(0x0101010101010101)
#define LAST_COLUMN (FIRST_COLUMN << (MODEL_SIDE - 1))

/* The numbers that can be taken next, by the operator that they are taken with. */
typedef struct {
    CellSet with[OPERATOR_COUNT];
} Captures;

/* A player, and the cells that it knows in one round. */
typedef struct {
    const Model *model;
    SimulatedPlayer player;
    CellSet known;
} Viewpoint;

static CellSet cell_bit(int32_t cell) {
    return UINT64_C(1) << cell;
}

static int32_t first_cell(CellSet cells) {
    assert(cells != 0);
    return __builtin_ctzll(cells);
}

static int32_t count_cells(CellSet cells) {
    return __builtin_popcountll(cells);
}

/* Every cell that is one step from any of `cells`. */
static CellSet next_to(const Model *model, CellSet cells) {
    const CellSet sideways = (cells & ~LAST_COLUMN) << 1 | (cells & ~FIRST_COLUMN) >> 1;
    const CellSet row = model->setup.diagonals ? cells | sideways : cells;
    return (sideways | row << MODEL_SIDE | row >> MODEL_SIDE) & model->board;
}

static int32_t model_cell(const PlusSetup *setup, int32_t cell) {
    return cell / setup->size * MODEL_SIDE + cell % setup->size;
}

static void add_number(Model *model, int32_t cell, int32_t number) {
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

/* Which cells are hidden depends only on the round, and a player remembers a number once it has
 * been seen. */
static void mark_when_known(Model *model, const PlusMinus *game, int32_t cell) {
    bool seen = !game->setup.hide;
    for (int32_t steps = 0; steps < MODEL_CELLS; steps++) {
        seen = seen || !plus_hides_in_round(&game->setup, cell, steps + 1);
        if (seen) {
            model->known[steps] |= cell_bit(model_cell(&game->setup, cell));
        }
    }
}

/* `game` must be in its first round. */
static void model_init(Model *model, const PlusMinus *game) {
    const PlusSetup *setup = &game->setup;
    assert(setup->size <= MODEL_SIDE && game->round == 1);
    memset(model, 0, sizeof *model);
    model->setup = *setup;
    model->start =
        (Position){.at = model_cell(setup, game->at), .value = game->value, .sign = game->sign};
    for (int32_t cell = 0; cell < plus_cell_count(setup); cell++) {
        model->board |= cell_bit(model_cell(setup, cell));
        mark_when_known(model, game, cell);
        if (game->cells[cell] != DOT) {
            add_number(model, model_cell(setup, cell), game->cells[cell]);
        }
    }
    for (int32_t cell = 0; cell < MODEL_CELLS; cell++) {
        model->neighbours_of[cell] = next_to(model, cell_bit(cell));
    }
}

/* The cells that a walk over dots can enter, by the operator that it enters them with. Each step
 * flips the operator. */
static Captures reach_over_dots(const Model *model, Position position) {
    const Operator other = operator_other(position.sign);
    Captures reach = {{0}};
    CellSet with_this_sign = 0;
    for (CellSet grown = cell_bit(position.at); grown != with_this_sign;) {
        with_this_sign = grown;
        reach.with[position.sign] = next_to(model, with_this_sign);
        reach.with[other] = next_to(model, reach.with[position.sign] & ~position.left);
        grown |= reach.with[other] & ~position.left;
    }
    return reach;
}

static Captures captures_from(const Viewpoint *view, Position position) {
    const Model *model = view->model;
    Captures captures = {{0}};
    if (model->setup.revisit) {
        captures = reach_over_dots(model, position);
    } else {
        captures.with[position.sign] = model->neighbours_of[position.at];
    }
    for (Operator sign = OPERATOR_PLUS; sign <= OPERATOR_MINUS; sign++) {
        captures.with[sign] &= position.left & view->known & model->fits[sign][position.value];
    }
    return captures;
}

static Position after_taking(const Model *model, Position position, int32_t cell, Operator sign) {
    return (Position){.left = position.left & ~cell_bit(cell),
                      .at = cell,
                      .value =
                          plus_result(&model->setup, position.value, sign, model->numbers[cell]),
                      .sign = operator_other(sign)};
}

/* Whether the numbers that are left form several groups, of which a path can take only one. */
static bool cuts_cells_off(const Model *model, Position position) {
    CellSet connected = 0;
    for (CellSet grown = cell_bit(first_cell(position.left)); grown != connected;) {
        connected = grown;
        grown |= next_to(model, connected) & position.left;
    }
    return !model->setup.revisit && connected != position.left;
}

/* How many more numbers the player can see a way to take, up to `most`. Returns -1 for a position
 * that the player rejects. */
static int32_t search_ahead(const Viewpoint *view, Position position, int32_t most) {
    if (position.left == 0) {
        return most;
    }
    if (view->player.avoids_cutting_off && cuts_cells_off(view->model, position)) {
        return -1;
    }
    if (most == 0) {
        return 0;
    }
    const Captures captures = captures_from(view, position);
    int32_t furthest = 0;
    for (Operator sign = OPERATOR_PLUS; sign <= OPERATOR_MINUS; sign++) {
        for (CellSet rest = captures.with[sign]; rest != 0 && furthest < most; rest &= rest - 1) {
            const Position next = after_taking(view->model, position, first_cell(rest), sign);
            furthest = max32(furthest, 1 + search_ahead(view, next, most - 1));
        }
    }
    return furthest;
}

/* Going on further counts most. Ties go to the cell with the fewest neighbours left, which is the
 * likeliest to be cut off. */
static int32_t merit_of(const Viewpoint *view, Position next) {
    const int32_t reach = search_ahead(view, next, view->player.depth - 1);
    const int32_t neighbours = count_cells(view->model->neighbours_of[next.at] & next.left);
    const bool may_be_left_behind = view->player.avoids_cutting_off && !view->model->setup.revisit;
    return reach * (STEP_COUNT + 1) - (may_be_left_behind ? neighbours : 0);
}

static Position step_with_lookahead(const Viewpoint *view, Position position, Captures captures,
                                    Rng *rng) {
    Position best[OPERATOR_COUNT * MODEL_CELLS];
    int32_t count = 0;
    int32_t best_merit = INT32_MIN;
    for (Operator sign = OPERATOR_PLUS; sign <= OPERATOR_MINUS; sign++) {
        for (CellSet rest = captures.with[sign]; rest != 0; rest &= rest - 1) {
            const Position next = after_taking(view->model, position, first_cell(rest), sign);
            const int32_t merit = merit_of(view, next);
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

/* A player who does not look ahead plans no walks, so a step onto a dot is as good as any other. */
static Position step_anywhere_safe(const Model *model, Position position, Captures captures,
                                   Rng *rng) {
    const CellSet dots = model->setup.revisit ? ~position.left : 0;
    CellSet safe = model->neighbours_of[position.at] & (captures.with[position.sign] | dots);
    for (int32_t skipped = rng_below(rng, count_cells(safe)); skipped > 0; skipped--) {
        safe &= safe - 1;
    }
    const int32_t cell = first_cell(safe);
    if ((position.left & cell_bit(cell)) != 0) {
        return after_taking(model, position, cell, position.sign);
    }
    return (Position){position.left, cell, position.value, operator_other(position.sign)};
}

/* Plays one try, and returns whether it clears the board. */
static bool model_clears(const Model *model, SimulatedPlayer player, Rng *rng) {
    Position position = model->start;
    for (int32_t steps = 0; position.left != 0; steps++) {
        const Viewpoint view = {model, player, model->known[min32(steps, MODEL_CELLS - 1)]};
        const Captures captures = captures_from(&view, position);
        if ((captures.with[OPERATOR_PLUS] | captures.with[OPERATOR_MINUS]) == 0) {
            return false;
        }
        position = player.depth > 1 ? step_with_lookahead(&view, position, captures, rng)
                                    : step_anywhere_safe(model, position, captures, rng);
    }
    return true;
}

/* A board gets the grade of the first of these players to clear it on one try in three. */
static const struct {
    SimulatedPlayer player;
    int32_t tries;
} graders[HARDEST_GRADE] = {
    [1] = {{.depth = 1}, 2000},
    [2] = {{.depth = 2}, 200},
    [3] = {{.depth = 2, .avoids_cutting_off = true}, 200},
    [4] = {{.depth = 6, .avoids_cutting_off = true}, 200},
};

/* To get the hardest grade, a board must also beat a random player on nearly every try. */
enum { MASTERY_ONE_IN = 3, CHANCE_ONE_IN = 400 };

/* Whether the player for `grade` clears the board on at least one try in `one_in`. Every board gets
 * the same random draws, and the tries stop as soon as the answer is certain. */
static bool clears_one_in(const Model *model, int32_t grade, int32_t one_in) {
    Rng rng = rng_stream(0, (uint32_t)grade);
    int32_t needed = (graders[grade].tries + one_in - 1) / one_in;
    for (int32_t left = graders[grade].tries; needed > 0 && needed <= left; left--) {
        if (model_clears(model, graders[grade].player, &rng)) {
            needed--;
        }
    }
    return needed == 0;
}

static int32_t grade_of(const Model *model) {
    for (int32_t grade = EASIEST_GRADE; grade < HARDEST_GRADE; grade++) {
        if (clears_one_in(model, grade, MASTERY_ONE_IN)) {
            return grade;
        }
    }
    return clears_one_in(model, EASIEST_GRADE, CHANCE_ONE_IN) ? HARDEST_GRADE - 1 : HARDEST_GRADE;
}

/* Returns NULL for a board that has no grade. The caller frees the model. */
static Model *model_for(const PlusSetup *asked) {
    const PlusSetup setup = plus_expand_setup(*asked);
    if (setup.size > MODEL_SIDE || !setup.dots || !setup.alternate ||
        (setup.hide && (setup.clear || setup.revisit))) {
        return NULL;
    }
    PlusMinus *game = allocate(1, sizeof *game);
    Model *model = allocate(1, sizeof *model);
    plus_deal(game, &setup);
    model_init(model, game);
    free(game);
    return model;
}

int32_t plus_grade(const PlusSetup *setup) {
    Model *model = model_for(setup);
    const int32_t grade = model != NULL ? grade_of(model) : NO_GRADE;
    free(model);
    return grade;
}

bool plus_has_grade(const PlusSetup *setup, int32_t grade) {
    assert(grade >= EASIEST_GRADE && grade <= HARDEST_GRADE);
    Model *model = model_for(setup);
    const bool needs_its_player = grade < HARDEST_GRADE - 1;
    const bool has_grade = model != NULL &&
                           (!needs_its_player || clears_one_in(model, grade, MASTERY_ONE_IN)) &&
                           grade_of(model) == grade;
    free(model);
    return has_grade;
}

int32_t plus_dealt_size(int32_t grade) {
    static const int32_t sizes[HARDEST_GRADE + 1] = {[1] = 3, [2] = 3, [3] = 4, [4] = 5, [5] = 6};
    assert(grade >= EASIEST_GRADE && grade <= HARDEST_GRADE);
    return sizes[grade];
}

PlusSetup plus_dealt_setup(int32_t grade, uint32_t seed) {
    PlusSetup setup = plus_defaults;
    setup.size = plus_dealt_size(grade);
    setup.alternate = true;
    setup.solvable = true;
    setup.seed = seed;
    return setup;
}

PlusSetup plus_deal_graded(int32_t grade, int64_t from) {
    uint32_t seed = from == SEED_UNSET ? (uint32_t)rng_entropy() : (uint32_t)from;
    PlusSetup setup = plus_dealt_setup(grade, seed);
    while (!plus_has_grade(&setup, grade)) {
        setup = plus_dealt_setup(grade, ++seed);
    }
    return setup;
}

int32_t plus_dealt_grade(const PlusSetup *setup) {
    for (int32_t grade = EASIEST_GRADE; grade <= HARDEST_GRADE; grade++) {
        const PlusSetup dealt = plus_dealt_setup(grade, (uint32_t)setup->seed);
        if (plus_same_game(setup, &dealt) && plus_has_grade(setup, grade)) {
            return grade;
        }
    }
    return NO_GRADE;
}
