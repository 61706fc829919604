/* Beside the study board, from the top: who leads, the best line, the graph, what others played,
 * and the worst moves. */
#ifndef LOGICA_STUDY_PANEL_H
#define LOGICA_STUDY_PANEL_H

#include "state.h"

void panel_draw(Study *study, Rect area);

#endif
