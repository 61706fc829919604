/* Fits the network by stochastic gradient descent. In the model a neuron saturates at 1, and the
 * output is in OUTPUT_UNITs. The forward pass rounds each input's weights as they will be stored,
 * so that the other weights learn to make up for it. */
#include "train.h"

#include "term/output.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    STAGE_OVERLAP = 3, /* empty squares of the other stage that a network also learns from */
    OUTPUT_UNIT = 8 * SCORE_UNIT,
    BLOCK_COUNT = INPUT_SLOTS * SYMMETRY_COUNT,
    COUNTED_SAMPLES = 1000000, /* enough to tell how common a slot is */
    PRIOR_COUNT = 300,         /* added to each slot's count, which limits the rate of rare ones */
    SAMPLES_PER_REPORT = 1 << 16
};

/* The late stage has half as many positions, and its errors matter more. */
static const size_t stage_epochs[STAGE_COUNT] = {[STAGE_LATE] = 6, [STAGE_EARLY] = 3};

static const float input_rate = 0.07F;
static const float weight_decay = 0.004F; /* keeps rare inputs from overfitting */
static const float shared_rate = 0.0004F; /* for weights that nearly every sample moves */
static const float rounding_margin =
    0.45F;                           /* this far past its range, a weight still rounds into it */
static const float max_error = 1.0F; /* larger errors are clipped to this */

typedef struct {
    _Alignas(64) float of[NEURONS];
} Neurons;

typedef struct {
    /* In steps of the stored weights. Only the lowest of each set of mirror images is used. */
    Neurons inputs[BLOCK_COUNT];
    Neurons by_mobility[MAX_MOBILITY + 1][MAX_MOBILITY + 1];
    Neurons by_empties[SQUARE_COUNT];
    Neurons outputs[SQUARE_COUNT];
    float bias[SQUARE_COUNT];
    float rates[INPUT_SLOTS];
    int32_t canonical[BLOCK_COUNT];
} Model;

enum { SHARED_COUNT = 2, MAX_INPUTS = PATTERN_INPUTS + SQUARE_COUNT };

/* The weights that one sample uses, and the values that it gives in the forward pass. */
typedef struct {
    Neurons active[SYMMETRY_COUNT]; /* by view */
    Neurons squares;                /* summed over the views */
    int32_t count;
    int32_t blocks[MAX_INPUTS][SYMMETRY_COUNT];
    Neurons *shared[SHARED_COUNT];
    int32_t empties;
    float target;
} Pass;

static float clamp(float value, float low, float high) {
    return min_float(max_float(value, low), high);
}

static void add_input(const Model *model, int32_t slot, Symmetry placement, Pass *pass) {
    int32_t *blocks = pass->blocks[pass->count++];
    for (Symmetry view = IDENTITY; view < SYMMETRY_COUNT; view++) {
        blocks[view] = model->canonical[slot * SYMMETRY_COUNT + placement_in_view(placement, view)];
        __builtin_prefetch(&model->inputs[blocks[view]], 0, 2);
    }
}

/* Also prefetches the weights, so it is called one sample ahead. */
static void begin_pass(Model *model, const Sample *sample, Pass *pass) {
    const Board board = sample->board;
    const Mobility legal = {board_legal(board), board_legal(board_pass(board))};
    Features features;
    features_compute(board, &features);
    pass->count = 0;
    for (int32_t i = 0; i < PATTERN_INPUTS; i++) {
        add_input(model, features.slots[i], pattern_tables.placement[i], pass);
    }
    for (Squares left = legal.own | legal.other; left != 0; left &= left - 1) {
        const int32_t square = squares_first(left);
        add_input(model, move_slot(square, board_empty(board), legal), geometry.placement[square],
                  pass);
    }
    pass->empties = squares_count(board_empty(board));
    pass->shared[0] = &model->by_mobility[mobility_index(legal.own)][mobility_index(legal.other)];
    pass->shared[1] = &model->by_empties[pass->empties];
    pass->target = (float)sample->target / OUTPUT_UNIT;
}

