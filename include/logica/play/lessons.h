/* Lógica Chinesa, taught by small boards. */
#ifndef LOGICA_PLAY_LESSONS_H
#define LOGICA_PLAY_LESSONS_H

#include "app/primer.h"
#include "logica/rules/board.h"

/* That of the standard game. */
extern const Primer logica_primer;

const Primer *logica_primer_for(Rule rule);

#endif
