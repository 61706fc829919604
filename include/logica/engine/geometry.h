/* Lookup tables about the squares and lines of the board, which all kernels read. */
#ifndef LOGICA_ENGINE_GEOMETRY_H
#define LOGICA_ENGINE_GEOMETRY_H

#include "logica/rules/board.h"

enum {
    AXIS_COUNT = LINE_COUNT / 2, /* a line and its opposite: the row, the column, two diagonals */
    /* An axis of n squares has n places to play, and 2^n ways to be filled. */
    LAST_FLIPS_COUNT = 1 * 2 + 2 * 4 + 3 * 8 + 4 * 16 + 5 * 32 + 6 * 64 + 7 * 128 + 8 * 256,
    SQUARE_KINDS = 10,    /* mirror images are of one kind */
    NEIGHBOUR_COUNTS = 4, /* of empty neighbours: none, one, two, or more */
    SQUARE_CONTEXTS = SQUARE_KINDS * NEIGHBOUR_COUNTS,
    NO_ROW = 0x80,     /* which a byte shuffle turns into zero */
    OWN_FLIP_UNIT = 32 /* in `last_flips`; more than any move flips */
};

/* The four axes through a square. The squares of an axis are numbered from left to right, and those
 * of a column downwards. */
typedef struct {
    _Alignas(64) uint8_t rows[AXIS_COUNT][BOARD_SIDE];  /* NO_ROW past the end of the axis */
    uint8_t columns[AXIS_COUNT][BOARD_SIDE];            /* each as a bit */
    const uint16_t *last_flips[RULE_COUNT][AXIS_COUNT]; /* each axis's part of that table */
} Axes;

typedef struct {
    _Alignas(64) Squares rays[SQUARE_COUNT][LINE_COUNT];
    /* Each axis through a square without its two ends, where no disc can be flipped along it. */
    Squares inner_axes[SQUARE_COUNT][AXIS_COUNT];
    Axes axes[SQUARE_COUNT];
    Squares whole_axes[SQUARE_COUNT][AXIS_COUNT];
    Squares bit[SQUARE_COUNT];
    Squares neighbours[SQUARE_COUNT];
    Squares quadrant[SQUARE_COUNT];
    uint8_t kind[SQUARE_COUNT];
    uint8_t placement[SQUARE_COUNT]; /* a symmetry that takes the lowest square of its kind there */
    /* By placement and view, p = symmetry_compose(placement, view). It is stored as the pair 2p and
     * 2p + 1, with which a vector permutation of 32-bit lanes picks eight bytes. */
    _Alignas(64) int32_t view_permutations[SYMMETRY_COUNT][2 * SYMMETRY_COUNT];
    /* The flips along an axis whose last empty square is played, by the mover's discs on it:
     * OWN_FLIP_UNIT times the mover's flips, plus those that the opponent would make instead. */
    uint16_t last_flips[RULE_COUNT][LAST_FLIPS_COUNT];
    /* The mover's final lead is twice their discs plus this, by the flips on all four axes. */
    int8_t last_move_bonus[OWN_FLIP_UNIT * OWN_FLIP_UNIT];
} Geometry;

/* The tables are valid after geometry_init(), which patterns_init() calls once. */
extern Geometry geometry;
void geometry_init(void);

static inline Symmetry placement_in_view(Symmetry placement, Symmetry view) {
    return geometry.view_permutations[placement][2 * (size_t)view] >> 1;
}

/* Numbers an empty square by its kind and by how many of its neighbours are empty. */
static inline int32_t square_context(int32_t square, Squares empty) {
    const int32_t neighbours = squares_count(geometry.neighbours[square] & empty);
    return geometry.kind[square] * NEIGHBOUR_COUNTS + min32(neighbours, NEIGHBOUR_COUNTS - 1);
}

#endif
