#include "logica/rules/symmetry.h"

#include <assert.h>

/* A flip of the columns before transposing is a flip of the rows after it. */
static Symmetry with_flips_swapped(Symmetry symmetry) {
    return (symmetry & TRANSPOSE) | (symmetry & FLIP_COLUMNS) << 1 | (symmetry & FLIP_ROWS) >> 1;
}

Symmetry symmetry_then(Symmetry first, Symmetry second) {
    return ((second & TRANSPOSE) != 0 ? with_flips_swapped(first) : first) ^ second;
}

Symmetry symmetry_inverse(Symmetry symmetry) {
    return (symmetry & TRANSPOSE) != 0 ? with_flips_swapped(symmetry) : symmetry;
}

/* Swaps each bit of `mask` with the one `distance` above it. */
static Squares swap_bits(Squares squares, Squares mask, int32_t distance) {
    const Squares differing = (squares ^ squares >> distance) & mask;
    return squares ^ differing ^ differing << distance;
}

static Squares squares_mirror(Squares squares, Symmetry symmetry) {
    if ((symmetry & TRANSPOSE) != 0) {
        squares = swap_bits(squares, UINT64_C(0x00aa00aa00aa00aa), 7);
        squares = swap_bits(squares, UINT64_C(0x0000cccc0000cccc), 14);
        squares = swap_bits(squares, UINT64_C(0x00000000f0f0f0f0), 28);
    }
    if ((symmetry & FLIP_COLUMNS) != 0) {
        squares = swap_bits(squares, UINT64_C(0x5555555555555555), 1);
        squares = swap_bits(squares, UINT64_C(0x3333333333333333), 2);
        squares = swap_bits(squares, UINT64_C(0x0f0f0f0f0f0f0f0f), 4);
    }
    return (symmetry & FLIP_ROWS) != 0 ? __builtin_bswap64(squares) : squares;
}

int32_t square_mirror(int32_t square, Symmetry symmetry) {
    return squares_first(squares_mirror(square_bit(square), symmetry));
}

Board board_mirror(Board board, Symmetry symmetry) {
    return (Board){squares_mirror(board.own, symmetry), squares_mirror(board.other, symmetry)};
}

Move move_mirror(Move move, Symmetry symmetry) {
    if (move.square == SQUARE_PASS) {
        return move;
    }
    Move mirrored = {(uint8_t)square_mirror(move.square, symmetry), LINE_ALL};
    if (move.line != LINE_ALL) {
        const int32_t next = square_mirror(square_step(move.square, (Line)move.line), symmetry);
        mirrored.line = LINE_EAST;
        while (square_step(mirrored.square, (Line)mirrored.line) != next) {
            mirrored.line++;
            assert(mirrored.line < LINE_ALL);
        }
    }
    return mirrored;
}

Symmetry board_orientation(Board board) {
    Symmetry best = IDENTITY;
    Board least = board;
    for (Symmetry symmetry = IDENTITY + 1; symmetry < SYMMETRY_COUNT; symmetry++) {
        const Board image = board_mirror(board, symmetry);
        if (image.own < least.own || (image.own == least.own && image.other < least.other)) {
            least = image;
            best = symmetry;
        }
    }
    return best;
}
