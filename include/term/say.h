/* Writing lines: to standard output in line mode, and to standard error. */
#ifndef TERM_SAY_H
#define TERM_SAY_H

#include "base/text.h"

/* From now on, accents are dropped. */
void say_in_ascii(bool ascii);

void say(const char *format, ...) PRINTF_LIKE(1, 2);

/* Output for scripts, which keeps its accents. */
void output_add(const char *text);
void output_printf(const char *format, ...) PRINTF_LIKE(1, 2);
void output_flush(void);

/* The errno of the first write to standard output that failed, or 0. stdio forgets it. */
int output_failure(void);

/* Says `text` on a line of its own, unless it is empty, and empties it. */
void say_line(Text *text);

/* One line on standard error, after the program's name. */
void complain(const char *format, ...) PRINTF_LIKE(1, 2);

/* Silent unless standard output is a terminal. */
void ring_bell(void);

#endif