/* Returns the error of the network's output. */
static float run_forward(const Model *model, Pass *pass) {
    Neurons sums[SYMMETRY_COUNT] = {0};
    for (int32_t i = 0; i < pass->count; i++) {
#pragma GCC unroll 8
        for (Symmetry view = IDENTITY; view < SYMMETRY_COUNT; view++) {
            const Neurons *block = &model->inputs[pass->blocks[i][view]];
#pragma omp simd
            for (int32_t n = 0; n < NEURONS; n++) {
                sums[view].of[n] += rintf(block->of[n]);
            }
        }
    }
    const Neurons *outputs = &model->outputs[pass->empties];
    float output = model->bias[pass->empties];
    pass->squares = (Neurons){0};
    for (Symmetry view = IDENTITY; view < SYMMETRY_COUNT; view++) {
#pragma omp simd
        for (int32_t n = 0; n < NEURONS; n++) {
            const float start = pass->shared[0]->of[n] + pass->shared[1]->of[n];
            const float active = clamp(start + sums[view].of[n] / ACTIVATION_MAX, 0, 1);
            pass->active[view].of[n] = active;
            pass->squares.of[n] += active * active;
        }
    }
    for (int32_t n = 0; n < NEURONS; n++) {
        output += pass->squares.of[n] * outputs->of[n];
    }
    return pass->target - output;
}

/* Adds `factor` times `change`, and keeps each weight within `limit`. */
static void nudge(Neurons *restrict weights, const Neurons *restrict change, float factor,
                  float limit) {
#pragma omp simd
    for (int32_t n = 0; n < NEURONS; n++) {
        weights->of[n] = clamp(weights->of[n] + factor * change->of[n], -limit, limit);
    }
}

static void run_backward(Model *model, const Pass *pass, float error, float rate) {
    const float scaled_error = clamp(error, -max_error, max_error) * rate;
    Neurons *outputs = &model->outputs[pass->empties];
    Neurons gradients[SYMMETRY_COUNT];
    Neurons all_views = {0};
    for (Symmetry view = IDENTITY; view < SYMMETRY_COUNT; view++) {
#pragma omp simd
        for (int32_t n = 0; n < NEURONS; n++) {
            const float active = pass->active[view].of[n];
            gradients[view].of[n] = 2 * scaled_error * outputs->of[n] * (active < 1 ? active : 0);
            all_views.of[n] += gradients[view].of[n];
        }
    }
    for (int32_t i = 0; i < pass->count; i++) {
        const float slot_rate = model->rates[pass->blocks[i][IDENTITY] / SYMMETRY_COUNT];
        const float kept = 1 - slot_rate * weight_decay * rate;
#pragma GCC unroll 8
        for (Symmetry view = IDENTITY; view < SYMMETRY_COUNT; view++) {
            Neurons *block = &model->inputs[pass->blocks[i][view]];
#pragma omp simd
            for (int32_t n = 0; n < NEURONS; n++) {
                const float moved =
                    block->of[n] * kept + slot_rate * ACTIVATION_MAX * gradients[view].of[n];
                block->of[n] =
                    clamp(moved, -WEIGHT_OFFSET - rounding_margin, MAX_WEIGHT + rounding_margin);
            }
        }
    }
    for (int32_t i = 0; i < SHARED_COUNT; i++) {
        nudge(pass->shared[i], &all_views, shared_rate, (float)INT8_MAX / ACTIVATION_MAX);
    }
    nudge(outputs, &pass->squares, shared_rate / SYMMETRY_COUNT * scaled_error,
          (float)INT8_MAX / OUTPUT_UNIT);
    model->bias[pass->empties] += shared_rate * scaled_error;
}

/* The learning rate falls linearly, to zero after `total` samples, of which `done` are past. */
static void run_epoch(Model *model, Samples samples, size_t done, size_t total) {
    Pass passes[2];
    begin_pass(model, &samples.items[0], &passes[0]);
    for (size_t s = 0; s < samples.count; s++) {
        const double progress = (double)(done + s) / (double)total;
        if (s % SAMPLES_PER_REPORT == 0) {
            progress_show(progress, "fitting");
        }
        begin_pass(model, &samples.items[(s + 1) % samples.count], &passes[(s + 1) % 2]);
        if (!samples.items[s].held_out) {
            run_backward(model, &passes[s % 2], run_forward(model, &passes[s % 2]),
                         (float)(1 - progress));
        }
    }
}

/* Gives common inputs a lower learning rate, which keeps their weights from jittering. */
static void choose_rates(Model *model, Samples samples, Rng *rng) {
    for (int32_t counted = 0; counted < COUNTED_SAMPLES; counted++) {
        Pass pass;
        begin_pass(model, &samples.items[rng_next(rng) % samples.count], &pass);
        for (int32_t i = 0; i < pass.count; i++) {
            model->rates[pass.blocks[i][IDENTITY] / SYMMETRY_COUNT] += 1;
        }
    }
    for (int32_t slot = 0; slot < INPUT_SLOTS; slot++) {
        model->rates[slot] = input_rate / sqrtf(model->rates[slot] + PRIOR_COUNT);
    }
}

