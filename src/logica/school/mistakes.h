/* Exercises made of the player's own mistakes. */
#ifndef LOGICA_SCHOOL_MISTAKES_H
#define LOGICA_SCHOOL_MISTAKES_H

#include "notebook.h"

typedef enum { GATHER_DONE, GATHER_NO_GAME, GATHER_CANCELLED } GatherResult;

/* Reviews the latest finished game of the filter's rules that is not yet reviewed, and notes the
 * player's worst moves in it. */
GatherResult mistakes_gather(Notebook *notebook, CardFilter filter);

#endif
