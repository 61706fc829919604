/* The names that players give to openings of the standard game. */
#ifndef LOGICA_RULES_OPENING_NAMES_H
#define LOGICA_RULES_OPENING_NAMES_H

#include "logica/rules/rules.h"

typedef struct {
    const char *name; /* translated where it is shown, though most are the same in any language */
    const char *moves;
} NamedOpening;

/* In the order of their English names. The last has none. */
extern const NamedOpening named_openings[];

/* The name of the position after `plies`, however it was reached, mirrored or turned; or "". */
const char *opening_name_at(const Logica *game, int32_t plies);

/* That of the latest position up to there that has one; or "". */
const char *opening_name_by(const Logica *game, int32_t plies);

#endif
