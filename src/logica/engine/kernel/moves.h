/* Move generation for the rule set being compiled. */
#ifndef LOGICA_ENGINE_KERNEL_MOVES_H
#define LOGICA_ENGINE_KERNEL_MOVES_H

#if defined(KERNEL_AVX512)
#include "avx512.h"
#define INSTRUCTION_SET "avx512"
#elif defined(KERNEL_AVX2)
#include "avx2.h"
#define INSTRUCTION_SET "avx2"
#else
#include "portable.h"
#define INSTRUCTION_SET "portable"
#endif

/* Whether a move captures along every line that it can: the standard rule. */
#define ALL_LINES (!KERNEL_DIRECTIONAL)
#define KERNEL_RULE (KERNEL_DIRECTIONAL ? RULE_DIRECTIONAL : RULE_STANDARD)

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* The ways to capture from one square: bit n of `lines` says that flips[n] is one. The standard
 * rule has at most one, and the compiler drops the loops over them. */
typedef struct {
    uint32_t lines;
    Squares flips[ALL_LINES ? 1 : LINE_COUNT];
} Captures;

ALWAYS_INLINE void captures_find(Board board, int32_t square, Captures *captures) {
    if (ALL_LINES) {
        captures->flips[0] = all_flips(board, square);
        captures->lines = captures->flips[0] != 0;
    } else {
        captures->lines = line_flips(board, square, captures->flips);
    }
}

/* Removes one capture and returns its index. */
ALWAYS_INLINE int32_t captures_take(Captures *captures) {
    const int32_t index = ALL_LINES ? 0 : squares_first(captures->lines);
    captures->lines = ALL_LINES ? 0 : captures->lines & (captures->lines - 1);
    return index;
}

typedef struct {
    Squares flips;
    int32_t rank; /* higher is tried sooner */
    Move move;
} Candidate;

ALWAYS_INLINE int32_t candidates_list(Board board, Squares legal, Candidate list[MAX_MOVES]) {
    int32_t count = 0;
    for (; legal != 0; legal &= legal - 1) {
        const int32_t square = squares_first(legal);
        Captures captures;
        captures_find(board, square, &captures);
        do {
            const int32_t index = captures_take(&captures);
            const Move move = {(uint8_t)square, (uint8_t)(ALL_LINES ? LINE_ALL : index)};
            list[count++] = (Candidate){captures.flips[index], 0, move};
        } while (captures.lines != 0);
    }
    return count;
}

/* Brings the best of the rest to `index`. Most nodes are cut before a full sort would pay. */
ALWAYS_INLINE const Candidate *candidates_pick(Candidate *list, int32_t index, int32_t count) {
    int32_t best = index;
    int32_t rank = list[index].rank;
    for (int32_t i = index + 1; i < count; i++) {
        best = list[i].rank > rank ? i : best;
        rank = max32(rank, list[i].rank);
    }
    const Candidate chosen = list[best];
    list[best] = list[index];
    list[index] = chosen;
    return &list[index];
}

ALWAYS_INLINE Board candidate_board(Board board, const Candidate *candidate) {
    return board_place(board, candidate->move.square, candidate->flips);
}

ALWAYS_INLINE int32_t count_moves(Board board, Squares legal) {
    if (ALL_LINES) {
        return squares_count(legal);
    }
    Candidate list[MAX_MOVES];
    return candidates_list(board, legal, list);
}

/* The most that `own` can capture on the last empty square. Each line is gathered into a byte. */
ALWAYS_INLINE int32_t last_flips(Squares own, int32_t square) {
    const int32_t x = square & 7;
    const int32_t y = square >> 3;
    const uint8_t *by_column = geometry.last_flips[KERNEL_RULE][x];
    const int32_t row = by_column[(own >> (square & 56)) & 0xff];
    const int32_t column =
        geometry.last_flips[KERNEL_RULE][y]
                           [((own >> x) & FIRST_COLUMN) * UINT64_C(0x0102040810204080) >> 56];
    const int32_t falling = by_column[(own & geometry.diagonals[square][0]) * FIRST_COLUMN >> 56];
    const int32_t rising = by_column[(own & geometry.diagonals[square][1]) * FIRST_COLUMN >> 56];
    if (ALL_LINES) {
        return row + column + falling + rising;
    }
    return max32(max32(row, column), max32(falling, rising));
}

#endif
