/* The names and symbols that people give the two sides. Each scanner looks at the start of `text`,
 * and returns the length of what it found, or 0. */
#ifndef LOGICA_RECORDS_SIDES_H
#define LOGICA_RECORDS_SIDES_H

#include "logica/rules/rules.h"

/* A disc on a board, such as `X` or `○`. */
size_t disc_scan(const char *text, Side *side);

/* `Black` or `White`, in English or Portuguese. */
size_t side_name_scan(const char *text, Side *side);

/* Either of those, as a word of its own. */
size_t side_scan(const char *text, Side *side);

/* The same, with any phrase such as `to move` after it. */
size_t mover_scan(const char *text, Side *side);

/* Whether `O to move`, `Turn: White` or the like is anywhere in `text`. */
bool mover_find(const char *text, Side *side);

/* As SGF and GGF name a side. */
static inline char side_letter(Side side) {
    return side == SIDE_BLACK ? 'B' : 'W';
}

#endif
