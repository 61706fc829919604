/* Stochastic gradient descent on what the plain weights get wrong, over all phases at once. Here a
 * neuron is full at 1, and the network's output is in units of OUTPUT_UNIT. */
#include "samples.h"

#include "base/progress.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EPOCHS = 4,
    SELDOM_GUESSED = 8, /* with fewer empty squares, a search nearly always solves */
    OUTPUT_UNIT = 8 * SCORE_UNIT,
    BLOCK_COUNT = INPUT_SLOTS * SYMMETRY_COUNT,
    COUNT_ONE_IN = 16 /* of the samples are enough to tell how common a slot is */
};

static const float input_rate = 0.17F;
static const float decay = 0.02F; /* of inputs towards nothing, so that rare ones do not overfit */
static const float shared_rate = 0.0005F; /* for weights that nearly every sample moves */
static const float largest_error = 1.5F;  /* a worse one teaches no more */
static const float largest_weight = (float)INT8_MAX / NEURON_FULL;

typedef float Neurons __attribute__((vector_size(NEURONS * sizeof(float))));

typedef struct {
    Neurons inputs[BLOCK_COUNT]; /* only the lowest of each set of mirror images is used */
    Neurons by_mobility[MOST_MOBILITY + 1][MOST_MOBILITY + 1];
    Neurons by_empties[SQUARE_COUNT];
    Neurons outputs[PHASE_COUNT];
    float bias[SQUARE_COUNT];
    float step[INPUT_SLOTS];
    int32_t folded[BLOCK_COUNT];
} Model;

/* One sample on its way through. */
typedef struct {
    int32_t slots[INPUT_COUNT];
    int32_t empties;
    Neurons *by_mobility;
    Neurons active[SYMMETRY_COUNT]; /* by view */
    Neurons squares;                /* summed over the views */
} Pass;

static float within(float value, float low, float high) {
    const float raised = value > low ? value : low;
    return raised < high ? raised : high;
}

static Neurons *block_of(Model *model, const Pass *pass, int32_t input, Symmetry view) {
    const int32_t place = input_seen_at(input, view);
    return &model->inputs[model->folded[pass->slots[input] * SYMMETRY_COUNT + place]];
}

static int32_t lowest_slot(const Model *model, int32_t slot) {
    return model->folded[(ptrdiff_t)slot * SYMMETRY_COUNT] / SYMMETRY_COUNT;
}

static void begin_pass(Model *model, Board board, Pass *pass) {
    Features features;
    features_compute(board, &features);
    for (int32_t i = 0; i < INPUT_COUNT; i++) {
        pass->slots[i] = feature_slot(&features, FIRST_INPUT + i);
        const Neurons *blocks =
            &model->inputs[(ptrdiff_t)lowest_slot(model, pass->slots[i]) * SYMMETRY_COUNT];
        for (int32_t block = 0; block < SYMMETRY_COUNT; block += 2) {
            __builtin_prefetch(blocks + block);
        }
    }
    pass->empties = squares_count(board_empty(board));
    const int32_t own = mobility_index(board_legal(board));
    const int32_t other = mobility_index(board_legal(board_pass(board)));
    pass->by_mobility = &model->by_mobility[own][other];
}

static float run_forward(Model *model, Pass *pass) {
    pass->squares = (Neurons){0};
    for (Symmetry view = IDENTITY; view < SYMMETRY_COUNT; view++) {
        Neurons sum = model->by_empties[pass->empties] + *pass->by_mobility;
        for (int32_t i = 0; i < INPUT_COUNT; i++) {
            sum += *block_of(model, pass, i, view);
        }
        for (int32_t n = 0; n < NEURONS; n++) {
            sum[n] = within(sum[n], 0, 1);
        }
        pass->active[view] = sum;
        pass->squares += sum * sum;
    }
    float output = model->bias[pass->empties];
    for (int32_t n = 0; n < NEURONS; n++) {
        output += pass->squares[n] * model->outputs[pattern_tables.phase[pass->empties]][n];
    }
    return output;
}

