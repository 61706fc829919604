/* A board drawn in eight rows, however it is ruled: `3 - X O -`, `|X|O| |`, `--XO--`, `12,7,,o`.
 * Numbers on its squares are moves, in that order, as on a score sheet. */
#ifndef LOGICA_RECORDS_DIAGRAM_H
#define LOGICA_RECORDS_DIAGRAM_H

#include "position.h"

/* A cell is a number from 0 to 99, or one of these. A star is a black disc, unless the board has
 * others: then it marks a legal square. */
typedef enum { CELL_EMPTY = -1, CELL_BLACK = -2, CELL_WHITE = -3, CELL_STAR = -4 } Cell;

/* Eight cells, the row's number on each side, and the start of a remark such as `O to move`. */
enum { ROW_MOST_CELLS = BOARD_SIDE + 4 };

typedef struct {
    int8_t cells[ROW_MOST_CELLS];
    int8_t count;
    bool has_words; /* after the cells */
} Row;

/* Lines that look like rows, gathered until it is known whether they make a board. Starts as {0}.
 */
typedef struct {
    Row rows[BOARD_SIDE];
    int32_t count;
    int32_t borders;       /* lines since the last row */
    bool has_border_above; /* a blank row that a ninth pushed out */
    bool has_extra_row;
    bool is_unreadable; /* some row is in symbols that we do not know */
    PositionText position;
} Diagram;

/* Whether a line is blank, or only a border or the column letters of a board. */
bool diagram_is_border(const char *line);

/* Takes a normalized line, if it is the next row or a border after one. */
bool diagram_add(Diagram *diagram, const char *line);

/* Whether the rows are meant as a board. If so, diagram->position is filled in, as far as they give
 * the side to move. */
bool diagram_finish(Diagram *diagram);

/* Starts the game with that position, and plays any numbers. */
void diagram_apply(const Diagram *diagram, Builder *builder);

#endif
