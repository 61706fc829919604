#include "logica/engine/classic.h"

#include <assert.h>

/* A finished game is scored on a scale far above that of any judgement. */
enum { WON = 100000, FINAL_ARMY = WON / SQUARE_COUNT, UNBOUNDED = 2 * WON };

#define ALL_SQUARES UINT64_MAX
#define EDGES UINT64_C(0x7e8181818181817e) /* without the corners */

static int32_t lead_in(Board board, Squares region) {
    return squares_count(board.own & region) - squares_count(board.other & region);
}

static Squares beside_empty_corners(Board board) {
    /* Each corner with its three neighbours. */
    static const Squares blocks[] = {0x0303, 0xc0c0, UINT64_C(0x0303) << 48,
                                     UINT64_C(0xc0c0) << 48};
    const Squares empty_corners = CORNERS & board_empty(board);
    Squares beside = 0;
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        if ((blocks[i] & empty_corners) != 0) {
            beside |= blocks[i];
        }
    }
    return beside;
}

static int32_t evaluate(Board board, const Judgement *judgement) {
    const int32_t mobility_lead =
        squares_count(board_legal(board)) - squares_count(board_legal(board_pass(board)));
    return judgement->army * lead_in(board, ALL_SQUARES) +
           judgement->corner * lead_in(board, CORNERS) + judgement->edge * lead_in(board, EDGES) +
           judgement->beside_corner * lead_in(board, beside_empty_corners(board)) +
           judgement->mobility * mobility_lead;
}

static int32_t alpha_beta(Board board, Rule rule, const Judgement *judgement, int32_t depth,
                          int32_t alpha, int32_t beta) {
    if (depth == 0 && board_empty(board) != 0) {
        return evaluate(board, judgement);
    }
    Move moves[MAX_MOVES];
    const int32_t count = board_moves(board, rule, moves);
    if (count == 0) {
        if (board_finished(board)) {
            return board_final_score(board) * FINAL_ARMY;
        }
        return -alpha_beta(board_pass(board), rule, judgement, depth, -beta, -alpha);
    }
    for (int32_t i = 0; i < count && alpha < beta; i++) {
        const Board next = board_play(board, moves[i]);
        alpha = max32(alpha, -alpha_beta(next, rule, judgement, depth - 1, -beta, -alpha));
    }
    return alpha;
}

Move classic_choose(Board board, Rule rule, const Judgement *judgement, Rng *rng) {
    Move moves[MAX_MOVES];
    const int32_t count = board_moves(board, rule, moves);
    const int32_t empties = squares_count(board_empty(board));
    const int32_t depth = empties <= judgement->solve ? empties : judgement->depth;
    assert(count > 0 && depth > 0);
    Move choice = MOVE_PASS;
    int32_t best = -UNBOUNDED;
    for (int32_t i = 0; i < count; i++) {
        /* The noise is drawn first, so that the search knows what score would beat the best. */
        const int32_t noise = rng_below(rng, judgement->noise + 1);
        const int32_t to_beat = best - noise;
        const Board next = board_play(board, moves[i]);
        const int32_t score = -alpha_beta(next, rule, judgement, depth - 1, -UNBOUNDED, -to_beat);
        if (score > to_beat) {
            best = score + noise;
            choice = moves[i];
        }
    }
    return choice;
}
