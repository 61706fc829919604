#include "logica/rules/board.h"

/* From a square to the next, along the lines that run towards higher squares. */
static const int8_t strides[] = {
    [LINE_EAST] = 1, [LINE_SOUTH] = 8, [LINE_SOUTH_EAST] = 9, [LINE_SOUTH_WEST] = 7};

static inline Squares shift(Squares squares, int32_t line) {
    return line < LINE_WEST ? squares << strides[line] : squares >> strides[line - LINE_WEST];
}

/* The enemy armies in unbroken runs that start next to `from`. Leaving out the side columns,
 * where no run can be enclosed, stops a shift from wrapping round. It is fast only when
 * inlined, where `line` is a constant. */
static inline __attribute__((always_inline)) Squares runs(Squares from, Squares enemy,
                                                          int32_t line) {
    const bool vertical = line == LINE_SOUTH || line == LINE_NORTH;
    const Squares open = vertical ? enemy : enemy & INNER_COLUMNS;
    /* A run has at most six armies: two steps of one, then two steps of two. */
    const Squares pairs = open & shift(open, line);
    Squares run = open & shift(from, line);
    run |= open & shift(run, line);
    run |= pairs & shift(shift(run, line), line);
    return run | (pairs & shift(shift(run, line), line));
}

static inline __attribute__((always_inline)) Squares line_flips(Board board, int32_t square,
                                                                int32_t line) {
    const Squares run = runs(square_bit(square), board.other, line);
    return (shift(run, line) & board.own) != 0 ? run : 0;
}

int32_t square_step(int32_t square, Line line) {
    static const int8_t across[LINE_COUNT] = {1, 0, 1, -1, -1, 0, -1, 1};
    static const int8_t down[LINE_COUNT] = {0, 1, 1, 1, 0, -1, -1, -1};
    const int32_t column = square % 8 + across[line];
    const int32_t row = square / 8 + down[line];
    if (column < 0 || column > 7 || row < 0 || row > 7) {
        return -1;
    }
    return row * 8 + column;
}

Squares board_legal(Board board) {
    Squares legal = 0;
#pragma GCC unroll 8
    for (int32_t line = 0; line < LINE_COUNT; line++) {
        legal |= shift(runs(board.own, board.other, line), line);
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
