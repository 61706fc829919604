/* Telling words from keys, on a line that may have both: see READ_MIXED. */
#ifndef APP_MIXED_LINE_H
#define APP_MIXED_LINE_H

#include "app/screen.h"
#include "base/utf8.h"

/* Moves the next word of `*line` to `word`, and returns whether there was one. It sets
 * `*after_colon` when it passes a colon. */
bool mixed_take_word(const char **line, Text *word, bool *after_colon);

/* The command that `word` names, or NULL if it is to be taken as keys. */
const Command *mixed_command(const Screen *screen, const char *word, bool after_colon);

/* Finds the first part of a line that is neither a command nor keys. */
bool mixed_find_unknown(const Screen *screen, const char *line, Excerpt *unknown);

/* Letters that a person has run together may be a word, so the screen is asked about them. */
bool mixed_allows_keys(Screen *screen, const char *keys, Error *why);

#endif
