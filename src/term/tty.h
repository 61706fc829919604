/* The terminal's line settings, under curses or without it. Where standard input is not a terminal,
 * these do nothing. */
#ifndef TERM_TTY_H
#define TERM_TTY_H

#include "base/common.h"

/* Puts our settings in force, and the user's back. Either may be called twice. */
void tty_take(void);
void tty_give_back(void);

/* Whether our terminal settings hand over each key at once, rather than whole lines. */
void tty_key_by_key(bool on);

/* Whether they echo nothing of a line but its end. */
void tty_hide_typing(bool on);

/* Whether input is a terminal that hands over whole lines. */
bool tty_edits_lines(void);

#endif
