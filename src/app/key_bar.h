#ifndef APP_KEY_BAR_H
#define APP_KEY_BAR_H

#include "app/screen.h"

/* The rows of the screen's table that have a label and work now. Each is a button too. */
void key_bar_draw(const Screen *screen, Rect area);

#endif
