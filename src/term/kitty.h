/* Shows a Drawing with kitty's graphics protocol. Each sprite is sent once, as an image with
 * transparency, and is then placed, moved and removed for a few bytes. */
#ifndef TERM_KITTY_H
#define TERM_KITTY_H

#include "drawing.h"

/* Sends what differs from the drawing that was shown last. It moves the cursor. */
void kitty_show(const Drawing *drawing);

/* Deletes every image from the terminal. */
void kitty_clear(void);

#endif
