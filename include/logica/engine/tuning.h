/* The fitted constants of the search: how it orders moves near the end of the game, how it scales
 * the evaluation, and how far it trusts a shallow search. `make tune` fits them. */
#ifndef LOGICA_ENGINE_TUNING_H
#define LOGICA_ENGINE_TUNING_H

#include "logica/engine/move_cost.h"
#include "logica/engine/network.h"

enum {
    SCALE_ONE = 256, /* the scale is stored in 256ths */
    FACTOR_ONE = 64, /* and the factors of the error in 64ths */
    EMPTIES_PER_STEP = 4,
    SHALLOW_DEPTHS = 9,
    DEPTH_GAPS = 11
};

/* The standard deviation of the difference between a shallow and a deep search, as a product. */
typedef struct {
    uint8_t by_empties[SQUARE_COUNT / EMPTIES_PER_STEP]; /* in SCORE_UNITs */
    uint8_t by_shallow[SHALLOW_DEPTHS];
    uint8_t by_gap[DEPTH_GAPS]; /* the first is for a deep search that reaches the end */
} ErrorModel;

typedef struct {
    uint8_t move_costs[COST_TABLES][COST_COUNT];
    /* The network's score is multiplied by scale / SCALE_ONE, and then gets the bias. */
    int16_t scale;
    int16_t bias[SQUARE_COUNT];
    ErrorModel errors;
} Tuning;

const Tuning *tuning_builtin(Rule rule);

static inline int32_t gap_index(int32_t empties, int32_t depth, int32_t shallow) {
    return depth == empties ? 0 : min32(depth - shallow, DEPTH_GAPS - 1);
}

/* Estimates how far a search of `shallow` plies is from one of `depth` plies, in SCORE_UNITs. */
static inline int32_t expected_error(const ErrorModel *model, int32_t empties, int32_t depth,
                                     int32_t shallow) {
    return model->by_empties[empties / EMPTIES_PER_STEP] *
           model->by_shallow[min32(shallow, SHALLOW_DEPTHS - 1)] *
           model->by_gap[gap_index(empties, depth, shallow)] / (FACTOR_ONE * FACTOR_ONE);
}

#endif