/* `push` is the error, times the rate of learning. */
static void run_backward(Model *model, const Pass *pass, float push) {
    Neurons *outputs = &model->outputs[pattern_tables.phase[pass->empties]];
    Neurons slopes[SYMMETRY_COUNT];
    Neurons all_views = {0};
    for (Symmetry view = IDENTITY; view < SYMMETRY_COUNT; view++) {
        slopes[view] = 2 * push * *outputs * pass->active[view];
        for (int32_t n = 0; n < NEURONS; n++) {
            slopes[view][n] = pass->active[view][n] < 1 ? slopes[view][n] : 0;
        }
        all_views += slopes[view];
    }
    for (int32_t i = 0; i < INPUT_COUNT; i++) {
        const float step = model->step[lowest_slot(model, pass->slots[i])];
        for (Symmetry view = IDENTITY; view < SYMMETRY_COUNT; view++) {
            Neurons *block = block_of(model, pass, i, view);
            *block += step * (slopes[view] - decay * fabsf(push) * *block);
        }
    }
    *pass->by_mobility += shared_rate * all_views;
    model->by_empties[pass->empties] += shared_rate * all_views;
    model->bias[pass->empties] += shared_rate * push;
    *outputs += shared_rate / SYMMETRY_COUNT * push * pass->squares;
}

static void keep_in_range(Neurons *blocks, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (int32_t n = 0; n < NEURONS; n++) {
            blocks[i][n] = within(blocks[i][n], -largest_weight, largest_weight);
        }
    }
}

/* What a byte cannot hold is cut off while there is still time to make up for it. */
static void keep_model_in_range(Model *model) {
    keep_in_range(model->inputs, BLOCK_COUNT);
    keep_in_range(model->by_empties, SQUARE_COUNT);
    keep_in_range(model->outputs, PHASE_COUNT);
    for (int32_t own = 0; own <= MOST_MOBILITY; own++) {
        keep_in_range(model->by_mobility[own], MOST_MOBILITY + 1);
    }
}

/* The rate falls in a straight line, to nothing at the end of the last epoch. */
static void run_epoch(Model *model, Samples samples, int32_t epoch) {
    enum { BATCH = 1 << 18 };
    for (size_t s = 0; s < samples.count; s++) {
        const Sample *sample = &samples.items[s];
        const double done = (epoch + (double)s / (double)samples.count) / EPOCHS;
        if (s % BATCH == 0) {
            keep_model_in_range(model);
            progress_show(done, "fitting");
        }
        if (!sample->held_out) {
            Pass pass;
            begin_pass(model, sample->board, &pass);
            const float error = (float)sample->target / OUTPUT_UNIT - run_forward(model, &pass);
            run_backward(model, &pass,
                         within(error, -largest_error, largest_error) * (float)(1 - done));
        }
    }
}

/* Common fillings take small steps, which keeps their weights from jittering. */
static void choose_steps(Model *model, Samples samples) {
    const float per_million = 1e6F * COUNT_ONE_IN / (float)samples.count;
    for (size_t s = 0; s < samples.count; s += COUNT_ONE_IN) {
        Pass pass;
        begin_pass(model, samples.items[s].board, &pass);
        for (int32_t i = 0; i < INPUT_COUNT; i++) {
            model->step[lowest_slot(model, pass.slots[i])] += 1;
        }
    }
    for (int32_t slot = 0; slot < INPUT_SLOTS; slot++) {
        model->step[slot] = input_rate / sqrtf(model->step[slot] * per_million + 300);
    }
}

/* Half the neurons start as good news and half as bad, each just awake. */
static void start_model(Model *model, Rng *rng) {
    enum { SPREAD = 1000 };
    memset(model, 0, sizeof *model);
    patterns_fold_inputs(model->folded);
    for (int32_t n = 0; n < NEURONS; n++) {
        for (int32_t block = 0; block < BLOCK_COUNT; block++) {
            model->inputs[block][n] = 0.01F * (float)(rng_below(rng, 2 * SPREAD) - SPREAD) / SPREAD;
        }
        for (int32_t empties = 0; empties < SQUARE_COUNT; empties++) {
            model->by_empties[empties][n] = 0.1F;
        }
        for (int32_t phase = 0; phase < PHASE_COUNT; phase++) {
            model->outputs[phase][n] = n % 2 == 0 ? -0.5F : 0.5F;
        }
    }
}

