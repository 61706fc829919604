/* The 8x8 matrix as two bitboards, under both rule sets. Square 0 is a1, square 63 is h8. */
#ifndef LOGICA_RULES_BOARD_H
#define LOGICA_RULES_BOARD_H

#include "base/common.h"

typedef uint64_t Squares;

/* Seen from the side to move. */
typedef struct {
    Squares own;
    Squares other;
} Board;

typedef enum { RULE_STANDARD, RULE_DIRECTIONAL, RULE_COUNT } Rule;

/* The first four run towards higher squares, and the next four are their opposites. */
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
    MAX_MOVES = 96 /* a line of the board holds at most three captures, which makes 90 */
};

/* `line` is LINE_ALL under the standard rule, and for a pass. */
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

static inline bool squares_have(Squares squares, int32_t square) {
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

/* The lead of the side to move in a finished game, with empty squares given to the winner. */
static inline int32_t board_final_score(Board board) {
    const int32_t own = squares_count(board.own);
    const int32_t other = squares_count(board.other);
    if (own == other) {
        return 0;
    }
    return own > other ? SQUARE_COUNT - 2 * other : 2 * own - SQUARE_COUNT;
}

/* The neighbour of `square` along `line`, or NO_SQUARE off the board. */
int32_t square_step(int32_t square, Line line);

/* The same squares are legal under both rules. */
Squares board_legal(Board board);
bool board_finished(Board board);

/* What `move` would capture on an empty square: nothing when it is illegal. */
Squares board_flips(Board board, Move move);

/* Bit n is set when an army on `square` encloses something along line n. */
uint32_t board_lines(Board board, int32_t square);

/* Plays a legal move, or a pass. */
Board board_play(Board board, Move move);
int32_t board_moves(Board board, Rule rule, Move moves[MAX_MOVES]);

#endif
