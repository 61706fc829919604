/* Shows a Drawing in sixel. The terminal stores nothing for later, so the part of each tile that
 * has changed is painted whole, and sent as an opaque image of its own. */
#ifndef TERM_SIXEL_H
#define TERM_SIXEL_H

#include "drawing.h"

/* Sends what differs from the drawing that was shown last, with at most `max_colours` in each
 * image. It moves the cursor. A cell that has gone back to text is erased by that text. */
void sixel_show(const Drawing *drawing, int32_t max_colours);

/* Call this for cells that text has been written to, which erases any sixel there. */
void sixel_mark_erased(Rect cells);

/* Makes the next drawing be sent whole. */
void sixel_clear(void);

#endif
