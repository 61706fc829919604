#include "grid.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    int32_t across;
    int32_t down;
} Shift;

/* The rules own the directions, so they are asked where a step leads from the middle of 3 by 3. */
static Shift shift_of(Step step) {
    enum { SIZE = 3, MIDDLE = 4 };
    static const PlusSetup setup = {.size = SIZE};
    const int32_t cell = plus_neighbour(&setup, MIDDLE, step);
    return (Shift){.across = cell % SIZE - 1, .down = cell / SIZE - 1};
}

/* The members of a full ring that are one step from its member `from`. */
static uint32_t ring_neighbours(const PlusSetup *setup, Step from) {
    uint32_t neighbours = 0;
    for (Step to = STEP_UP; to < STEP_COUNT; to++) {
        const int32_t across = abs(shift_of(from).across - shift_of(to).across);
        const int32_t down = abs(shift_of(from).down - shift_of(to).down);
        const int32_t distance = setup->diagonals ? max32(across, down) : across + down;
        if (distance == 1) {
            neighbours |= 1U << to;
        }
    }
    return neighbours;
}

/* Whether the ring alone fails to join all of its members that the centre can step to. */
static bool ring_splits(const PlusSetup *setup, const uint32_t neighbours[STEP_COUNT],
                        uint32_t ring) {
    const uint32_t exits = ring & ((1U << plus_steps(setup)) - 1);
    uint32_t reached = exits & -exits; /* the first of them */
    uint32_t before = 0;
    while (reached != before) {
        before = reached;
        for (Step from = STEP_UP; from < STEP_COUNT; from++) {
            if ((before & 1U << from) != 0) {
                reached |= ring & neighbours[from];
            }
        }
    }
    return (exits & ~reached) != 0;
}

void grid_init(Grid *grid, const PlusMinus *game) {
    memset(grid, 0, sizeof *grid);
    grid->setup = &game->setup;
    grid->width = game->setup.size + 2;
    const size_t width = (size_t)grid->width;
    const size_t degree_words = (width * width + sizeof(Field) - 1) / sizeof(Field);
    grid->field_bytes = (width + degree_words) * sizeof(Field);
    uint32_t neighbours[STEP_COUNT];
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const Shift shift = shift_of(step);
        grid->offsets[step] = shift.down * grid->width + shift.across;
        neighbours[step] = ring_neighbours(grid->setup, step);
    }
    for (int32_t cell = 0; cell < plus_cells(grid->setup); cell++) {
        grid->numbers[grid_place(grid, cell)] = game->cells[cell];
    }
    for (uint32_t ring = 0; ring < RING_COUNT; ring++) {
        grid->splits[ring] = ring_splits(grid->setup, neighbours, ring);
    }
}

void field_init(const Grid *grid, Field *field) {
    memset(field, 0, grid->field_bytes);
    uint8_t *degrees = field_degrees(grid, field);
    for (int32_t cell = 0; cell < plus_cells(grid->setup); cell++) {
        const int32_t place = grid_place(grid, cell);
        if (grid->numbers[place] == DOT) {
            continue;
        }
        field[place / grid->width] |= grid_column_bit(grid, place);
        degrees[place] = DEGREE_ALONE;
        for (Step step = STEP_UP; step < plus_steps(grid->setup); step++) {
            if (grid->numbers[place + grid->offsets[step]] != DOT) {
                degrees[place]++;
            }
        }
    }
}

void field_take(const Grid *grid, Field *field, int32_t place) {
    uint8_t *degrees = field_degrees(grid, field);
    field[place / grid->width] &= ~grid_column_bit(grid, place);
    degrees[place] = DEGREE_TAKEN;
    for (Step step = STEP_UP; step < plus_steps(grid->setup); step++) {
        const int32_t neighbour = place + grid->offsets[step];
        if (degrees[neighbour] != DEGREE_TAKEN) {
            degrees[neighbour]--;
        }
    }
}

/* Adds the free cells of a row that touch the piece. Returns whether there were any. */
static bool spread(const Grid *grid, const Field *field, Piece *piece, int32_t row) {
    const uint64_t free = field[row];
    uint64_t near = piece->rows[row - 1] | piece->rows[row + 1];
    if (grid->setup->diagonals) {
        near |= near << 1 | near >> 1;
    }
    uint64_t reached = (piece->rows[row] | near) & free;
    const uint64_t beside = (reached << 1 | reached >> 1) & free & ~reached;
    if (reached == piece->rows[row] && beside == 0) {
        return false;
    }
    /* A carry runs up through the free cells; doubling shifts run down. */
    reached |= ((free + reached) ^ free) & free;
    uint64_t open = free;
    for (int32_t span = 1; span < grid->setup->size; span *= 2) {
        reached |= open & (reached >> span);
        open &= open >> span;
    }
    piece->rows[row] = reached;
    return true;
}

void field_piece(const Grid *grid, const Field *field, int32_t place, Piece *piece) {
    memset(piece->rows, 0, (size_t)grid->width * sizeof piece->rows[0]);
    piece->rows[place / grid->width] = grid_column_bit(grid, place);
    bool grew = true;
    while (grew) {
        grew = false;
        for (int32_t row = 1; row <= grid->setup->size; row++) {
            grew |= spread(grid, field, piece, row);
        }
        for (int32_t row = grid->setup->size; row >= 1; row--) {
            grew |= spread(grid, field, piece, row);
        }
    }
}

void field_keep_only(const Grid *grid, Field *field, const Piece *piece) {
    uint8_t *degrees = field_degrees(grid, field);
    for (int32_t row = 1; row <= grid->setup->size; row++) {
        for (uint64_t outside = field[row] & ~piece->rows[row]; outside != 0;
             outside &= outside - 1) {
            degrees[grid_first_place(grid, row, outside)] = DEGREE_TAKEN;
        }
        field[row] &= piece->rows[row];
    }
}
