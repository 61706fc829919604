/* Control sequences that go to the terminal directly, and not through curses. They wait in a buffer
 * for as long as the terminal takes no output, since a frame of pictures can fill a
 * pseudo-terminal, and a blocking write would hold up keys, clocks and signals. Curses must not
 * write until the buffer is empty. */
#ifndef TERM_CONTROL_H
#define TERM_CONTROL_H

#include "base/common.h"

void control_send(const char *bytes, size_t count);
void control_printf(const char *format, ...) PRINTF_LIKE(1, 2);
void control_send_base64(const char *bytes, size_t count);

/* Writes as much as the terminal takes at once. */
void control_flush(void);
bool control_is_pending(void);

/* Empties the buffer. If the terminal has not taken it all within two seconds, all output that is
 * on its way is discarded. */
void control_finish(void);

/* Curses must find the cursor where it left it, so restore it after any number of moves. */
void control_move_cursor(int32_t x, int32_t y);
void control_restore_cursor(void);

/* Returns how many bytes have been put in the buffer since the program started. */
int64_t control_total(void);

#endif
