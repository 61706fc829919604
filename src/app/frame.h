/* Drawing one frame of the full screen. */
#ifndef APP_FRAME_H
#define APP_FRAME_H

#include "app/screen.h"

/* Whether the window is large enough for the screen. */
bool frame_fits(Screen *top);

/* Draws the top screen, any screens that show through it, their messages, and the key bar. */
void frame_draw(Screen *top);

#endif
