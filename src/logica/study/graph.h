/* Black's lead through the line on show, with a scale. A click on it goes to that move. */
#ifndef LOGICA_STUDY_GRAPH_H
#define LOGICA_STUDY_GRAPH_H

#include "state.h"

/* The last row marks the mistakes and the move on show. Those above it must be even in number. */
void graph_draw(Study *study, Rect area);

#endif
