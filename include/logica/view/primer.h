/* The rules and tips on the help page, each illustrated by a small board. */
#ifndef LOGICA_VIEW_PRIMER_H
#define LOGICA_VIEW_PRIMER_H

#include "app/primer.h"
#include "logica/rules/board.h"

/* The primer of the standard game. */
extern const Primer logica_primer;

const Primer *logica_primer_for(Rule rule);

#endif
