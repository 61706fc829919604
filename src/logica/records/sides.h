/* The names and symbols that people give the two sides. */
#ifndef LOGICA_RECORDS_SIDES_H
#define LOGICA_RECORDS_SIDES_H

#include "logica/rules/rules.h"

/* An army on a board, such as `X` or `○`, at the start of `text`. Returns its length, or 0. */
size_t army_scan(const char *text, Side *side);

/* The side to move at the start of `text`: `X`, `Black`, `white to play`. Likewise. */
size_t mover_scan(const char *text, Side *side);

/* `O to move` and the like, anywhere in `text`. */
bool mover_find(const char *text, Side *side);

/* Whether a clause of `text` starts with a side and then `words`. */
bool side_opens_clause(const char *text, const char *words, Side *side);

#endif
