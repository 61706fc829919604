/* The evaluation: a learnt weight for every way to fill each of a few board patterns. */
#ifndef LOGICA_ENGINE_PATTERNS_H
#define LOGICA_ENGINE_PATTERNS_H

#include "logica/rules/board.h"

enum {
    SCORE_UNIT = 8, /* scores are in eighths of an army */
    SCORE_MAX = SQUARE_COUNT * SCORE_UNIT,
    FEATURE_COUNT = 46, /* patterns, in all their places on the board */
    FEATURE_LANES = 48, /* padded to whole vectors */
    PHASE_COUNT = 16,
    PHASE_WEIGHTS = 167268 /* slot 0 stays zero for the padding; three spare bytes end it */
};

/* The weights file, used in place. It holds only bytes, so it suits any byte order. */
typedef struct {
    char magic[8];
    int8_t bias[SQUARE_COUNT]; /* by the number of empty squares */
    int8_t phases[PHASE_COUNT][PHASE_WEIGHTS + 4];
} Weights;

#define WEIGHTS_MAGIC "tabwts1"

/* Each pattern's contents in balanced ternary (own +1, other -1), so that a change of turn is a
 * change of sign. */
typedef struct {
    _Alignas(32) int16_t index[FEATURE_LANES];
} Features;

typedef struct {
    Features square[SQUARE_COUNT];              /* what an own army adds */
    _Alignas(32) int32_t centre[FEATURE_LANES]; /* the slot of each feature's empty pattern */
    uint8_t phase[SQUARE_COUNT + 1];            /* by the number of empty squares */
} PatternTables;

/* Valid after patterns_init(), which any thread may call any number of times. */
extern PatternTables pattern_tables;
void patterns_init(void);

void features_compute(Board board, Features *features);

/* For training: gives each slot the lowest slot that is its mirror image. */
void patterns_fold(int32_t folded[PHASE_WEIGHTS]);

/* The weights built into the program. */
const Weights *weights_builtin(Rule rule);

#endif
