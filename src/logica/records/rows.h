/* One row of a drawn board, however it is ruled: `3 - X O -`, `|X|O| |`, `--XO--`, `12,7,,o`. */
#ifndef LOGICA_RECORDS_ROWS_H
#define LOGICA_RECORDS_ROWS_H

#include "logica/rules/rules.h"

/* Eight cells, the row's number on each side, and the start of a remark such as `O to move`. */
enum { ROW_MOST_CELLS = BOARD_SIDE + 4 };

/* A star is a black army, unless the board has others: then it marks a legal square. */
typedef enum { CELL_EMPTY, CELL_BLACK, CELL_WHITE, CELL_STAR, CELL_NUMBER } CellKind;

typedef struct {
    CellKind kind;
    int32_t number;
} Cell;

typedef struct {
    Cell cells[ROW_MOST_CELLS];
    int32_t count;
    bool has_words; /* after the cells */
} Row;

/* False for a line that is no row. Its number, if it has one, counts as a cell. */
bool row_scan(const char *line, Row *row);

/* Whether a line is mostly single symbols, as a row would be in symbols that we do not know. */
bool row_is_suggested(const char *line);

#endif
