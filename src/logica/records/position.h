/* A position on one line, after any label: 64 cells as in OBF, the `[8 ... *]` of the game servers,
 * or a FEN. */
#ifndef LOGICA_RECORDS_POSITION_H
#define LOGICA_RECORDS_POSITION_H

#include "builder.h"

typedef struct {
    Squares discs[2];
    int32_t cells; /* 0 for a FEN that is not of 8 by 8 */
    bool has_mover;
    Side mover;
    const char *start;
    const char *rest; /* of the line, after the side to move */
} PositionText;

/* Whether a normalized line holds a position, or plainly tries to. */
bool position_find(const char *line, PositionText *position);

/* Starts the game there, or fails it and says what the position lacks. */
void position_apply(const PositionText *position, Builder *builder);

/* Reads what follows it: moves, or a remark. Returns as movetext_read() does. */
const char *position_read_rest(const PositionText *position, Builder *builder);

/* As PGN has it: rows from 8 down to 1, `p` for Black and `P` for White. */
void position_write_fen(Position position, Text *out);

#endif
