/* The order of moves near the end. Fastest first: the move that leaves the fewest replies has the
 * smallest tree. */
#ifndef LOGICA_ENGINE_KERNEL_RANKING_H
#define LOGICA_ENGINE_KERNEL_RANKING_H

#include "moves.h"

#define RIM UINT64_C(0xff818181818181ff)
#define X_SQUARES UINT64_C(0x0042000000004200)

/* A move's cost; the lowest is tried first. They were tuned for the fewest nodes. */
enum {
    COST_BASE = 128,
    COST_A_REPLY = 16,
    COST_A_CORNER_REPLY = 20,
    COST_AN_OPENING = 4,
    COST_A_FLIP = 1, /* and as much is gained for one on the rim */
    COST_X_SQUARE = 4,
    GAIN_ODD_QUADRANT = 5,
    GAIN_CORNER = 6,
    GAIN_LONE_SQUARE = 6,
    COST_OF_HINT = 0,
    COST_WHEN_TRIED = UINT16_MAX
};

typedef struct {
    _Alignas(64) Squares flips[MAX_MOVES];
    Squares replies[MAX_MOVES];
    uint16_t costs[MAX_MOVES];
    Move moves[MAX_MOVES];
    int32_t count;
} Ranking;

/* With any of `squares` beside them. */
ALWAYS_INLINE Squares squares_around(Squares squares) {
    const Squares beside = (squares << 1 & ~FIRST_COLUMN) | (squares & ~FIRST_COLUMN) >> 1;
    const Squares row = beside | squares;
    return beside | row << 8 | row >> 8;
}

/* Empty squares next to the enemy: replies to come. Unlike squares_around, it leaves out the side
 * of an army in an outer column, from which nothing can be captured. */
ALWAYS_INLINE int32_t potential_mobility(Board board) {
    const Squares inner = board.other & INNER_COLUMNS;
    const Squares beside = inner << 1 | inner >> 1;
    const Squares row = beside | board.other;
    return squares_count((beside | row << 8 | row >> 8) & board_empty(board));
}

#if defined(KERNEL_AVX512) && ALL_LINES
#include "ranking_avx512.h"
#else

ALWAYS_INLINE int32_t cost_of_square(int32_t square, Squares odd, Squares lone) {
    return COST_BASE + COST_X_SQUARE * squares_have(X_SQUARES, square) -
           GAIN_ODD_QUADRANT * squares_have(odd, square) -
           GAIN_CORNER * squares_have(CORNERS, square) -
           GAIN_LONE_SQUARE * squares_have(lone, square);
}

ALWAYS_INLINE int32_t cost_of_result(Board next, Squares flips, Squares replies) {
    return COST_A_REPLY * squares_count(replies) +
           COST_A_CORNER_REPLY * squares_count(replies & CORNERS) +
           COST_AN_OPENING * potential_mobility(next) +
           COST_A_FLIP * (squares_count(flips) - 2 * squares_count(flips & RIM));
}

/* `odd` is the squares of the quadrants that have an odd number of empty ones. */
ALWAYS_INLINE void ranking_fill(Ranking *ranking, Board board, Squares legal, Squares odd,
                                Move hint) {
    const Squares lone = ~squares_around(board_empty(board));
    int32_t count = 0;
    for (; legal != 0; legal &= legal - 1) {
        const int32_t square = squares_first(legal);
        Captures captures;
        captures_find(board, square, &captures);
        do {
            const int32_t index = captures_take(&captures);
            const Move move = {(uint8_t)square, (uint8_t)(ALL_LINES ? LINE_ALL : index)};
            const Squares flips = captures.flips[index];
            const Board next = board_place(board, square, flips);
            const Squares replies = legal_squares(next);
            const int32_t cost =
                cost_of_square(square, odd, lone) + cost_of_result(next, flips, replies);
            ranking->flips[count] = flips;
            ranking->replies[count] = replies;
            ranking->moves[count] = move;
            ranking->costs[count++] = (uint16_t)(move_equal(move, hint) ? COST_OF_HINT : cost);
        } while (captures.lines != 0);
    }
    ranking->count = count;
}

/* The first of the cheapest that have not been tried. */
ALWAYS_INLINE int32_t ranking_take(Ranking *ranking) {
    uint32_t least = UINT32_MAX;
    for (int32_t i = 0; i < ranking->count; i++) {
        const uint32_t key = (uint32_t)ranking->costs[i] << 8 | (uint32_t)i;
        least = key < least ? key : least;
    }
    ranking->costs[least & 0xff] = COST_WHEN_TRIED;
    return (int32_t)(least & 0xff);
}

#endif
#endif
