#include "logica/engine/classic.h"

enum { WON = 100000, UNBOUNDED = 2 * WON };

static int32_t lead_in(Board board, Squares region) {
    return squares_count(board.own & region) - squares_count(board.other & region);
}

static int32_t judge(Board board, const Taste *taste) {
    static const Squares quarters[] = {0x0303, 0xc0c0, UINT64_C(0x0303) << 48,
                                       UINT64_C(0xc0c0) << 48};
    const Squares edges = UINT64_C(0x7e8181818181817e);
    Squares risky = 0;
    for (size_t i = 0; i < COUNT_OF(quarters); i++) {
        risky |= (quarters[i] & CORNERS & board_empty(board)) != 0 ? quarters[i] : 0;
    }
    return taste->army * lead_in(board, UINT64_MAX) + taste->corner * lead_in(board, CORNERS) +
           taste->edge * lead_in(board, edges) + taste->beside_corner * lead_in(board, risky) +
           taste->mobility *
               (squares_count(board_legal(board)) - squares_count(board_legal(board_pass(board))));
}

static int32_t alpha_beta(Board board, Rule rule, const Taste *taste, int32_t depth, int32_t alpha,
                          int32_t beta) {
    if (depth == 0 && board_empty(board) != 0) {
        return judge(board, taste);
    }
    Move moves[MAX_MOVES];
    const int32_t count = board_moves(board, rule, moves);
    if (count == 0) {
        return board_finished(board)
                   ? board_final_score(board) * (WON / SQUARE_COUNT)
                   : -alpha_beta(board_pass(board), rule, taste, depth, -beta, -alpha);
    }
    for (int32_t i = 0; i < count && alpha < beta; i++) {
        alpha = max32(
            alpha, -alpha_beta(board_play(board, moves[i]), rule, taste, depth - 1, -beta, -alpha));
    }
    return alpha;
}

Move classic_choose(Board board, Rule rule, const Taste *taste, Rng *rng) {
    Move moves[MAX_MOVES];
    const int32_t count = board_moves(board, rule, moves);
    const int32_t empties = squares_count(board_empty(board));
    const int32_t depth = empties <= taste->solve ? empties : taste->depth;
    Move choice = MOVE_PASS;
    int32_t best = -UNBOUNDED;
    for (int32_t i = 0; i < count; i++) {
        const int32_t whim = rng_below(rng, taste->whim + 1);
        const int32_t score = whim - alpha_beta(board_play(board, moves[i]), rule, taste, depth - 1,
                                                -UNBOUNDED, whim - best);
        if (score > best) {
            best = score;
            choice = moves[i];
        }
    }
    return choice;
}
