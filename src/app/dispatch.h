/* Turning typed keys and text into commands, and editing the text that is being typed. */
#ifndef APP_DISPATCH_H
#define APP_DISPATCH_H

#include "app/screen.h"
#include "term/input.h"

Typeahead *typeahead_create(void);
void typeahead_destroy(Typeahead *typeahead);

/* Ends the line that is being typed, as at the end of input. Returns false if it was empty. */
bool dispatch_partial_line(Screen *screen);

/* Whether a waiting command is ready to run. */
bool dispatch_has_more(const Screen *screen);

/* Runs the next waiting command if it is ready, and returns whether it did. */
bool dispatch_waiting(Screen *screen);

/* False while keys should stay unread. */
bool dispatch_wants_keys(const Screen *screen);

/* The longest line of input. It holds a `comment` command of the greatest length, or a whole game
 * of +-. */
enum { LINE_LIMIT = 64 * 1024 };

/* The characters that separate words. The colon is among them, so that `:undo` also works in line
 * mode. */
#define WORD_GAPS " ,:"
#define WORD_ENDS WORD_GAPS "\n"

/* Each adds a typed character or a paste, or erases a character for Backspace. They return false,
 * and change nothing, if the text would pass `limit` bytes. line_edit() turns a paste into one
 * printable line, and text_edit() keeps it as it is. */
bool line_edit(Text *line, Event key, size_t limit);
bool text_edit(Text *text, Event key, size_t limit);

#endif
