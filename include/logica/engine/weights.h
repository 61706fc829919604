/* The evaluation's two files, which are used in place. They hold only bytes, so they suit any byte
 * order. docs/engine.md says what they mean. */
#ifndef LOGICA_ENGINE_WEIGHTS_H
#define LOGICA_ENGINE_WEIGHTS_H

#include "logica/engine/patterns.h"

enum {
    SCORE_UNIT = 8, /* scores are in eighths of an army */
    SCORE_MAX = SQUARE_COUNT * SCORE_UNIT
};

/* A score for each slot, to be added up. */
typedef struct {
    char magic[8];
    int8_t bias[SQUARE_COUNT]; /* by the number of empty squares */
    int8_t phases[PHASE_COUNT][PHASE_WEIGHTS + 4];
} Weights;

#define WEIGHTS_MAGIC "tabwts1"

enum {
    NEURONS = 8,           /* for each of the eight views of the board */
    NEURON_FULL = 128,     /* a neuron's sum is cut to the range from 0 to this, and then squared */
    INPUT_ZERO = 128,      /* an input's weights are unsigned, with this added */
    MOST_MOBILITY = 15,    /* more legal squares count as this many */
    OUTPUT_DIVISOR = 32768 /* from a square times its output weight to SCORE_UNITs */
};

/* What that sum misses. The same few neurons look at each view, so mirror images score alike. */
typedef struct {
    _Alignas(64) char magic[64];
    uint8_t inputs[INPUT_SLOTS][SYMMETRY_COUNT][NEURONS]; /* by where the pattern lies */
    int8_t by_mobility[MOST_MOBILITY + 1][MOST_MOBILITY + 1][NEURONS]; /* own, and other */
    int8_t by_empties[SQUARE_COUNT][NEURONS];
    int8_t outputs[PHASE_COUNT][NEURONS];
    int8_t bias[SQUARE_COUNT];
} Network;

#define NETWORK_MAGIC "tabnet1"

/* One side's index into `by_mobility`, from the squares where it may move. */
static inline int32_t mobility_index(Squares legal) {
    return min32(squares_count(legal), MOST_MOBILITY);
}

/* Those built into the program. */
const Weights *weights_builtin(Rule rule);
const Network *network_builtin(Rule rule);

#endif
