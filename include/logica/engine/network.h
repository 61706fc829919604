/* The neural network that evaluates a position: its inputs, and the layout of its weights.
 * docs/engine.md describes it, the kernels run it, and tools/train makes it. */
#ifndef LOGICA_ENGINE_NETWORK_H
#define LOGICA_ENGINE_NETWORK_H

#include "logica/engine/geometry.h"
#include "logica/engine/score.h"

/* An input is either a pattern of squares in one of its placements on the board, or a square that a
 * side can play. Each state of an input has a slot, which is its index among the weights. */
enum {
    PATTERN_INPUTS = 34,
    PATTERN_SLOTS = 34992,
    FEATURE_LANES = 48, /* the pattern inputs, padded to whole vectors */
    PLAYABLE_CASES = 3, /* who can play a square: the mover, the opponent or both */
    MOVE_SLOTS = SQUARE_CONTEXTS * PLAYABLE_CASES,
    INPUT_SLOTS = PATTERN_SLOTS + MOVE_SLOTS
};

/* The slot of each pattern input. A pattern's state is a number in balanced ternary, in which an
 * own disc is +1 and the opponent's is -1, and its slot is that far from the slot with no discs. */
typedef struct {
    _Alignas(32) uint16_t slots[FEATURE_LANES];
} Features;

typedef struct {
    Features empty;                /* of a board with no discs */
    Features square[SQUARE_COUNT]; /* what an own disc on each square adds */
    uint8_t placement[PATTERN_INPUTS];
} PatternTables;

/* The tables, and those of geometry.h, are valid after patterns_init(). Any thread may call it any
 * number of times. */
extern PatternTables pattern_tables;
void patterns_init(void);

void features_compute(Board board, Features *features);

/* Each side's legal squares. */
typedef struct {
    Squares own;
    Squares other;
} Mobility;

/* Returns the slot of a square that a side can play. */
static inline int32_t move_slot(int32_t square, Squares empty, Mobility legal) {
    const int32_t players = (int32_t)((legal.own >> square & 1) + 2 * (legal.other >> square & 1));
    return PATTERN_SLOTS + square_context(square, empty) * PLAYABLE_CASES + players - 1;
}

/* Maps each slot in each placement to the lowest among its mirror images, so that training gives
 * them the same weights. Both are numbered slot * SYMMETRY_COUNT + placement. */
void patterns_canonical_inputs(int32_t canonical[INPUT_SLOTS * SYMMETRY_COUNT]);

enum {
    NEURONS = 16,        /* for each of the eight views of the board */
    ACTIVATION_MAX = 64, /* a neuron's sum is clamped between 0 and this, and then squared */
    OUTPUT_DIVISOR = ACTIVATION_MAX * ACTIVATION_MAX, /* scales the output to SCORE_UNITs */
    MAX_MOBILITY = 15,                                /* more legal squares count as this many */
    /* An input's weights take four bits each, so that a slot is one cache line. They run from
     * -WEIGHT_OFFSET to MAX_WEIGHT, and are stored with the offset added. */
    WEIGHT_OFFSET = 8,
    MAX_WEIGHT = 7
};

/* A view is the board under one of its eight symmetries. The same neurons look at each view, so
 * mirror images get the same score. */
typedef struct {
    /* By slot and placement. Byte n holds neuron n in its low half, and n + 8 in its high half. */
    _Alignas(64) uint8_t inputs[INPUT_SLOTS][SYMMETRY_COUNT][NEURONS / 2];
    int8_t by_mobility[MAX_MOBILITY + 1][MAX_MOBILITY + 1][NEURONS]; /* own, then opponent's */
    /* The rest is by the number of empty squares. */
    int8_t by_empties[SQUARE_COUNT][NEURONS];
    int8_t outputs[SQUARE_COUNT][NEURONS];
    int8_t bias[SQUARE_COUNT];
} Network;

typedef enum { STAGE_LATE, STAGE_EARLY, STAGE_COUNT } Stage;

enum {
    MIN_EVALUATED_EMPTIES = 5, /* the networks do not learn positions with fewer */
    LATE_STAGE_EMPTIES = 22
};

static inline Stage stage_of(int32_t empties) {
    return empties <= LATE_STAGE_EMPTIES ? STAGE_LATE : STAGE_EARLY;
}

/* The layout of a file, which is used in place. It holds only bytes, so it suits any byte order. */
typedef struct {
    char magic[64];
    Network networks[STAGE_COUNT];
} Weights;

#define WEIGHTS_MAGIC "tabnet2"

/* Returns one side's index into `by_mobility`, given its legal squares. */
static inline int32_t mobility_index(Squares legal) {
    return min32(squares_count(legal), MAX_MOBILITY);
}

const Weights *weights_builtin(Rule rule);

#endif
