/* Fits the network to the errors of the pattern weights, by stochastic gradient descent over all
 * phases at once, and then balances its biases. In the model a neuron saturates at 1, and the
 * output is in OUTPUT_UNITs. */
#include "train.h"

#include "term/output.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EPOCHS = 4,
    MIN_NETWORK_EMPTIES = 8, /* with fewer empty squares, a search nearly always solves */
    OUTPUT_UNIT = 8 * SCORE_UNIT,
    BLOCK_COUNT = INPUT_SLOTS * SYMMETRY_COUNT,
    COUNTED_ONE_IN = 16 /* enough samples to tell how common a slot is */
};

static const float input_rate = 0.17F;
static const float weight_decay = 0.02F;  /* keeps rare inputs from overfitting */
static const float shared_rate = 0.0005F; /* for weights that nearly every sample moves */
static const float max_error = 1.5F;      /* larger errors are clipped to this */
static const float max_weight = (float)INT8_MAX / ACTIVATION_MAX;

typedef float Neurons __attribute__((vector_size(NEURONS * sizeof(float))));

typedef struct {
    Neurons inputs[BLOCK_COUNT]; /* only the lowest of each set of mirror images is used */
    Neurons by_mobility[MAX_MOBILITY + 1][MAX_MOBILITY + 1];
    Neurons by_empties[SQUARE_COUNT];
    Neurons outputs[PHASE_COUNT];
    float bias[SQUARE_COUNT];
    float step[INPUT_SLOTS];
    int32_t canonical[BLOCK_COUNT];
} Model;

/* The values that one sample gives in the forward pass, kept for the backward pass. */
typedef struct {
    int32_t slots[INPUT_COUNT];
    int32_t empties;
    Neurons *by_mobility;
    Neurons active[SYMMETRY_COUNT]; /* by view */
    Neurons squares;                /* summed over the views */
} ForwardPass;

static float clamp(float value, float low, float high) {
    const float raised = value > low ? value : low;
    return raised < high ? raised : high;
}

static Neurons *block_of(Model *model, const ForwardPass *pass, int32_t input, Symmetry view) {
    const int32_t placement = input_placement(input, view);
    return &model->inputs[model->canonical[pass->slots[input] * SYMMETRY_COUNT + placement]];
}

static int32_t canonical_slot(const Model *model, int32_t slot) {
    return model->canonical[(ptrdiff_t)slot * SYMMETRY_COUNT] / SYMMETRY_COUNT;
}

static void begin_pass(Model *model, Board board, ForwardPass *pass) {
    Features features;
    features_compute(board, &features);
    for (int32_t i = 0; i < INPUT_COUNT; i++) {
        pass->slots[i] = feature_slot(&features, FIRST_INPUT_LANE + i);
        const Neurons *blocks =
            &model->inputs[(ptrdiff_t)canonical_slot(model, pass->slots[i]) * SYMMETRY_COUNT];
        for (int32_t block = 0; block < SYMMETRY_COUNT; block += 2) {
            __builtin_prefetch(blocks + block);
        }
    }
    pass->empties = squares_count(board_empty(board));
    const int32_t own = mobility_index(board_legal(board));
    const int32_t other = mobility_index(board_legal(board_pass(board)));
    pass->by_mobility = &model->by_mobility[own][other];
}

