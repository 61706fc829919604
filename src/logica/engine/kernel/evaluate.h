/* The positions of the tree, and their static evaluation by the network. */
#ifndef LOGICA_ENGINE_KERNEL_EVALUATE_H
#define LOGICA_ENGINE_KERNEL_EVALUATE_H

#include "endgame.h"

/* A position in the tree. Its features are worked out from its parent's when they are first needed,
 * which for many nodes is never. */
typedef struct Node Node;
struct Node {
    Features features;
    Board board;
    int32_t empties;
    Node *parent; /* NULL once `features` is valid */
};

ALWAYS_INLINE void node_play(Node *node, int32_t square, Squares flips, Node *child) {
    child->board = board_place(node->board, square, flips);
    child->empties = node->empties - 1;
    child->parent = node;
}

/* Returns false if the opponent cannot move either, so that the game is over. */
ALWAYS_INLINE bool node_pass(Node *node, Node *child) {
    child->board = board_pass(node->board);
    child->empties = node->empties;
    child->parent = node;
    return legal_squares(child->board) != 0;
}

typedef uint16_t Slots __attribute__((vector_size(sizeof(Discs) > 16 ? 32 : 16), may_alias));

enum { SLOT_VECTORS = sizeof(Features) / sizeof(Slots) };

/* A disc that is placed adds its square's digits, and one that is flipped adds them twice. The
 * change of turn then mirrors each slot about the empty one. */
static void node_update_features(Node *node) {
    Node *parent = node->parent;
    if (parent->parent != NULL) {
        node_update_features(parent);
    }
    const Squares placed = board_empty(parent->board) ^ board_empty(node->board);
    Slots flipped[SLOT_VECTORS] = {0};
    for (Squares flips = parent->board.other ^ node->board.own; flips != 0; flips &= flips - 1) {
#pragma GCC unroll 6
        for (int32_t i = 0; i < SLOT_VECTORS; i++) {
            flipped[i] += ((const Slots *)&pattern_tables.square[squares_first(flips)])[i];
        }
    }
#pragma GCC unroll 6
    for (int32_t i = 0; i < SLOT_VECTORS; i++) {
        Slots slots = 2 * (((const Slots *)&pattern_tables.empty)[i] - flipped[i]) -
                      ((const Slots *)&parent->features)[i];
        if (placed != 0) {
            slots -= ((const Slots *)&pattern_tables.square[squares_first(placed)])[i];
        }
        ((Slots *)&node->features)[i] = slots;
    }
    node->parent = NULL;
}

/* Returns the static score. An estimate is never as extreme as a wipe-out. */
static int32_t static_score(Searcher *searcher, Node *node) {
    if (node->board.own == 0) {
        return -SCORE_MAX;
    }
    if (node->empties < MIN_EVALUATED_EMPTIES) {
        return solve_window(searcher, node->board, -SCORE_MAX, SCORE_MAX);
    }
    if (node->parent != NULL) {
        node_update_features(node);
    }
    const Network *network = &searcher->weights->networks[stage_of(node->empties)];
    const Tuning *tuning = searcher->tuning;
    const Mobility legal = {legal_squares(node->board), legal_squares(board_pass(node->board))};
    const int32_t output =
        network_output(network, &node->features, board_empty(node->board), legal);
    const int32_t score = output / OUTPUT_DIVISOR + network->bias[node->empties];
    return clamp32(score * tuning->scale / SCALE_ONE + tuning->bias[node->empties], 1 - SCORE_MAX,
                   SCORE_MAX - 1);
}

enum { NODES_PER_EVALUATION = 2 }; /* the network takes that long, and node limits stand for time */

ALWAYS_INLINE CachedScore *cached_score(Searcher *searcher, uint64_t key) {
    return &searcher->tables.scores[key % COUNT_OF(searcher->tables.scores)];
}

/* Returns the node's static score. A search asks for it several times, so it is cached. */
ALWAYS_INLINE int32_t evaluate(Searcher *searcher, Node *node) {
    const uint64_t key = board_hash(node->board);
    const uint16_t check = (uint16_t)(key >> 48 | 1);
    CachedScore *cached = cached_score(searcher, key);
    if (cached->check != check) {
        *cached = (CachedScore){check, (int16_t)static_score(searcher, node)};
        searcher->nodes += NODES_PER_EVALUATION;
    }
    return cached->score;
}

#endif
