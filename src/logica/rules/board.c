/* Move generation on bitboards, and the symmetries of the board. The engine has faster kernels of
 * its own for searching. */
#include "logica/rules/board.h"

#include <assert.h>

/* ---- Moves ---- */

/* The step from a square to the next, for the lines that run towards higher squares. */
static const int8_t strides[] = {
    [LINE_EAST] = 1, [LINE_SOUTH] = 8, [LINE_SOUTH_EAST] = 9, [LINE_SOUTH_WEST] = 7};

static inline Squares shift(Squares squares, int32_t line) {
    return line < LINE_WEST ? squares << strides[line] : squares >> strides[line - LINE_WEST];
}

/* Returns the enemy discs in the unbroken runs that start next to `from`. No run can be enclosed in
 * a side column, and leaving those columns out stops a shift from wrapping round. This is fast only
 * when it is inlined with a constant `line`. */
static inline __attribute__((always_inline)) Squares enemy_runs(Squares from, Squares enemy,
                                                                int32_t line) {
    const bool vertical = line == LINE_SOUTH || line == LINE_NORTH;
    const Squares enclosable = vertical ? enemy : enemy & INNER_COLUMNS;
    /* A run has at most six discs, which take two steps of one and then two steps of two. */
    const Squares pairs = enclosable & shift(enclosable, line);
    Squares run = enclosable & shift(from, line);
    run |= enclosable & shift(run, line);
    run |= pairs & shift(shift(run, line), line);
    return run | (pairs & shift(shift(run, line), line));
}

static inline __attribute__((always_inline)) Squares line_flips(Board board, int32_t square,
                                                                int32_t line) {
    const Squares run = enemy_runs(square_bit(square), board.other, line);
    return (shift(run, line) & board.own) != 0 ? run : 0;
}

int32_t square_step(int32_t square, Line line) {
    static const int8_t across[LINE_COUNT] = {1, 0, 1, -1, -1, 0, -1, 1};
    static const int8_t down[LINE_COUNT] = {0, 1, 1, 1, 0, -1, -1, -1};
    const int32_t column = square_column(square) + across[line];
    const int32_t row = square_row(square) + down[line];
    const bool is_on_board = column >= 0 && column < BOARD_SIDE && row >= 0 && row < BOARD_SIDE;
    return is_on_board ? square_at(column, row) : NO_SQUARE;
}

Squares board_legal(Board board) {
    Squares legal = 0;
#pragma GCC unroll 8
    for (int32_t line = 0; line < LINE_COUNT; line++) {
        legal |= shift(enemy_runs(board.own, board.other, line), line);
    }
    return legal & board_empty(board);
}

bool board_finished(Board board) {
    return board_legal(board) == 0 && board_legal(board_pass(board)) == 0;
}

Squares board_flips(Board board, Move move) {
    if (move.line != LINE_ALL) {
        return line_flips(board, move.square, move.line);
    }
    Squares flips = 0;
#pragma GCC unroll 8
    for (int32_t line = 0; line < LINE_COUNT; line++) {
        flips |= line_flips(board, move.square, line);
    }
    return flips;
}

uint32_t board_lines(Board board, int32_t square) {
    uint32_t lines = 0;
#pragma GCC unroll 8
    for (int32_t line = 0; line < LINE_COUNT; line++) {
        if (line_flips(board, square, line) != 0) {
            lines |= 1U << line;
        }
    }
    return lines;
}

Board board_play(Board board, Move move) {
    if (move.square == SQUARE_PASS) {
        return board_pass(board);
    }
    return board_place(board, move.square, board_flips(board, move));
}

int32_t board_moves(Board board, Rule rule, Move moves[MAX_MOVES]) {
    int32_t count = 0;
    for (Squares legal = board_legal(board); legal != 0; legal &= legal - 1) {
        const int32_t square = squares_first(legal);
        if (rule == RULE_STANDARD) {
            moves[count++] = (Move){(uint8_t)square, LINE_ALL};
            continue;
        }
        for (uint32_t lines = board_lines(board, square); lines != 0; lines &= lines - 1) {
            moves[count++] = (Move){(uint8_t)square, (uint8_t)squares_first(lines)};
        }
    }
    return count;
}

/* ---- Symmetries ---- */

/* Flipping the columns before transposing equals flipping the rows after it. */
static Symmetry with_flips_swapped(Symmetry symmetry) {
    return (symmetry & TRANSPOSE) | (symmetry & FLIP_COLUMNS) << 1 | (symmetry & FLIP_ROWS) >> 1;
}

Symmetry symmetry_compose(Symmetry first, Symmetry second) {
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

int32_t square_transform(int32_t square, Symmetry symmetry) {
    return squares_first(squares_mirror(square_bit(square), symmetry));
}

Board board_transform(Board board, Symmetry symmetry) {
    return (Board){squares_mirror(board.own, symmetry), squares_mirror(board.other, symmetry)};
}

Move move_transform(Move move, Symmetry symmetry) {
    if (move.square == SQUARE_PASS) {
        return move;
    }
    Move mirrored = {(uint8_t)square_transform(move.square, symmetry), LINE_ALL};
    if (move.line != LINE_ALL) {
        const int32_t captured = square_step(move.square, (Line)move.line);
        assert(captured != NO_SQUARE);
        const int32_t next = square_transform(captured, symmetry);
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
    Board smallest = board;
    for (Symmetry symmetry = IDENTITY + 1; symmetry < SYMMETRY_COUNT; symmetry++) {
        const Board image = board_transform(board, symmetry);
        if (image.own < smallest.own ||
            (image.own == smallest.own && image.other < smallest.other)) {
            smallest = image;
            best = symmetry;
        }
    }
    return best;
}
