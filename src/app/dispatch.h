/* From what is typed to the command that it runs. */
#ifndef APP_DISPATCH_H
#define APP_DISPATCH_H

#include "app/screen.h"

Typeahead *typeahead_create(void);
void typeahead_destroy(Typeahead *typeahead);

/* At the end of input a word needs nothing after it. Returns whether there was one. */
bool dispatch_last_word(Screen *screen);

/* Whether a command waits whose time has come. */
bool dispatch_has_more(const Screen *screen);

/* Runs the next waiting command if its time has come, and returns whether it did. */
bool dispatch_waiting(Screen *screen);

/* False while keys should stay unread. */
bool dispatch_wants_keys(const Screen *screen);

#endif
