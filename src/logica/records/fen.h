/* A position in the FEN tag of PGN: rows from 8 down to 1, `p` for black and `P` for white. */
#ifndef LOGICA_RECORDS_FEN_H
#define LOGICA_RECORDS_FEN_H

#include "base/text.h"
#include "logica/rules/rules.h"

/* The cells alone. Returns what follows them, or NULL. */
const char *fen_scan_cells(const char *text, Squares armies[2]);
bool fen_scan(const char *text, Position *position);
void fen_format(Position position, Text *out);

#endif
