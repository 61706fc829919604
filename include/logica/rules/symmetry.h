/* The eight ways to turn or mirror the board. Both rule sets are the same under all of them. */
#ifndef LOGICA_RULES_SYMMETRY_H
#define LOGICA_RULES_SYMMETRY_H

#include "logica/rules/board.h"

/* Any set of the three steps, of which transposing comes first. */
typedef int32_t Symmetry;

enum { IDENTITY = 0, FLIP_COLUMNS = 1, FLIP_ROWS = 2, TRANSPOSE = 4, SYMMETRY_COUNT = 8 };

Symmetry symmetry_then(Symmetry first, Symmetry second);
Symmetry symmetry_inverse(Symmetry symmetry);

int32_t square_mirror(int32_t square, Symmetry symmetry);
Board board_mirror(Board board, Symmetry symmetry);

/* Of a move that is legal somewhere, or a pass. */
Move move_mirror(Move move, Symmetry symmetry);

/* What takes a board to the one image that stands for all eight. */
Symmetry board_orientation(Board board);

static inline Board board_canonical(Board board) {
    return board_mirror(board, board_orientation(board));
}

#endif
