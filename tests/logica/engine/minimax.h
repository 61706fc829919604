/* A solver simple enough to trust, against which the tests check the engine. */
#ifndef TESTS_LOGICA_ENGINE_MINIMAX_H
#define TESTS_LOGICA_ENGINE_MINIMAX_H

#include "logica/engine/score.h"

static inline int32_t alpha_beta(Board board, Rule rule, int32_t alpha, int32_t beta) {
    Move moves[MAX_MOVES];
    const int32_t count = board_moves(board, rule, moves);
    if (count == 0) {
        return board_finished(board) ? board_final_score(board)
                                     : -alpha_beta(board_pass(board), rule, -beta, -alpha);
    }
    for (int32_t i = 0; i < count && alpha < beta; i++) {
        alpha = max32(alpha, -alpha_beta(board_play(board, moves[i]), rule, -beta, -alpha));
    }
    return alpha;
}

/* Returns the mover's final lead with best play, in discs. */
static inline int32_t minimax_discs(Board board, Rule rule) {
    return alpha_beta(board, rule, -SQUARE_COUNT, SQUARE_COUNT);
}

/* Returns the mover's final lead with best play, in SCORE_UNITs. */
static inline int32_t minimax_score(Board board, Rule rule) {
    return minimax_discs(board, rule) * SCORE_UNIT;
}

#endif
