/* Lookup tables about the board's lines, for the kernels. */
#ifndef LOGICA_ENGINE_GEOMETRY_H
#define LOGICA_ENGINE_GEOMETRY_H

#include "logica/rules/board.h"

typedef struct {
    _Alignas(32) Squares rays[SQUARE_COUNT][LINE_COUNT];
    Squares diagonals[SQUARE_COUNT][2];
    Squares neighbours[SQUARE_COUNT];
    Squares odd_squares[16];        /* the quadrants named by a 4-bit set */
    uint8_t quadrant[SQUARE_COUNT]; /* one bit each */
    /* Armies captured along a full line, by the place played and the mover's armies in it. */
    uint8_t last_flips[RULE_COUNT][8][256];
} Geometry;

/* Valid after geometry_init(), which any thread may call any number of times. */
extern Geometry geometry;
void geometry_init(void);

#endif
