#include "plusminus/solver/grade.h"

#include "model.h"
#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"

#include <assert.h>
#include <stdlib.h>

/* A board has the grade of the first of these to clear it on one try in three. */
static const struct {
    ModelPlayer player;
    int32_t tries;
} ladder[HARDEST_GRADE] = {
    [1] = {{.foresight = 1}, 2000},
    [2] = {{.foresight = 2}, 200},
    [3] = {{.foresight = 2, .minds_cells = true}, 200},
    [4] = {{.foresight = 6, .minds_cells = true}, 200},
};

/* The hardest grade is also out of the reach of chance. */
enum { MASTERY_ONE_IN = 3, CHANCE_ONE_IN = 400 };

/* Every board is played with the same draws, and it stops as soon as the answer is certain. */
static bool clears_one_in(const Model *model, int32_t rung, int32_t one_in) {
    Rng rng = rng_stream(0, (uint32_t)rung);
    int32_t needed = (ladder[rung].tries + one_in - 1) / one_in;
    for (int32_t left = ladder[rung].tries; needed > 0 && needed <= left; left--) {
        if (model_clears(model, ladder[rung].player, &rng)) {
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

/* The caller frees it. NULL for a board that has no grade. */
static Model *model_for(const PlusSetup *asked) {
    const PlusSetup setup = plus_effective(*asked);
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
    const bool is_its_rung_alone = grade < HARDEST_GRADE - 1;
    const bool has_grade = model != NULL &&
                           (!is_its_rung_alone || clears_one_in(model, grade, MASTERY_ONE_IN)) &&
                           grade_of(model) == grade;
    free(model);
    return has_grade;
}

int32_t plus_dealt_size(int32_t grade) {
    static const int32_t sizes[HARDEST_GRADE + 1] = {[1] = 3, [2] = 3, [3] = 4, [4] = 5, [5] = 6};
    assert(grade >= EASIEST_GRADE && grade <= HARDEST_GRADE);
    return sizes[grade];
}

static PlusSetup dealt_setup(int32_t grade, uint32_t seed) {
    PlusSetup setup = plus_defaults;
    setup.size = plus_dealt_size(grade);
    setup.alternate = true;
    setup.solvable = true;
    setup.seed = seed;
    return setup;
}

PlusSetup plus_deal_graded(int32_t grade, int64_t from) {
    uint32_t seed = from == SEED_UNSET ? (uint32_t)rng_entropy() : (uint32_t)from;
    PlusSetup setup = dealt_setup(grade, seed);
    while (!plus_has_grade(&setup, grade)) {
        setup = dealt_setup(grade, ++seed);
    }
    return setup;
}

int32_t plus_dealt_grade(const PlusSetup *setup) {
    for (int32_t grade = EASIEST_GRADE; grade <= HARDEST_GRADE; grade++) {
        const PlusSetup dealt = dealt_setup(grade, (uint32_t)setup->seed);
        if (plus_same_game(setup, &dealt) && plus_has_grade(setup, grade)) {
            return grade;
        }
    }
    return NO_GRADE;
}
