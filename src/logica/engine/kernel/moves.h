/* The generation of moves, under the rule set that the kernel is compiled for. */
#ifndef LOGICA_ENGINE_KERNEL_MOVES_H
#define LOGICA_ENGINE_KERNEL_MOVES_H

#include "primitives.h"

/* Under the standard rule a move flips along every line that it can. Under the directional rule it
 * flips along one. */
#define STANDARD_RULE (!KERNEL_DIRECTIONAL)
#define KERNEL_RULE (KERNEL_DIRECTIONAL ? RULE_DIRECTIONAL : RULE_STANDARD)

ALWAYS_INLINE Squares legal_squares(Board board) {
    return enclosing_squares(discs_of(board.own), discs_of(board.other)) & board_empty(board);
}

/* Returns the mover's discs after a move. */
ALWAYS_INLINE Discs discs_after(Discs own, int32_t square, Discs flips) {
    return own ^ discs_of(geometry.bit[square]) ^ flips;
}

/* The moves on one square that have yet to be taken. The standard rule has at most one, so the
 * compiler removes the loops over them. */
typedef struct {
    uint32_t lines;                                  /* a bit for each move */
    Squares by_line[STANDARD_RULE ? 1 : LINE_COUNT]; /* the flips, under the directional rule */
    Discs together;                                  /* the flips, under the standard rule */
} Captures;

ALWAYS_INLINE void captures_find(Discs own, Discs other, int32_t square, Captures *captures) {
    if (STANDARD_RULE) {
        captures->together = all_flips(own, other, square);
        captures->lines = discs_squares(captures->together) != 0;
    } else {
        captures->lines = line_flips(own, other, square, captures->by_line);
    }
}

/* Returns the line of the move that captures_take() gives next. */
ALWAYS_INLINE uint8_t captures_line(const Captures *captures) {
    return (uint8_t)(STANDARD_RULE ? LINE_ALL : squares_first(captures->lines));
}

/* Removes one move, and returns its flips. */
ALWAYS_INLINE Discs captures_take(Captures *captures) {
    if (STANDARD_RULE) {
        captures->lines = 0;
        return captures->together;
    }
    const Discs flips = discs_of(captures->by_line[captures_line(captures)]);
    captures->lines &= captures->lines - 1;
    return flips;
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
        captures_find(discs_of(board.own), discs_of(board.other), square, &captures);
        do {
            const Move move = {(uint8_t)square, captures_line(&captures)};
            list[count++] = (Candidate){discs_squares(captures_take(&captures)), 0, move};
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

#endif
