/* What the evaluation sees of a board: how each of a few patterns of squares is filled. */
#ifndef LOGICA_ENGINE_PATTERNS_H
#define LOGICA_ENGINE_PATTERNS_H

#include "logica/rules/symmetry.h"

/* A feature is a pattern in one place, and each way to fill a pattern has a slot. There are two
 * lists of patterns: one for the plain weights, and one for the network's inputs. */
enum {
    FEATURE_COUNT = 46,
    PHASE_WEIGHTS = 167268, /* the first slot and the last three are spare */
    INPUT_COUNT = 38,
    INPUT_SLOTS = 35721,
    FIRST_INPUT = 48, /* each list is padded to whole vectors */
    FEATURE_LANES = 96,
    PHASE_COUNT = 16
};

/* Each pattern's contents in balanced ternary (own +1, other -1), so that a change of turn is a
 * change of sign. */
typedef struct {
    _Alignas(64) int16_t index[FEATURE_LANES];
} Features;

typedef struct {
    Features square[SQUARE_COUNT];              /* what an own army adds */
    _Alignas(64) int32_t centre[FEATURE_LANES]; /* the slot of each feature's empty pattern */
    /* Where each input lies in each view of the board. A place p is written as 2p and 2p + 1, which
     * is how vector instructions pick eight bytes. */
    _Alignas(64) int32_t seen_at[INPUT_COUNT][2 * SYMMETRY_COUNT];
    uint8_t phase[SQUARE_COUNT + 1]; /* by the number of empty squares */
} PatternTables;

/* Valid after patterns_init(), which any thread may call any number of times. */
extern PatternTables pattern_tables;
void patterns_init(void);

void features_compute(Board board, Features *features);

static inline int32_t feature_slot(const Features *features, int32_t lane) {
    return pattern_tables.centre[lane] + features->index[lane];
}

static inline int32_t input_seen_at(int32_t input, Symmetry view) {
    return pattern_tables.seen_at[input][2 * (size_t)view] >> 1;
}

/* For training: gives each slot the lowest slot that is its mirror image. */
void patterns_fold(int32_t folded[PHASE_WEIGHTS]);

/* The same for each of an input's slots in each place, numbered slot * SYMMETRY_COUNT + place. */
void patterns_fold_inputs(int32_t folded[INPUT_SLOTS * SYMMETRY_COUNT]);

#endif
