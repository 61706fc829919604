/* The cells still free on a path, as the beam search keeps them: a bitboard for finding what is
 * cut off, and a byte for each cell for judging a step. */
#ifndef PLUSMINUS_SOLVER_GRID_H
#define PLUSMINUS_SOLVER_GRID_H

#include "plusminus/rules/rules.h"

enum { GRID_WIDTH = PLUS_MAX_SIZE + 2, GRID_PLACES = GRID_WIDTH * GRID_WIDTH };

/* A ring is the set of a place's eight neighbours that are free, with a bit for each Step. */
enum { RING_COUNT = 1 << STEP_COUNT };

/* A free place's degree is 1 + the free places that are a step from it. */
enum { DEGREE_TAKEN = 0, DEGREE_ALONE = 1, DEGREE_COUNT = DEGREE_ALONE + STEP_COUNT + 1 };

/* A place is a cell of the board with an empty border round it. */
typedef struct {
    const PlusSetup *setup;
    int32_t width;
    int32_t offsets[STEP_COUNT];
    size_t field_bytes;
    uint16_t numbers[GRID_PLACES];
    bool splits[RING_COUNT]; /* whether the ring may fall apart without its centre */
} Grid;

/* `size + 2` rows of bits, then a byte for each place: its degree. */
typedef uint64_t Field;

/* Free cells that are joined to each other, as rows of bits. */
typedef struct {
    uint64_t rows[GRID_WIDTH];
} Piece;

static inline uint8_t *field_degrees(const Grid *grid, Field *field) {
    return (uint8_t *)(field + grid->width);
}

static inline int32_t grid_place(const Grid *grid, int32_t cell) {
    return (cell / grid->setup->size + 1) * grid->width + cell % grid->setup->size + 1;
}

/* The rows of bits leave out the side borders, so that 64 columns fit. */
static inline uint64_t grid_column_bit(const Grid *grid, int32_t place) {
    return UINT64_C(1) << (place % grid->width - 1);
}

/* The place of the lowest bit in `bits`, which is not empty. */
static inline int32_t grid_first_place(const Grid *grid, int32_t row, uint64_t bits) {
    return row * grid->width + __builtin_ctzll(bits) + 1;
}

/* False when taking `place` is sure to leave the free cells round it in one piece. */
static inline bool grid_may_split(const Grid *grid, const uint8_t *degrees, int32_t place) {
    uint32_t ring = 0;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const uint32_t bit = degrees[place + grid->offsets[step]] != DEGREE_TAKEN ? 1U : 0U;
        ring |= bit << step;
    }
    return grid->splits[ring];
}

static inline bool piece_holds(const Grid *grid, const Piece *piece, int32_t place) {
    return (piece->rows[place / grid->width] & grid_column_bit(grid, place)) != 0;
}

void grid_init(Grid *grid, const PlusMinus *game);
void field_init(const Grid *grid, Field *field);
void field_take(const Grid *grid, Field *field, int32_t place);

/* The free cells that can be reached from `place`, itself free. */
void field_piece(const Grid *grid, const Field *field, int32_t place, Piece *piece);

/* Takes every free cell outside `piece`. */
void field_keep_only(const Grid *grid, Field *field, const Piece *piece);

#endif
