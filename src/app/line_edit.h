/* Adding typed and pasted text to what has been typed so far. */
#ifndef APP_LINE_EDIT_H
#define APP_LINE_EDIT_H

#include "term/input.h"

/* Room for the longest comment with the word of its command, or for a whole game of +-. */
enum { LINE_LIMIT = 64 * 1024 };

/* The colon is one, so that what works on the full screen works in line mode too. */
#define WORD_GAPS " ,:"
#define WORD_ENDS WORD_GAPS "\n"

/* Both add a typed character or a paste, or take a character off for Backspace. They return false,
 * and change nothing, if the text would pass `limit` bytes. The first makes a paste one clean line,
 * and the second takes it as it is. */
bool line_edit(Text *line, Event key, size_t limit);
bool text_edit(Text *text, Event key, size_t limit);

#endif
