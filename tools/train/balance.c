/* A fit leaves one side's scores too high by up to three armies: its games had mistakes in them,
 * and a search picks the moves that the evaluation overrates. A search then swings with the side
 * that moves last. So each number of empty squares gets the bias with which a search that ends
 * there agrees, on average, with one that goes a ply further, from the end of the game backwards.
 */
#include "samples.h"

#include "base/progress.h"

#include <stdlib.h>

enum {
    DEPTH = 4, /* even, so that a search ends with the same side to move */
    POSITIONS = 5000,
    LOPSIDED = 24 * SCORE_UNIT,
    MOST_EMPTIES = 50 /* beyond it there are too few positions for a mean */
};

static int32_t score_at(Engine *engine, Rule rule, Board board, int32_t depth) {
    Answer answer;
    engine_search(engine, &(Query){.board = board, .rule = rule, .depth = depth}, &answer);
    return answer.score;
}

static float mean_shortfall(Engine *engine, Rule rule, Samples samples, bool targets_are_exact) {
    int32_t sum = 0;
    int32_t count = 0;
    engine_forget(engine);
    for (const Sample *sample = samples.items; sample < samples.items + samples.count; sample++) {
        const int32_t score = score_at(engine, rule, sample->board, DEPTH);
        if (abs(score) < LOPSIDED) {
            const int32_t truer = targets_are_exact
                                      ? sample->target
                                      : score_at(engine, rule, sample->board, DEPTH + 1);
            sum += truer - score;
            count++;
        }
    }
    return (float)sum / (float)max32(count, 1);
}

void balance_network(const TrainingGame *games, size_t count, Rule rule, int32_t solve,
                     const Weights *weights, Network *network) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    engine_use_weights(engine, weights, network);
    for (int32_t empties = FEWEST_EMPTIES; empties <= MOST_EMPTIES; empties++) {
        const Samples samples = samples_collect(games, count < POSITIONS ? count : POSITIONS,
                                                UINT64_C(1) << (empties + DEPTH));
        progress_show((double)empties / MOST_EMPTIES, "balancing");
        network->bias[empties] =
            quantise((float)network->bias[empties] +
                     mean_shortfall(engine, rule, samples, empties + DEPTH <= solve));
        free(samples.items);
    }
    progress_clear();
    engine_destroy(engine);
}
