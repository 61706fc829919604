/* The cells still free on a path, as the beam search keeps them: a bitboard for finding what is
 * cut off, and a byte for each cell for judging a step. */
#ifndef PLUSMINUS_RULES_GRID_H
#define PLUSMINUS_RULES_GRID_H

#include "plusminus/rules/rules.h"

enum { GRID_WIDTH = PLUS_MAX_SIZE + 2, GRID_PLACES = GRID_WIDTH * GRID_WIDTH };

/* A place is a cell of the board with an empty border round it. */
typedef struct {
    const PlusSetup *setup;
    int32_t width;
    int32_t offsets[STEP_COUNT];
    size_t bytes; /* of one Field */
    uint16_t numbers[GRID_PLACES];
    bool splits[256]; /* by the free neighbours: whether they may lose touch without the centre */
} Grid;

/* `size + 2` rows of bits, then for each place 0 if it is taken, or 1 + its free neighbours. */
typedef uint64_t Field;

typedef struct {
    uint64_t rows[GRID_WIDTH];
} Piece;

static inline uint8_t *field_degrees(const Grid *grid, Field *field) {
    return (uint8_t *)(field + grid->width);
}

static inline int32_t grid_place(const Grid *grid, int32_t cell) {
    return (cell / grid->setup->size + 1) * grid->width + cell % grid->setup->size + 1;
}

static inline bool piece_holds(const Grid *grid, const Piece *piece, int32_t place) {
    return (piece->rows[place / grid->width] >> (place % grid->width - 1) & 1) != 0;
}

void grid_init(Grid *grid, const PlusMinus *game);
void field_init(const Grid *grid, Field *field);
void field_take(const Grid *grid, Field *field, int32_t place);

/* The free cells that can be reached from `place`, itself free. */
void field_piece(const Grid *grid, const Field *field, int32_t place, Piece *piece);

#endif
