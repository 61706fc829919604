/* One build of the search. The Makefile sets KERNEL_NAME, KERNEL_DIRECTIONAL and the instruction
 * set. */
#include "root.h"

static uint64_t perft(Board board, int32_t plies) {
    const Squares legal = legal_squares(board);
    if (legal == 0) {
        const bool leaf = plies == 1 || legal_squares(board_pass(board)) == 0;
        return leaf ? 1 : perft(board_pass(board), plies - 1);
    }
    if (plies == 1) {
        return (uint64_t)count_moves(board, legal);
    }
    Candidate list[MAX_MOVES];
    const int32_t count = candidates_list(board, legal, list);
    uint64_t leaves = 0;
    for (int32_t i = 0; i < count; i++) {
        const Board next = candidate_board(board, &list[i]);
        leaves += plies == 2 ? (uint64_t)max32(count_moves(next, legal_squares(next)), 1)
                             : perft(next, plies - 1);
    }
    return leaves;
}

const Kernel KERNEL_NAME = {INSTRUCTION_SET, search_root, perft};
