#ifndef LOGICA_PLAY_PAUSE_H
#define LOGICA_PLAY_PAUSE_H

#include "app/screen.h"

/* Covers a match's screen, which is all that it takes to stop its clocks and its machine. */
void pause_run(Screen *match);

#endif
