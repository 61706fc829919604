#ifndef APP_LINE_EDIT_H
#define APP_LINE_EDIT_H

#include "term/input.h"

enum { LINE_LIMIT = 4096 };

/* Adds a typed character or a paste to a line, or takes a character off for Backspace. */
void line_edit(Text *line, Event key);

/* The same for a text of many lines, which takes a paste as it is. False if that would pass
 * PASTE_LIMIT. */
bool text_edit(Text *text, Event key);

#endif