static float run_forward(Model *model, ForwardPass *pass) {
    pass->squares = (Neurons){0};
    for (Symmetry view = IDENTITY; view < SYMMETRY_COUNT; view++) {
        Neurons sum = model->by_empties[pass->empties] + *pass->by_mobility;
        for (int32_t i = 0; i < INPUT_COUNT; i++) {
            sum += *block_of(model, pass, i, view);
        }
        for (int32_t n = 0; n < NEURONS; n++) {
            sum[n] = clamp(sum[n], 0, 1);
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

/* `scaled_error` is the error times the learning rate. */
static void run_backward(Model *model, const ForwardPass *pass, float scaled_error) {
    Neurons *outputs = &model->outputs[pattern_tables.phase[pass->empties]];
    Neurons gradients[SYMMETRY_COUNT];
    Neurons all_views = {0};
    for (Symmetry view = IDENTITY; view < SYMMETRY_COUNT; view++) {
        gradients[view] = 2 * scaled_error * *outputs * pass->active[view];
        for (int32_t n = 0; n < NEURONS; n++) {
            gradients[view][n] = pass->active[view][n] < 1 ? gradients[view][n] : 0;
        }
        all_views += gradients[view];
    }
    for (int32_t i = 0; i < INPUT_COUNT; i++) {
        const float step = model->step[canonical_slot(model, pass->slots[i])];
        for (Symmetry view = IDENTITY; view < SYMMETRY_COUNT; view++) {
            Neurons *block = block_of(model, pass, i, view);
            *block += step * (gradients[view] - weight_decay * fabsf(scaled_error) * *block);
        }
    }
    *pass->by_mobility += shared_rate * all_views;
    model->by_empties[pass->empties] += shared_rate * all_views;
    model->bias[pass->empties] += shared_rate * scaled_error;
    *outputs += shared_rate / SYMMETRY_COUNT * scaled_error * pass->squares;
}

static void keep_in_range(Neurons *blocks, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (int32_t n = 0; n < NEURONS; n++) {
            blocks[i][n] = clamp(blocks[i][n], -max_weight, max_weight);
        }
    }
}

/* Clips the weights to what a byte can hold, during training so that other weights can make up for
 * it. */
static void keep_model_in_range(Model *model) {
    keep_in_range(model->inputs, BLOCK_COUNT);
    keep_in_range(model->by_empties, SQUARE_COUNT);
    keep_in_range(model->outputs, PHASE_COUNT);
    for (int32_t own = 0; own <= MAX_MOBILITY; own++) {
        keep_in_range(model->by_mobility[own], MAX_MOBILITY + 1);
    }
}

/* The learning rate falls linearly, to zero at the end of the last epoch. */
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
            ForwardPass pass;
            begin_pass(model, sample->board, &pass);
            const float error = (float)sample->target / OUTPUT_UNIT - run_forward(model, &pass);
            run_backward(model, &pass, clamp(error, -max_error, max_error) * (float)(1 - done));
        }
    }
}

