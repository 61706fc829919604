/* Control sequences that go to the terminal directly, and not through curses. They are buffered,
 * so flush them before curses next writes. */
#ifndef TERM_CONTROL_H
#define TERM_CONTROL_H

#include "base/common.h"

void control_send(const char *bytes, size_t count);
void control_printf(const char *format, ...) PRINTF_LIKE(1, 2);
void control_send_base64(const char *bytes, size_t count);
void control_flush(void);

/* Curses must find the cursor where it left it, so restore it after any number of moves. */
void control_move_cursor(int32_t x, int32_t y);
void control_restore_cursor(void);

/* Returns how many bytes have been sent since the program started. */
int64_t control_total(void);

#endif
