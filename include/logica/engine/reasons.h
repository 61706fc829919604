/* Why a move is worse than another, as far as the best play after each shows it. */
#ifndef LOGICA_ENGINE_REASONS_H
#define LOGICA_ENGINE_REASONS_H

#include "logica/engine/engine.h"

/* Each is so after the move played, and not after the better one. The first that holds is given. */
typedef enum {
    REASON_NONE,
    REASON_GIVES_CORNER,  /* the opponent takes it soon, or can at once and later does */
    REASON_MISSES_CORNER, /* the better move takes it, and the mover never does */
    REASON_MUST_PASS,     /* soon, and well before the end */
    REASON_LOSES_REGION,  /* that of either move: its last move goes to the opponent */
    REASON_FEW_MOVES,     /* for the mover, after the reply */
    REASON_FREES_OPPONENT /* who has many more moves at once */
} ReasonKind;

typedef struct {
    ReasonKind kind;
    Squares squares;      /* the corner, or the region */
    int32_t plies;        /* of the line played, up to a corner that is not open at once; else 0 */
    int32_t moves;        /* of the last two kinds: squares that can be played */
    int32_t moves_better; /* the same after the better move */
} Reason;

/* Each line starts with its move on `board`. */
Reason reason_find(Board board, const Variation *played, const Variation *better);

#endif
