/* Fits the pattern weights by stochastic gradient descent, one phase at a time from the end of the
 * game. Each phase starts from the weights of a later one, so a configuration that it rarely meets
 * keeps a sensible weight. */
#include "train.h"

#include "term/output.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EPOCHS = 5 };

typedef struct {
    float weight[PHASE_SLOTS];
    float step[PHASE_SLOTS];
    float bias[SQUARE_COUNT];
} Model;

typedef struct {
    int32_t canonical[PHASE_SLOTS];
    Model models[2]; /* by parity */
    Samples samples;
    Rng rng;
} Fit;

/* Returns the numbers of empty squares, as bits, that a phase learns from: its own, and those two
 * plies to either side. */
static uint64_t empties_for_phase(int32_t phase) {
    const uint8_t *phases = pattern_tables.phase;
    uint64_t set = 0;
    for (int32_t empties = MIN_EMPTIES; empties <= GAME_PLIES; empties++) {
        if (phases[empties] == phase || phases[empties - 2] == phase ||
            phases[empties + 2] == phase) {
            set |= UINT64_C(1) << empties;
        }
    }
    return set;
}

static void find_slots(const Fit *fit, Board board, int32_t slots[FEATURE_COUNT]) {
    Features features;
    features_compute(board, &features);
    for (int32_t i = 0; i < FEATURE_COUNT; i++) {
        slots[i] = fit->canonical[feature_slot(&features, i)];
    }
}

/* Gives common configurations a lower learning rate, which keeps their weights from jittering. */
static void choose_steps(const Fit *fit, Model *model) {
    memset(model->step, 0, sizeof model->step);
    for (size_t s = 0; s < fit->samples.count; s++) {
        int32_t slots[FEATURE_COUNT];
        find_slots(fit, fit->samples.items[s].board, slots);
        for (int32_t i = 0; i < FEATURE_COUNT; i++) {
            model->step[slots[i]] += 1;
        }
    }
    for (int32_t i = 0; i < PHASE_SLOTS; i++) {
        model->step[i] = 0.12F / sqrtf(model->step[i] + 60);
    }
}

/* Returns the root-mean-square error on the held-out samples, in discs. */
static double run_epoch(const Fit *fit, Model *model, float rate) {
    double squared_errors = 0;
    double tested = 0;
    for (size_t s = 0; s < fit->samples.count; s++) {
        const Sample *sample = &fit->samples.items[s];
        int32_t slots[FEATURE_COUNT];
        find_slots(fit, sample->board, slots);
        float *bias = &model->bias[squares_count(board_empty(sample->board))];
        float error = (float)sample->target - *bias;
        for (int32_t i = 0; i < FEATURE_COUNT; i++) {
            error -= model->weight[slots[i]];
        }
        if (sample->held_out) {
            squared_errors += (double)(error * error);
            tested += 1;
            continue;
        }
        *bias += error * rate * 0.0002F;
        for (int32_t i = 0; i < FEATURE_COUNT; i++) {
            model->weight[slots[i]] += error * rate * model->step[slots[i]];
        }
    }
    return sqrt(squared_errors / fmax(tested, 1)) / SCORE_UNIT;
}

void fit_weights(const TrainingGame *games, size_t count, uint32_t seed, Weights *weights) {
    Fit *fit = allocate(1, sizeof *fit);
    fit->rng = rng_stream(seed, 0);
    patterns_init();
    patterns_canonical_slots(fit->canonical);
    memset(weights, 0, sizeof *weights);
    memcpy(weights->magic, WEIGHTS_MAGIC, sizeof weights->magic);
    double errors[PHASE_COUNT];
    for (int32_t phase = 0; phase < PHASE_COUNT; phase++) {
        Model *model = &fit->models[phase % 2];
        if (phase == 1) {
            *model = fit->models[0];
        }
        fit->samples = samples_collect(games, count, empties_for_phase(phase));
        samples_shuffle(fit->samples, &fit->rng);
        choose_steps(fit, model);
        const int32_t epochs = phase == 0 ? 3 * EPOCHS : EPOCHS;
        for (int32_t epoch = 0; epoch < epochs; epoch++) {
            progress_show((phase + (double)epoch / epochs) / PHASE_COUNT, "fitting");
            errors[phase] = run_epoch(fit, model, (float)(epochs - epoch) / (float)epochs);
        }
        free(fit->samples.items);
        for (int32_t i = 0; i < PHASE_SLOTS; i++) {
            weights->phases[phase][i] = quantise(model->weight[fit->canonical[i]]);
        }
        for (int32_t empties = 0; empties < SQUARE_COUNT; empties++) {
            if (pattern_tables.phase[empties] == phase) {
                weights->bias[empties] = quantise(model->bias[empties]);
            }
        }
    }
    progress_clear();
    printf("held-out error by phase, last moves first:");
    for (int32_t phase = 0; phase < PHASE_COUNT; phase++) {
        printf(" %.2f", errors[phase]);
    }
    printf("\n");
    free(fit);
}
