#include "plusminus/rules/grid.h"

#include "plusminus/rules/walk.h"

#include <stdlib.h>
#include <string.h>

/* Whether the neighbours that can be stepped to are joined through the free ring alone. */
static bool ring_splits(const PlusSetup *setup, uint32_t ring) {
    const uint32_t exits = ring & ((1U << plus_steps(setup)) - 1);
    uint32_t reached = exits & -exits;
    for (uint32_t known = 0; known != reached;) {
        known = reached;
        for (int32_t pair = 0; pair < STEP_COUNT * STEP_COUNT; pair++) {
            const int32_t from = pair / STEP_COUNT;
            const int32_t to = pair % STEP_COUNT;
            const int32_t across = abs(step_across[from] - step_across[to]);
            const int32_t down = abs(step_down[from] - step_down[to]);
            const bool touch = setup->diagonals ? max32(across, down) == 1 : across + down == 1;
            reached |= touch && (known >> from & 1) != 0 ? ring & 1U << to : 0;
        }
    }
    return (exits & ~reached) != 0;
}

void grid_init(Grid *grid, const PlusMinus *game) {
    memset(grid, 0, sizeof *grid);
    grid->setup = &game->setup;
    grid->width = game->setup.size + 2;
    const size_t width = (size_t)grid->width;
    grid->bytes = (width + (width * width + sizeof(Field) - 1) / sizeof(Field)) * sizeof(Field);
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        grid->offsets[step] = step_down[step] * grid->width + step_across[step];
    }
    for (int32_t cell = 0; cell < plus_cells(grid->setup); cell++) {
        grid->numbers[grid_place(grid, cell)] = game->cells[cell];
    }
    for (uint32_t ring = 0; ring < COUNT_OF(grid->splits); ring++) {
        grid->splits[ring] = ring_splits(grid->setup, ring);
    }
}

void field_init(const Grid *grid, Field *field) {
    memset(field, 0, grid->bytes);
    uint8_t *degrees = field_degrees(grid, field);
    for (int32_t cell = 0; cell < plus_cells(grid->setup); cell++) {
        const int32_t place = grid_place(grid, cell);
        if (grid->numbers[place] == DOT) {
            continue;
        }
        field[place / grid->width] |= UINT64_C(1) << cell % grid->setup->size;
        degrees[place] = 1;
        for (Step step = STEP_UP; step < plus_steps(grid->setup); step++) {
            degrees[place] =
                (uint8_t)(degrees[place] + (grid->numbers[place + grid->offsets[step]] != DOT));
        }
    }
}

void field_take(const Grid *grid, Field *field, int32_t place) {
    uint8_t *degrees = field_degrees(grid, field);
    field[place / grid->width] &= ~(UINT64_C(1) << (place % grid->width - 1));
    degrees[place] = 0;
    for (Step step = STEP_UP; step < plus_steps(grid->setup); step++) {
        uint8_t *degree = &degrees[place + grid->offsets[step]];
        *degree = (uint8_t)(*degree - (*degree > 0));
    }
}

/* Returns whether the row grew. */
static bool spread(const Grid *grid, const Field *field, Piece *piece, int32_t row) {
    const uint64_t free = field[row];
    uint64_t near = piece->rows[row - 1] | piece->rows[row + 1];
    near |= grid->setup->diagonals ? near << 1 | near >> 1 : 0;
    uint64_t reached = (piece->rows[row] | near) & free;
    if (reached == piece->rows[row] && ((reached << 1 | reached >> 1) & free & ~reached) == 0) {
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
    piece->rows[place / grid->width] = UINT64_C(1) << (place % grid->width - 1);
    for (bool grew = true; grew;) {
        grew = false;
        for (int32_t row = 1; row <= grid->setup->size; row++) {
            grew |= spread(grid, field, piece, row);
        }
        for (int32_t row = grid->setup->size; row >= 1; row--) {
            grew |= spread(grid, field, piece, row);
        }
    }
}
