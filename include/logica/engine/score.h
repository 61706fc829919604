/* The unit of the engine's scores. A score is the expected final lead of the side to move. */
#ifndef LOGICA_ENGINE_SCORE_H
#define LOGICA_ENGINE_SCORE_H

#include "logica/rules/board.h"

enum {
    SCORE_UNIT = 8, /* scores are in eighths of a disc */
    SCORE_MAX = SQUARE_COUNT * SCORE_UNIT
};

/* Rounds a score to the nearest whole disc. */
static inline int32_t score_discs(int32_t score) {
    return (score + (score < 0 ? -SCORE_UNIT : SCORE_UNIT) / 2) / SCORE_UNIT;
}

#endif
