/* A study's table of contents: each variation and each comment, to jump to. */
#ifndef LOGICA_STUDY_OUTLINE_H
#define LOGICA_STUDY_OUTLINE_H

#include "state.h"

void outline_show(Screen *screen);

#endif
