/* How first sums are drawn, and how line mode says them. */
#ifndef PLUSMINUS_PLAY_SUMS_VIEW_H
#define PLUSMINUS_PLAY_SUMS_VIEW_H

#include "app/screen.h"

enum { SUMS_LEAST_WIDTH = 26, SUMS_LEAST_HEIGHT = 11 };

void sums_draw(Screen *screen, Rect area);
void sums_say(Screen *screen);

#endif
