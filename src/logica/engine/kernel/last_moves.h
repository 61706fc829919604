/* Exact play on the last four squares, without move lists.
 *
 * Here and in endgame.h scores are whole armies and the window is null: a result above `alpha`
 * is a lower bound, and any other is an upper bound. */
#ifndef LOGICA_ENGINE_KERNEL_LAST_MOVES_H
#define LOGICA_ENGINE_KERNEL_LAST_MOVES_H

#include "../searcher.h"
#include "moves.h"

enum { NO_MOVE = -SQUARE_COUNT - 1 };

ALWAYS_INLINE int32_t solve_one(Searcher *searcher, Board board, int32_t alpha, int32_t square) {
    const int32_t placed = 2 * squares_count(board.own) + 2 - SQUARE_COUNT;
    const int32_t gained = last_flips(board.own, square);
    searcher->nodes++;
    if (gained > 0) {
        return placed + 2 * gained;
    }
    const int32_t unplayed = placed > 0 ? placed : placed - 2;
    if (unplayed <= alpha) {
        return unplayed;
    }
    const int32_t lost = last_flips(board.other, square);
    return lost > 0 ? placed - 2 - 2 * lost : unplayed;
}

/* The empty squares, one to a byte, in the order to try them. */
typedef uint32_t Holes;
typedef int32_t SolveRest(Searcher *searcher, Board board, int32_t alpha, Holes holes);

/* The best of the mover's moves, or NO_MOVE. `count` and `rest` are constants once inlined. */
ALWAYS_INLINE int32_t try_holes(Searcher *searcher, Board board, int32_t alpha, Holes holes,
                                int32_t count, SolveRest *rest) {
    int32_t best = NO_MOVE;
#pragma GCC unroll 4
    for (int32_t i = 0; i < count; i++) {
        const int32_t square = (int32_t)(holes >> 8 * i & 0xff);
        if ((geometry.neighbours[square] & board.other) == 0) {
            continue;
        }
        const Holes before = (UINT32_C(1) << 8 * i) - 1;
        const Holes others = (holes & before) | (holes >> 8 & ~before);
        Captures captures;
        captures_find(board, square, &captures);
        while (captures.lines != 0) {
            const Board next = board_place(board, square, captures.flips[captures_take(&captures)]);
            best = max32(best, -rest(searcher, next, -alpha - 1, others));
            if (best > alpha) {
                return best;
            }
        }
    }
    return best;
}

ALWAYS_INLINE int32_t solve_holes(Searcher *searcher, Board board, int32_t alpha, Holes holes,
                                  int32_t count, SolveRest *rest) {
    searcher->nodes++;
    const int32_t own = try_holes(searcher, board, alpha, holes, count, rest);
    if (own != NO_MOVE) {
        return own;
    }
    const int32_t other = try_holes(searcher, board_pass(board), -alpha - 1, holes, count, rest);
    return other != NO_MOVE ? -other : board_final_score(board);
}

static inline int32_t solve_last(Searcher *searcher, Board board, int32_t alpha, Holes holes) {
    return solve_one(searcher, board, alpha, (int32_t)holes);
}

static inline int32_t solve_two(Searcher *searcher, Board board, int32_t alpha, Holes holes) {
    return solve_holes(searcher, board, alpha, holes, 2, solve_last);
}

static int32_t solve_three(Searcher *searcher, Board board, int32_t alpha, Holes holes) {
    /* A square alone in its quadrant goes first. */
    const uint8_t first = geometry.quadrant[holes & 0xff];
    if (first == geometry.quadrant[holes >> 8 & 0xff]) {
        holes = holes >> 16 | (holes & 0xffff) << 8;
    } else if (first == geometry.quadrant[holes >> 16]) {
        holes = holes >> 8 | (holes & 0xff) << 16;
    }
    return solve_holes(searcher, board, alpha, holes, 3, solve_two);
}

/* `parity` is the set of quadrants with an odd number of empty squares; theirs go first. */
static int32_t solve_four(Searcher *searcher, Board board, int32_t alpha, uint32_t parity) {
    Squares empty = board_empty(board);
    Squares odd = empty & geometry.odd_squares[parity];
    Holes holes = 0;
#pragma GCC unroll 4
    for (int32_t i = 0; i < 4; i++) {
        const int32_t square = squares_first(odd != 0 ? odd : empty);
        holes |= (Holes)square << 8 * i;
        empty ^= square_bit(square);
        odd &= empty;
    }
    return solve_holes(searcher, board, alpha, holes, 4, solve_three);
}

#endif
