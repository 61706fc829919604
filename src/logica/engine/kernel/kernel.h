/* What all parts of the kernel share: the rule set being compiled, the primitives that each
 * instruction set supplies, and the generation and ordering of moves. */
#ifndef LOGICA_ENGINE_KERNEL_KERNEL_H
#define LOGICA_ENGINE_KERNEL_KERNEL_H

#include "../search.h"

/* Under the standard rule a move flips along every line that it can. Under the directional rule it
 * flips along one. */
#define STANDARD_RULE (!KERNEL_DIRECTIONAL)
#define KERNEL_RULE (KERNEL_DIRECTIONAL ? RULE_DIRECTIONAL : RULE_STANDARD)

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* The primitives. portable.h, avx2.h and avx512.h each define them, with identical results. */

static inline Squares legal_squares(Board board);

/* Returns the discs that a move on `square` flips along all lines together. */
static inline Squares all_flips(Board board, int32_t square);

/* Stores the discs flipped along each line. Bit n of the result is set if line n flips any. */
static inline uint32_t line_flips(Board board, int32_t square, Squares flips[LINE_COUNT]);

/* Updates the features for a move, and turns them to the view of the next player. */
static inline void features_play(const Features *before, int32_t square, Squares flips,
                                 Features *after);

/* Runs the network. Each neuron's sum starts from its byte of `by_mobility` and of `by_empties`. */
static inline int32_t network_output(const Network *network, const Features *features,
                                     const int8_t *by_mobility, const int8_t *by_empties,
                                     const int8_t *outputs);

/* Move generation. */

/* The moves on one square: bit n of `lines` is set if flips[n] is a move. The standard rule has at
 * most one, so the compiler removes the loops over them. */
typedef struct {
    uint32_t lines;
    Squares flips[STANDARD_RULE ? 1 : LINE_COUNT];
} Captures;

ALWAYS_INLINE void captures_find(Board board, int32_t square, Captures *captures) {
    if (STANDARD_RULE) {
        captures->flips[0] = all_flips(board, square);
        captures->lines = captures->flips[0] != 0;
    } else {
        captures->lines = line_flips(board, square, captures->flips);
    }
}

/* Removes one move from `captures`, and returns its index into `flips`. */
ALWAYS_INLINE int32_t captures_take(Captures *captures) {
    const int32_t index = STANDARD_RULE ? 0 : squares_first(captures->lines);
    captures->lines = STANDARD_RULE ? 0 : captures->lines & (captures->lines - 1);
    return index;
}

ALWAYS_INLINE Move capture_move(int32_t square, int32_t index) {
    return (Move){(uint8_t)square, (uint8_t)(STANDARD_RULE ? LINE_ALL : index)};
}

typedef struct {
    Squares flips;
    int32_t score; /* the highest is searched first */
    Move move;
} Candidate;

ALWAYS_INLINE int32_t generate_moves(Board board, Squares legal, Candidate list[MAX_MOVES]) {
    int32_t count = 0;
    for (; legal != 0; legal &= legal - 1) {
        const int32_t square = squares_first(legal);
        Captures captures;
        captures_find(board, square, &captures);
        do {
            const int32_t index = captures_take(&captures);
            list[count++] = (Candidate){captures.flips[index], 0, capture_move(square, index)};
        } while (captures.lines != 0);
    }
    return count;
}

/* Swaps the best of the remaining moves into `index`. Most nodes are cut off before a full sort
 * would pay. */
ALWAYS_INLINE const Candidate *pick_next_move(Candidate *list, int32_t index, int32_t count) {
    int32_t best = index;
    int32_t score = list[index].score;
    for (int32_t i = index + 1; i < count; i++) {
        best = list[i].score > score ? i : best;
        score = max32(score, list[i].score);
    }
    const Candidate chosen = list[best];
    list[best] = list[index];
    list[index] = chosen;
    return &list[index];
}

ALWAYS_INLINE Board board_after(Board board, const Candidate *candidate) {
    return board_place(board, candidate->move.square, candidate->flips);
}

ALWAYS_INLINE int32_t count_moves(Board board, Squares legal) {
    if (STANDARD_RULE) {
        return squares_count(legal);
    }
    Candidate list[MAX_MOVES];
    return generate_moves(board, legal, list);
}

/* Move ordering for the endgame solver. It is "fastest first": the move that leaves the fewest
 * replies usually has the smallest tree. */

#define BORDER UINT64_C(0xff818181818181ff)
#define X_SQUARES UINT64_C(0x0042000000004200) /* diagonally next to a corner */

