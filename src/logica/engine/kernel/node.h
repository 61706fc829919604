/* A position with its evaluation features, and the last two plies of a look-ahead. */
#ifndef LOGICA_ENGINE_KERNEL_NODE_H
#define LOGICA_ENGINE_KERNEL_NODE_H

#include "../searcher.h"
#include "network.h"

enum { SCORE_INFINITE = SCORE_MAX + 1, NETWORK_REACH = 9 * SCORE_UNIT };

typedef struct {
    Features features;
    Board board;
    int32_t empties;
} Node;

ALWAYS_INLINE void node_play(const Node *node, int32_t square, Squares flips, Node *child) {
    child->board = board_place(node->board, square, flips);
    child->empties = node->empties - 1;
    features_play(&node->features, square, flips, &child->features);
}

/* False when the other side cannot move either. */
static bool node_pass(const Node *node, Node *child) {
    child->board = board_pass(node->board);
    child->empties = node->empties;
    for (int32_t i = 0; i < FEATURE_LANES; i++) {
        child->features.index[i] = (int16_t)-node->features.index[i];
    }
    return legal_squares(child->board) != 0;
}

/* One by one: on many processors a gather instruction is slower. */
ALWAYS_INLINE int32_t features_weigh(const Features *features, const int8_t *weights) {
    int32_t sum = 0;
#pragma GCC unroll 46
    for (int32_t i = 0; i < FEATURE_COUNT; i++) {
        sum += weights[feature_slot(features, i)];
    }
    return sum;
}

/* By the plain weights alone, which is enough to put moves in order. */
ALWAYS_INLINE int32_t evaluate_plainly(Searcher *searcher, const Node *node) {
    const Weights *weights = searcher->weights;
    const int32_t sum =
        features_weigh(&node->features, weights->phases[pattern_tables.phase[node->empties]]);
    searcher->nodes++;
    if (node->board.own == 0) {
        return -SCORE_MAX;
    }
    return clamp32(sum + searcher->bias[node->empties], 1 - SCORE_MAX, SCORE_MAX - 1);
}

/* The network is not asked where it would hardly bring the score back into the window. */
ALWAYS_INLINE int32_t evaluate_within(Searcher *searcher, const Node *node, int32_t alpha,
                                      int32_t beta) {
    const int32_t plain = evaluate_plainly(searcher, node);
    if (searcher->network == NULL || plain == -SCORE_MAX) {
        return plain;
    }
    if (plain - NETWORK_REACH >= beta) {
        return plain - NETWORK_REACH;
    }
    if (plain + NETWORK_REACH <= alpha) {
        return plain + NETWORK_REACH;
    }
    searcher->nodes++; /* it costs as much again, and nodes stand for time in limits */
    const int32_t more =
        network_run(searcher->network, &node->features, node->board, node->empties);
    return clamp32(plain + more, 1 - SCORE_MAX, SCORE_MAX - 1);
}

static int32_t search_one_ply(Searcher *searcher, const Node *node, int32_t alpha, int32_t beta) {
    Node child;
    Squares legal = legal_squares(node->board);
    searcher->nodes++;
    if (legal == 0) {
        return node_pass(node, &child) ? -search_one_ply(searcher, &child, -beta, -alpha)
                                       : board_final_score(node->board) * SCORE_UNIT;
    }
    /* Corners first, and last the squares that give them away. */
    const Squares risky = UINT64_C(0x42c300000000c342);
    int32_t best = -SCORE_INFINITE;
    while (legal != 0 && best < beta) {
        const Squares safe = (legal & ~risky) != 0 ? legal & ~risky : legal;
        const int32_t square = squares_first((legal & CORNERS) != 0 ? legal & CORNERS : safe);
        legal ^= square_bit(square);
        Captures captures;
        captures_find(node->board, square, &captures);
        do {
            node_play(node, square, captures.flips[captures_take(&captures)], &child);
            best = max32(best, -evaluate_within(searcher, &child, -beta, -max32(alpha, best)));
        } while (captures.lines != 0);
    }
    return best;
}

#endif
