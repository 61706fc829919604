/* The data of the evaluation: the patterns of squares that it looks at, a weight for each
 * configuration of a pattern, and a small network that corrects their sum. docs/engine.md describes
 * them, and tools/train makes them. */
#ifndef LOGICA_ENGINE_WEIGHTS_H
#define LOGICA_ENGINE_WEIGHTS_H

#include "logica/rules/board.h"

enum {
    SCORE_UNIT = 8, /* scores are in eighths of a disc */
    SCORE_MAX = SQUARE_COUNT * SCORE_UNIT
};

/* Rounds a score to the nearest whole disc. */
static inline int32_t score_discs(int32_t score) {
    return (score + (score < 0 ? -SCORE_UNIT : SCORE_UNIT) / 2) / SCORE_UNIT;
}

/* A feature is a pattern in one of its placements on the board. Each configuration of a pattern has
 * a slot, which is its index among the weights. The network has patterns of its own, whose features
 * are called inputs. */
enum {
    FEATURE_COUNT = 46,
    PHASE_SLOTS = 167268, /* the first slot and the last three are unused */
    INPUT_COUNT = 38,
    INPUT_SLOTS = 35721,
    FIRST_INPUT_LANE = 48, /* the features and the inputs are each padded to whole vectors */
    FEATURE_LANES = 96,
    PHASE_COUNT = 16
};

/* The configuration of each feature and input, as a number in balanced ternary: an own disc is +1
 * and the opponent's is -1. A change of turn is therefore a change of sign. */
typedef struct {
    _Alignas(64) int16_t index[FEATURE_LANES];
} Features;

typedef struct {
    Features square[SQUARE_COUNT];                  /* what an own disc on each square adds */
    _Alignas(64) int32_t empty_slot[FEATURE_LANES]; /* the slot of each feature with no discs */
    /* The placement of each input in each of the board's eight views. Placement p is stored as the
     * pair 2p, 2p + 1, with which a vector permutation of 32-bit lanes picks eight bytes. */
    _Alignas(64) int32_t placement[INPUT_COUNT][2 * SYMMETRY_COUNT];
    uint8_t phase[SQUARE_COUNT + 1]; /* by the number of empty squares */
} PatternTables;

/* The tables are valid after patterns_init(), which any thread may call any number of times. */
extern PatternTables pattern_tables;
void patterns_init(void);

void features_compute(Board board, Features *features);

static inline int32_t feature_slot(const Features *features, int32_t lane) {
    return pattern_tables.empty_slot[lane] + features->index[lane];
}

static inline int32_t input_placement(int32_t input, Symmetry view) {
    return pattern_tables.placement[input][2 * (size_t)view] >> 1;
}

/* Maps each slot to the lowest slot among its mirror images, so that training gives them one
 * weight. */
void patterns_canonical_slots(int32_t canonical[PHASE_SLOTS]);

/* Maps each input slot in each placement to the lowest among its mirror images. Both are numbered
 * slot * SYMMETRY_COUNT + placement. */
void patterns_canonical_inputs(int32_t canonical[INPUT_SLOTS * SYMMETRY_COUNT]);

/* Weights and Network are the layouts of two files, which are used in place. They hold only bytes,
 * so they suit any byte order. */

/* A position's score is the bias plus the weight of each feature's slot. */
typedef struct {
    char magic[8];
    int8_t bias[SQUARE_COUNT]; /* by the number of empty squares */
    int8_t phases[PHASE_COUNT][PHASE_SLOTS + 4];
} Weights;

#define WEIGHTS_MAGIC "tabwts1"

enum {
    NEURONS = 8,           /* for each of the eight views of the board */
    ACTIVATION_MAX = 128,  /* a neuron's sum is clamped between 0 and this, and then squared */
    INPUT_OFFSET = 128,    /* added to the inputs' weights, which are stored unsigned */
    MAX_MOBILITY = 15,     /* more legal squares count as this many */
    OUTPUT_DIVISOR = 32768 /* scales the network's output to SCORE_UNITs */
};

/* Predicts the error of the pattern weights. The same neurons look at each view of the board, so
 * mirror images get the same score. */
typedef struct {
    _Alignas(64) char magic[64];
    uint8_t inputs[INPUT_SLOTS][SYMMETRY_COUNT][NEURONS];            /* by slot and placement */
    int8_t by_mobility[MAX_MOBILITY + 1][MAX_MOBILITY + 1][NEURONS]; /* own, then opponent's */
    int8_t by_empties[SQUARE_COUNT][NEURONS];
    int8_t outputs[PHASE_COUNT][NEURONS];
    int8_t bias[SQUARE_COUNT];
} Network;

#define NETWORK_MAGIC "tabnet1"

/* Returns one side's index into `by_mobility`, given its legal squares. */
static inline int32_t mobility_index(Squares legal) {
    return min32(squares_count(legal), MAX_MOBILITY);
}

const Weights *weights_builtin(Rule rule);
const Network *network_builtin(Rule rule);

#endif
