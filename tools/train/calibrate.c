/* Calibrates the evaluation, so that the scores of a search are right on average. */
#include "train.h"

#include "term/output.h"

#include <math.h>
#include <stdlib.h>

enum {
    POSITIONS = 2000,
    LOPSIDED = 28 * SCORE_UNIT, /* such positions are left out */
    EVEN_DEPTH = 4,
    MAX_EMPTIES = 50 /* above this there are too few distinct positions for a mean */
};

/* The sums for a regression of a better score, y, on a search's score, x. */
typedef struct {
    double count, x, y, xx, xy;
} Sums;

static int32_t score_at(Engine *engine, Rule rule, Board board, int32_t depth) {
    SearchResult result;
    engine_search(engine, &(SearchQuery){.board = board, .rule = rule, .depth = depth}, &result);
    return result.score;
}

static Sums compare_depths(Engine *engine, const TrainingGame *games, Rule rule, int32_t empties,
                           int32_t depth, int32_t deeper) {
    const Samples samples = samples_collect(games, POSITIONS, UINT64_C(1) << empties);
    Sums sums = {0};
    engine_clear(engine);
    for (const Sample *sample = samples.items; sample < samples.items + samples.count; sample++) {
        const double x = score_at(engine, rule, sample->board, depth);
        if (fabs(x) < LOPSIDED) {
            const double y = score_at(engine, rule, sample->board, deeper);
            sums = (Sums){sums.count + 1, sums.x + x, sums.y + y, sums.xx + x * x, sums.xy + x * y};
        }
    }
    free(samples.items);
    return sums;
}

/* Regression shrinks uncertain scores towards zero, and a search is less uncertain than its leaves.
 * Exact solutions show how much too small its scores are. */
static void fit_scale(Engine *engine, const TrainingGame *games, Rule rule, Tuning *tuning) {
    const int32_t empties = quick_solve_empties(rule);
    tuning->scale = SCALE_ONE;
    const Sums s = compare_depths(engine, games, rule, empties, empties / 3, empties);
    const double slope = (s.count * s.xy - s.x * s.y) / (s.count * s.xx - s.x * s.x);
    tuning->scale = (int16_t)lround(slope * SCALE_ONE);
}

/* Returns by how much searches of `depth` plies that end at `leaf` empty squares fall short of
 * exact or deeper ones, on average. */
static double mean_shortfall(Engine *engine, const TrainingGame *games, Rule rule, int32_t leaf,
                             int32_t depth) {
    const int32_t empties = leaf + depth;
    const bool can_solve = leaf + EVEN_DEPTH <= quick_solve_empties(rule) - 2;
    const Sums sums =
        compare_depths(engine, games, rule, empties, depth, can_solve ? empties : depth + 1);
    return (sums.y - sums.x) / sums.count;
}

/* A search picks the moves that the evaluation overrates, so its score swings with the side that
 * moves last. From the end of the game backwards, each number of empty squares gets the bias that
 * removes the swing. A bias moves searches of even and odd depth in opposite directions. */
static void fit_biases(Engine *engine, const TrainingGame *games, Rule rule, Tuning *tuning) {
    for (int32_t leaf = MIN_EVALUATED_EMPTIES; leaf <= MAX_EMPTIES; leaf++) {
        progress_show((double)leaf / MAX_EMPTIES, "calibrating");
        const double even = mean_shortfall(engine, games, rule, leaf, EVEN_DEPTH);
        const double odd = mean_shortfall(engine, games, rule, leaf, EVEN_DEPTH - 1);
        tuning->bias[leaf] = (int16_t)(tuning->bias[leaf] + lround((even - odd) / 2));
    }
    progress_clear();
}

void calibrate(Engine *engine, const TrainingGame *games, Rule rule, Tuning *tuning) {
    fit_scale(engine, games, rule, tuning);
    fit_biases(engine, games, rule, tuning);
}
