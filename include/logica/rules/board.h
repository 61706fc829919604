/* The 8 by 8 board as two bitboards, with its moves under both rules and its symmetries. */
#ifndef LOGICA_RULES_BOARD_H
#define LOGICA_RULES_BOARD_H

#include "base/common.h"

/* A set of squares as a bitboard. Bit 0 is a1, bit 7 is h1, and bit 63 is h8. */
typedef uint64_t Squares;

/* The discs of the side to move, and those of its opponent. */
typedef struct {
    Squares own;
    Squares other;
} Board;

/* A standard move captures along every line that it encloses, and a directional move along one. */
typedef enum { RULE_STANDARD, RULE_DIRECTIONAL, RULE_COUNT } Rule;

/* A direction along which a move can capture. The first four run towards higher squares, and the
 * next four are their opposites. */
typedef enum {
    LINE_EAST,
    LINE_SOUTH,
    LINE_SOUTH_EAST,
    LINE_SOUTH_WEST,
    LINE_WEST,
    LINE_NORTH,
    LINE_NORTH_WEST,
    LINE_NORTH_EAST,
    LINE_ALL
} Line;

enum {
    BOARD_SIDE = 8,
    SQUARE_COUNT = 64,
    NO_SQUARE = -1,
    SQUARE_PASS = 64,
    LINE_COUNT = 8,
    MAX_MOVES = 96 /* a row, column or diagonal holds at most 3 captures, so 90 in all */
};

/* A directional move captures along one line. `line` is LINE_ALL for a standard move and for a
 * pass. */
typedef struct {
    uint8_t square;
    uint8_t line;
} Move;

#define MOVE_PASS ((Move){SQUARE_PASS, LINE_ALL})
#define BOARD_START ((Board){UINT64_C(0x0000000810000000), UINT64_C(0x0000001008000000)})
#define CORNERS UINT64_C(0x8100000000000081)
#define FIRST_COLUMN UINT64_C(0x0101010101010101)
#define INNER_COLUMNS UINT64_C(0x7e7e7e7e7e7e7e7e)

static inline Squares square_bit(int32_t square) {
    return UINT64_C(1) << square;
}

static inline int32_t square_at(int32_t column, int32_t row) {
    return row * BOARD_SIDE + column;
}

static inline int32_t square_column(int32_t square) {
    return square % BOARD_SIDE;
}

static inline int32_t square_row(int32_t square) {
    return square / BOARD_SIDE;
}

static inline bool squares_contain(Squares squares, int32_t square) {
    return (squares & square_bit(square)) != 0;
}

static inline int32_t squares_count(Squares squares) {
    return __builtin_popcountll(squares);
}

static inline int32_t squares_first(Squares squares) {
    return __builtin_ctzll(squares);
}

static inline bool move_equal(Move a, Move b) {
    return a.square == b.square && a.line == b.line;
}

static inline bool board_equal(Board a, Board b) {
    return a.own == b.own && a.other == b.other;
}

static inline Squares board_empty(Board board) {
    return ~(board.own | board.other);
}

static inline Board board_pass(Board board) {
    return (Board){board.other, board.own};
}

static inline Board board_place(Board board, int32_t square, Squares flips) {
    return (Board){board.other ^ flips, board.own ^ flips ^ square_bit(square)};
}

/* The lead of the side to move in a finished game, with the empty squares given to the winner. */
static inline int32_t board_final_score(Board board) {
    const int32_t own = squares_count(board.own);
    const int32_t other = squares_count(board.other);
    if (own == other) {
        return 0;
    }
    return own > other ? SQUARE_COUNT - 2 * other : 2 * own - SQUARE_COUNT;
}

/* Returns the neighbour of `square` along `line`, or NO_SQUARE at the edge of the board. */
int32_t square_step(int32_t square, Line line);

/* Returns the squares where the side to move can play, which are the same under both rules. */
Squares board_legal(Board board);
bool board_finished(Board board);

/* Returns the discs that `move` would flip, or none if it is illegal. Its square must be empty. */
Squares board_flips(Board board, Move move);

/* Returns a mask in which bit n is set if a disc on `square` would capture along Line n. */
uint32_t board_lines(Board board, int32_t square);

/* Plays a legal move or a pass. The new board is seen from the other side. */
Board board_play(Board board, Move move);

/* Lists the legal moves, never a pass, and returns how many there are. */
int32_t board_moves(Board board, Rule rule, Move moves[MAX_MOVES]);

/* ---- Symmetries: the eight ways to turn or mirror the board, under which both rules hold ---- */

/* Any combination of the three steps below. TRANSPOSE is applied first. */
typedef int32_t Symmetry;

enum { IDENTITY = 0, FLIP_COLUMNS = 1, FLIP_ROWS = 2, TRANSPOSE = 4, SYMMETRY_COUNT = 8 };

Symmetry symmetry_compose(Symmetry first, Symmetry second);
Symmetry symmetry_inverse(Symmetry symmetry);

int32_t square_transform(int32_t square, Symmetry symmetry);
Board board_transform(Board board, Symmetry symmetry);

/* `move` must be a pass, or be legal on some board. */
Move move_transform(Move move, Symmetry symmetry);

/* Returns the symmetry that takes a board to its canonical form, the least of its eight images. */
Symmetry board_orientation(Board board);

static inline Board board_canonical(Board board) {
    return board_transform(board, board_orientation(board));
}

#endif
