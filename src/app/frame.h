/* One frame of the full screen: the screen on top, what shows through it, and its key bar. */
#ifndef APP_FRAME_H
#define APP_FRAME_H

#include "app/screen.h"

bool frame_fits(Screen *top);
void frame_draw(Screen *top);

#endif
