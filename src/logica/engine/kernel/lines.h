/* The best line after a move that has just been searched. An estimate's is read from the table, as
 * far as that goes. An exact one is proved move by move, which the table makes quick. */
#ifndef LOGICA_ENGINE_KERNEL_LINES_H
#define LOGICA_ENGINE_KERNEL_LINES_H

#include "midgame.h"

/* Each of these two brings its choice to the front of `list`, or returns false. */
static bool find_remembered(const Searcher *searcher, const Node *node, Candidate *list,
                            int32_t count) {
    Entry entry;
    return transposition_find(searcher->table, board_key(node->board), &entry) &&
           bring_forward(list, count, entry.move);
}

/* `score` is the node's exact value, so a move that reaches it is a best one. */
static bool find_proved(Searcher *searcher, const Node *node, Candidate *list, int32_t count,
                        int32_t score) {
    const Window window = {score - 1, score, node->empties};
    const bool hinted = find_remembered(searcher, node, list, count);
    const ScoredMove best = search_moves(searcher, node, list, count, window, hinted);
    return !searcher->stopped && bring_forward(list, count, best.move);
}

static void trace_line(Searcher *searcher, const Node *root, const Candidate *first,
                       Variation *line) {
    const bool exact = searcher->answer.exact;
    const int32_t last_empties = root->empties - searcher->answer.depth;
    int32_t score = -first->rank;
    Node node;
    Node next;
    node_play(root, first->move.square, first->flips, &node);
    *line = (Variation){.moves = {first->move}, .length = 1};
    searcher->tracing = true;
    for (; node.empties > last_empties; node = next, score = -score) {
        Candidate list[MAX_MOVES];
        const int32_t count = candidates_list(node.board, legal_squares(node.board), list);
        if (count == 0 && node_pass(&node, &next)) {
            line->moves[line->length++] = MOVE_PASS;
        } else if (count > 0 && (exact ? find_proved(searcher, &node, list, count, score)
                                       : find_remembered(searcher, &node, list, count))) {
            line->moves[line->length++] = list[0].move;
            node_play(&node, list[0].move.square, list[0].flips, &next);
        } else {
            break;
        }
    }
    searcher->tracing = false;
}

#endif
