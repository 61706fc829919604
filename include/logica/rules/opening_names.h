/* The names that players give to openings of the standard game. */
#ifndef LOGICA_RULES_OPENING_NAMES_H
#define LOGICA_RULES_OPENING_NAMES_H

#include "logica/rules/rules.h"

typedef struct {
    const char *name; /* to be translated when shown, though most names need no translation */
    const char *moves;
} NamedOpening;

/* Sorted by English name. The list ends with a NULL name. */
extern const NamedOpening named_openings[];

/* Returns the name of the position after `plies`, in any symmetry and by any order of moves, or
 * "". */
const char *opening_name_at(const LogicaGame *game, int32_t plies);

/* Returns the name of the latest named position within the first `plies`, or "". */
const char *opening_name_latest(const LogicaGame *game, int32_t plies);

#endif
