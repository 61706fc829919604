/* How the study board is drawn. */
#ifndef LOGICA_STUDY_VIEW_H
#define LOGICA_STUDY_VIEW_H

#include "app/screen.h"

void study_draw(Screen *screen, Rect area);

#endif