static void subtract_plain_scores(Samples samples, const Weights *weights) {
    for (Sample *sample = samples.items; sample < samples.items + samples.count; sample++) {
        const int32_t empties = squares_count(board_empty(sample->board));
        int32_t rest = sample->target - weights->bias[empties];
        Features features;
        features_compute(sample->board, &features);
        for (int32_t i = 0; i < FEATURE_COUNT; i++) {
            rest -= weights->phases[pattern_tables.phase[empties]][feature_slot(&features, i)];
        }
        sample->target = (int16_t)rest;
    }
}

static void print_errors(Model *model, Samples samples) {
    double without[PHASE_COUNT] = {0};
    double with[PHASE_COUNT] = {0};
    double tested[PHASE_COUNT] = {0};
    for (const Sample *sample = samples.items; sample < samples.items + samples.count; sample++) {
        if (sample->held_out) {
            Pass pass;
            begin_pass(model, sample->board, &pass);
            const double error = sample->target - (double)run_forward(model, &pass) * OUTPUT_UNIT;
            const int32_t phase = pattern_tables.phase[pass.empties];
            without[phase] += sample->target * sample->target;
            with[phase] += error * error;
            tested[phase] += 1;
        }
    }
    printf("held-out error by phase without and with the network, last moves first:");
    for (int32_t phase = 0; phase < PHASE_COUNT; phase++) {
        printf(" %.2f/%.2f", sqrt(without[phase] / fmax(tested[phase], 1)) / SCORE_UNIT,
               sqrt(with[phase] / fmax(tested[phase], 1)) / SCORE_UNIT);
    }
    printf("\n");
}

static void store_neurons(const Neurons *neurons, int8_t bytes[NEURONS]) {
    for (int32_t n = 0; n < NEURONS; n++) {
        bytes[n] = quantise((*neurons)[n] * NEURON_FULL);
    }
}

_Static_assert(OUTPUT_UNIT *OUTPUT_DIVISOR == NEURON_FULL * NEURON_FULL * NEURON_FULL,
               "output weights are stored on the same scale as the others");

static void store_model(const Model *model, Network *network) {
    memset(network, 0, sizeof *network);
    memcpy(network->magic, NETWORK_MAGIC, sizeof NETWORK_MAGIC);
    for (int32_t block = 0; block < BLOCK_COUNT; block++) {
        uint8_t *bytes = network->inputs[block / SYMMETRY_COUNT][block % SYMMETRY_COUNT];
        for (int32_t n = 0; n < NEURONS; n++) {
            const float weight = model->inputs[model->folded[block]][n];
            bytes[n] = (uint8_t)(INPUT_ZERO + quantise(weight * NEURON_FULL));
        }
    }
    for (int32_t own = 0; own <= MOST_MOBILITY; own++) {
        for (int32_t other = 0; other <= MOST_MOBILITY; other++) {
            store_neurons(&model->by_mobility[own][other], network->by_mobility[own][other]);
        }
    }
    for (int32_t empties = 0; empties < SQUARE_COUNT; empties++) {
        store_neurons(&model->by_empties[empties], network->by_empties[empties]);
        network->bias[empties] = quantise(model->bias[empties] * OUTPUT_UNIT);
    }
    for (int32_t phase = 0; phase < PHASE_COUNT; phase++) {
        store_neurons(&model->outputs[phase], network->outputs[phase]);
    }
}

void fit_network(const TrainingGame *games, size_t count, uint32_t seed, const Weights *weights,
                 Network *network) {
    static Model model;
    const uint64_t all_but_the_last_moves = UINT64_MAX << SELDOM_GUESSED;
    const Samples samples = samples_collect(games, count, all_but_the_last_moves);
    Rng rng = rng_stream(seed, 0);
    patterns_init();
    subtract_plain_scores(samples, weights);
    start_model(&model, &rng);
    for (int32_t epoch = 0; epoch < EPOCHS; epoch++) {
        samples_shuffle(samples, &rng);
        if (epoch == 0) {
            choose_steps(&model, samples);
        }
        run_epoch(&model, samples, epoch);
    }
    progress_clear();
    keep_model_in_range(&model);
    print_errors(&model, samples);
    store_model(&model, network);
    free(samples.items);
}
