/* The chapters of the journey, in words. */
#ifndef PLUSMINUS_PLAY_CHAPTERS_H
#define PLUSMINUS_PLAY_CHAPTERS_H

#include "plusminus/rules/journey.h"

const char *chapter_title(Chapter chapter);

/* What it teaches, in two lines at most. */
const char *chapter_idea(Chapter chapter);

#endif
