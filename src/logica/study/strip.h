/* The line on show as one row of moves, each with the others that could stand in its place. A click
 * on any goes there. */
#ifndef LOGICA_STUDY_STRIP_H
#define LOGICA_STUDY_STRIP_H

#include "state.h"

void strip_draw(Study *study, Rect row);

#endif