/* Gives common configurations a lower learning rate, which keeps their weights from jittering. */
static void choose_steps(Model *model, Samples samples) {
    const float per_million = 1e6F * COUNTED_ONE_IN / (float)samples.count;
    for (size_t s = 0; s < samples.count; s += COUNTED_ONE_IN) {
        ForwardPass pass;
        begin_pass(model, samples.items[s].board, &pass);
        for (int32_t i = 0; i < INPUT_COUNT; i++) {
            model->step[canonical_slot(model, pass.slots[i])] += 1;
        }
    }
    for (int32_t slot = 0; slot < INPUT_SLOTS; slot++) {
        model->step[slot] = input_rate / sqrtf(model->step[slot] * per_million + 300);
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

static void subtract_pattern_scores(Samples samples, const Weights *weights) {
    for (Sample *sample = samples.items; sample < samples.items + samples.count; sample++) {
        const int32_t empties = squares_count(board_empty(sample->board));
        int32_t residual = sample->target - weights->bias[empties];
        Features features;
        features_compute(sample->board, &features);
        for (int32_t i = 0; i < FEATURE_COUNT; i++) {
            residual -= weights->phases[pattern_tables.phase[empties]][feature_slot(&features, i)];
        }
        sample->target = (int16_t)residual;
    }
}

static void print_errors(Model *model, Samples samples) {
    double without[PHASE_COUNT] = {0};
    double with[PHASE_COUNT] = {0};
    double tested[PHASE_COUNT] = {0};
    for (const Sample *sample = samples.items; sample < samples.items + samples.count; sample++) {
        if (sample->held_out) {
            ForwardPass pass;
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
        bytes[n] = quantise((*neurons)[n] * ACTIVATION_MAX);
    }
}

_Static_assert(OUTPUT_UNIT *OUTPUT_DIVISOR == ACTIVATION_MAX * ACTIVATION_MAX * ACTIVATION_MAX,
               "output weights are stored on the same scale as the others");

static void store_model(const Model *model, Network *network) {
    memset(network, 0, sizeof *network);
    memcpy(network->magic, NETWORK_MAGIC, sizeof NETWORK_MAGIC);
    for (int32_t block = 0; block < BLOCK_COUNT; block++) {
        uint8_t *bytes = network->inputs[block / SYMMETRY_COUNT][block % SYMMETRY_COUNT];
        for (int32_t n = 0; n < NEURONS; n++) {
            const float weight = model->inputs[model->canonical[block]][n];
            bytes[n] = (uint8_t)(INPUT_OFFSET + quantise(weight * ACTIVATION_MAX));
        }
    }
    for (int32_t own = 0; own <= MAX_MOBILITY; own++) {
        for (int32_t other = 0; other <= MAX_MOBILITY; other++) {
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
    const uint64_t all_but_the_last_moves = UINT64_MAX << MIN_NETWORK_EMPTIES;
    const Samples samples = samples_collect(games, count, all_but_the_last_moves);
    Rng rng = rng_stream(seed, 0);
    patterns_init();
    subtract_pattern_scores(samples, weights);
    init_model(&model, &rng);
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

/* Balancing. A fit leaves one side's scores too high by up to three discs, since its games had
 * mistakes in them, and a search picks the moves that the evaluation overrates. A search's score
 * then swings with the side that moves last. So, from the end of the game backwards, each number of
 * empty squares gets the bias with which a search that ends there agrees, on average, with one that
 * goes a ply further. */

enum {
    BALANCE_DEPTH = 4, /* even, so that a search ends with the same side to move */
    BALANCE_POSITIONS = 5000,
    LOPSIDED = 24 * SCORE_UNIT,
    MAX_EMPTIES = 50 /* above this there are too few distinct positions for a mean */
};

static int32_t score_at(Engine *engine, Rule rule, Board board, int32_t depth) {
    SearchResult result;
    engine_search(engine, &(SearchQuery){.board = board, .rule = rule, .depth = depth}, &result);
    return result.score;
}

static float mean_underestimate(Engine *engine, Rule rule, Samples samples,
                                bool targets_are_exact) {
    int32_t sum = 0;
    int32_t count = 0;
    engine_clear(engine);
    for (const Sample *sample = samples.items; sample < samples.items + samples.count; sample++) {
        const int32_t score = score_at(engine, rule, sample->board, BALANCE_DEPTH);
        if (abs(score) < LOPSIDED) {
            const int32_t reference =
                targets_are_exact ? sample->target
                                  : score_at(engine, rule, sample->board, BALANCE_DEPTH + 1);
            sum += reference - score;
            count++;
        }
    }
    return (float)sum / (float)max32(count, 1);
}

void balance_network(const TrainingGame *games, size_t count, Rule rule, int32_t solve_empties,
                     const Weights *weights, Network *network) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    engine_set_weights(engine, weights, network);
    for (int32_t empties = MIN_EMPTIES; empties <= MAX_EMPTIES; empties++) {
        const Samples samples =
            samples_collect(games, count < BALANCE_POSITIONS ? count : BALANCE_POSITIONS,
                            UINT64_C(1) << (empties + BALANCE_DEPTH));
        progress_show((double)empties / MAX_EMPTIES, "balancing");
        network->bias[empties] = quantise(
            (float)network->bias[empties] +
            mean_underestimate(engine, rule, samples, empties + BALANCE_DEPTH <= solve_empties));
        free(samples.items);
    }
    progress_clear();
    engine_destroy(engine);
}
