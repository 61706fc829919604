/* Noughts and crosses: the smallest possible game, and the template for a new one. */
#ifndef NOUGHTS_RULES_H
#define NOUGHTS_RULES_H

#include "game/game.h"

enum { SIDE = 3, CELLS = SIDE * SIDE, NO_CELL = -1, EMPTY = '.', PERSON = 'X', MACHINE = 'O' };

typedef struct {
    char cells[CELLS];
    char turn;
    char winner;   /* or EMPTY */
    bool is_drawn; /* by agreement */
    int32_t moves;
} Noughts;

extern const GameType noughts_type;

/* The cell that `text` starts by naming, from a1 to c3, or NO_CELL. */
int32_t noughts_cell(const char *text);
MoveText noughts_cell_name(int32_t cell);

#endif
