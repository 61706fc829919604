/* A review beside the board: a graph of the lead, and the worst moves. */
#ifndef LOGICA_STUDY_REVIEW_PANEL_H
#define LOGICA_STUDY_REVIEW_PANEL_H

#include "logica/engine/study.h"
#include "term/widgets.h"

enum { REVIEW_PANEL_ROWS = 15 };

/* `shown` plies are on the board. */
void review_panel_draw(Rect panel, const Review *review, int32_t shown);

#endif