/* The terms of a move's cost, tuned for the fewest nodes. The cheapest move is tried first. */
enum {
    COST_BASE = 128,
    COST_PER_REPLY = 16,
    COST_PER_CORNER_REPLY = 20,
    COST_PER_POTENTIAL_REPLY = 4,
    COST_PER_FLIP = 1, /* a flip on the border earns this as a bonus instead */
    COST_X_SQUARE = 4,
    BONUS_ODD_QUADRANT = 5,
    BONUS_CORNER = 6,
    BONUS_ISOLATED_SQUARE = 6,
    COST_OF_HASH_MOVE = 0,
    COST_WHEN_TRIED = UINT16_MAX
};

typedef struct {
    _Alignas(64) Squares flips[MAX_MOVES];
    Squares replies[MAX_MOVES]; /* the opponent's legal squares after each move */
    uint16_t costs[MAX_MOVES];
    Move moves[MAX_MOVES];
    int32_t count;
} MoveOrder;

/* Returns the squares that have a neighbour in `squares`. */
ALWAYS_INLINE Squares adjacent_squares(Squares squares) {
    const Squares beside = (squares << 1 & ~FIRST_COLUMN) | (squares & ~FIRST_COLUMN) >> 1;
    const Squares row = beside | squares;
    return beside | row << 8 | row >> 8;
}

/* Counts the empty squares next to the opponent's discs, which may become legal later. Unlike
 * adjacent_squares(), it ignores sideways steps from the outer columns, since no disc there can be
 * flipped sideways. */
ALWAYS_INLINE int32_t potential_mobility(Board board) {
    const Squares inner = board.other & INNER_COLUMNS;
    const Squares beside = inner << 1 | inner >> 1;
    const Squares row = beside | board.other;
    return squares_count((beside | row << 8 | row >> 8) & board_empty(board));
}

/* Lists the moves on `legal` with their costs. `odd` is the squares of the quadrants that have an
 * odd number of empty squares. */
ALWAYS_INLINE void order_moves(MoveOrder *order, Board board, Squares legal, Squares odd,
                               Move hash_move);

/* Returns the index of the cheapest move that has not been tried, the first of them on a tie. */
ALWAYS_INLINE int32_t order_take_next(MoveOrder *order);

/* avx512.h has its own version of these two functions for the standard rule. */
#if !(defined(KERNEL_AVX512) && STANDARD_RULE)

ALWAYS_INLINE int32_t cost_of_square(int32_t square, Squares odd, Squares isolated) {
    return COST_BASE + COST_X_SQUARE * squares_contain(X_SQUARES, square) -
           BONUS_ODD_QUADRANT * squares_contain(odd, square) -
           BONUS_CORNER * squares_contain(CORNERS, square) -
           BONUS_ISOLATED_SQUARE * squares_contain(isolated, square);
}

ALWAYS_INLINE int32_t cost_of_result(Board next, Squares flips, Squares replies) {
    return COST_PER_REPLY * squares_count(replies) +
           COST_PER_CORNER_REPLY * squares_count(replies & CORNERS) +
           COST_PER_POTENTIAL_REPLY * potential_mobility(next) +
           COST_PER_FLIP * (squares_count(flips) - 2 * squares_count(flips & BORDER));
}

ALWAYS_INLINE void order_moves(MoveOrder *order, Board board, Squares legal, Squares odd,
                               Move hash_move) {
    const Squares isolated = ~adjacent_squares(board_empty(board));
    int32_t count = 0;
    for (; legal != 0; legal &= legal - 1) {
        const int32_t square = squares_first(legal);
        Captures captures;
        captures_find(board, square, &captures);
        do {
            const int32_t index = captures_take(&captures);
            const Move move = capture_move(square, index);
            const Squares flips = captures.flips[index];
            const Board next = board_place(board, square, flips);
            const Squares replies = legal_squares(next);
            const int32_t cost =
                cost_of_square(square, odd, isolated) + cost_of_result(next, flips, replies);
            order->flips[count] = flips;
            order->replies[count] = replies;
            order->moves[count] = move;
            order->costs[count++] =
                (uint16_t)(move_equal(move, hash_move) ? COST_OF_HASH_MOVE : cost);
        } while (captures.lines != 0);
    }
    order->count = count;
}

ALWAYS_INLINE int32_t order_take_next(MoveOrder *order) {
    uint32_t least = UINT32_MAX;
    for (int32_t i = 0; i < order->count; i++) {
        const uint32_t key = (uint32_t)order->costs[i] << 8 | (uint32_t)i;
        least = key < least ? key : least;
    }
    order->costs[least & 0xff] = COST_WHEN_TRIED;
    return (int32_t)(least & 0xff);
}

#endif

#endif
