#ifndef APP_SECTION_H
#define APP_SECTION_H

#include "app/page.h"

/* The widest that a page is in `area`. */
int32_t section_width(Rect area);

/* Draws from the top of `column`, in as many rows as it needs, and returns how many. A column with
 * no height is only measured. */
int32_t section_draw(const Section *section, Rect column);
void section_say(const Section *section, bool with_boards);

#endif
