/* Output without curses: line mode and scripts on standard output, and errors and a progress bar on
 * standard error. */
#ifndef TERM_OUTPUT_H
#define TERM_OUTPUT_H

#include "base/clock.h"
#include "base/text.h"

/* Makes say() and print_error() write ASCII, by dropping accents. */
void output_set_ascii(bool ascii);

/* Writes text that is meant for a person to standard output. */
void say(const char *format, ...) PRINTF_LIKE(1, 2);

/* Passes `text` to say() as one line, unless it is empty, and then empties it. */
void say_line(Text *text);

/* These functions write data that is meant for a script to standard output. Accents are always
 * kept. */
void output_add(const char *text);
void output_printf(const char *format, ...) PRINTF_LIKE(1, 2);
void output_flush(void);

/* Returns the errno of the first failed write to standard output, or 0. stdio does not keep it. */
int output_failure(void);

/* Writes one line to standard error, after the program's name. */
void print_error(const char *format, ...) PRINTF_LIKE(1, 2);

/* Rings the bell if standard output is a terminal. */
void ring_bell(void);

/* Work that ends within the delay shows no progress, which would only flicker. */
enum { PROGRESS_DELAY = SECOND / 2, PROGRESS_INTERVAL = SECOND / 10 };

/* Shows a one-line progress bar if standard error is a terminal. `done` runs from 0 to 1. The delay
 * counts from the first call after the bar was cleared, which say() and print_error() also do. */
void progress_show(double done, const char *format, ...) PRINTF_LIKE(2, 3);
void progress_clear(void);

/* Turns the bar off, since a screen reader would read out each redraw. */
void progress_set_hidden(bool hidden);

#endif