/* Half the neurons start with a positive output weight and half with a negative one. All start
 * slightly active, so that they have a gradient. */
static void init_model(Model *model, Rng *rng) {
    enum { SPREAD = 1000 };
    memset(model, 0, sizeof *model);
    patterns_canonical_inputs(model->canonical);
    for (int32_t n = 0; n < NEURONS; n++) {
        for (int32_t block = 0; block < BLOCK_COUNT; block++) {
            model->inputs[block].of[n] =
                0.6F * (float)(rng_below(rng, 2 * SPREAD) - SPREAD) / SPREAD;
        }
        for (int32_t empties = 0; empties < SQUARE_COUNT; empties++) {
            model->by_empties[empties].of[n] = 0.1F;
            model->outputs[empties].of[n] = n % 2 == 0 ? -0.8F : 0.8F;
        }
    }
}

/* Returns the root-mean-square error on the held-out samples, in discs. */
static double test_error(Model *model, Samples samples) {
    double squares = 0;
    double tested = 0;
    for (const Sample *sample = samples.items; sample < samples.items + samples.count; sample++) {
        if (sample->held_out) {
            Pass pass;
            begin_pass(model, sample, &pass);
            const double error = run_forward(model, &pass);
            squares += error * error;
            tested++;
        }
    }
    return sqrt(squares / fmax(tested, 1)) * OUTPUT_UNIT / SCORE_UNIT;
}

static int8_t quantise(float weight) {
    return (int8_t)clamp32((int32_t)lrintf(weight), -INT8_MAX, INT8_MAX);
}

static void store_neurons(const Neurons *neurons, size_t count, float unit,
                          int8_t (*bytes)[NEURONS]) {
    for (size_t i = 0; i < count; i++) {
        for (int32_t n = 0; n < NEURONS; n++) {
            bytes[i][n] = quantise(neurons[i].of[n] * unit);
        }
    }
}

static void store_model(const Model *model, Network *network) {
    memset(network, 0, sizeof *network);
    for (int32_t block = 0; block < BLOCK_COUNT; block++) {
        const float *weights = model->inputs[model->canonical[block]].of;
        uint8_t *bytes = network->inputs[block / SYMMETRY_COUNT][block % SYMMETRY_COUNT];
        for (int32_t n = 0; n < NEURONS / 2; n++) {
            bytes[n] = (uint8_t)((WEIGHT_OFFSET + quantise(weights[n])) +
                                 (WEIGHT_OFFSET + quantise(weights[n + NEURONS / 2])) * 16);
        }
    }
    for (int32_t own = 0; own <= MAX_MOBILITY; own++) {
        store_neurons(model->by_mobility[own], MAX_MOBILITY + 1, ACTIVATION_MAX,
                      network->by_mobility[own]);
    }
    store_neurons(model->by_empties, SQUARE_COUNT, ACTIVATION_MAX, network->by_empties);
    store_neurons(model->outputs, SQUARE_COUNT, OUTPUT_UNIT, network->outputs);
    for (int32_t empties = 0; empties < SQUARE_COUNT; empties++) {
        network->bias[empties] = quantise(model->bias[empties] * OUTPUT_UNIT);
    }
}

/* Returns a bit for each number of empty squares that a stage learns from. */
static uint64_t empties_to_learn(Stage stage) {
    uint64_t wanted = 0;
    for (int32_t empties = MIN_EVALUATED_EMPTIES; empties <= GAME_PLIES; empties++) {
        if (stage_of(empties - STAGE_OVERLAP) == stage ||
            stage_of(empties + STAGE_OVERLAP) == stage) {
            wanted |= UINT64_C(1) << empties;
        }
    }
    return wanted;
}

double fit_network(const TrainingGame *games, size_t count, size_t best_count, Stage stage,
                   Network *network) {
    Model *model = allocate_table(sizeof *model);
    const Samples all = samples_collect(games, count, empties_to_learn(stage));
    const Samples best =
        samples_collect(games + count - best_count, best_count, empties_to_learn(stage));
    const size_t epochs = stage_epochs[stage];
    const size_t total = epochs * all.count + best.count;
    Rng rng = {1};
    patterns_init();
    init_model(model, &rng);
    choose_rates(model, all, &rng);
    for (size_t epoch = 0; epoch <= epochs; epoch++) {
        const Samples samples = epoch < epochs ? all : best;
        samples_shuffle(samples, &rng);
        run_epoch(model, samples, epoch * all.count, total);
    }
    progress_clear();
    store_model(model, network);
    const double error = test_error(model, best);
    free(model);
    free(all.items);
    free(best.items);
    return error;
}
