/* The buffer of control sequences on their way to the terminal. */
#include "control.h"

#include "base/clock.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

enum { FLUSH_SIZE = 16 * 1024, FINISH_TIMEOUT = 2 * SECOND };

static Text buffer;
static size_t written;  /* how much of the buffer has gone */
static int64_t earlier; /* how many bytes it held before it was last emptied */
static bool cursor_is_saved;

static void empty_buffer(void) {
    earlier += (int64_t)buffer.length;
    written = 0;
    text_free(&buffer);
}

bool control_is_pending(void) {
    return written < buffer.length;
}

/* O_NONBLOCK is cleared again at once, because the shell shares the open file. */
void control_flush(void) {
    if (!control_is_pending()) {
        return;
    }
    const int flags = fcntl(STDOUT_FILENO, F_GETFL);
    fcntl(STDOUT_FILENO, F_SETFL, flags | O_NONBLOCK);
    const ssize_t count = write(STDOUT_FILENO, buffer.data + written, buffer.length - written);
    const bool is_gone = count < 0 && errno != EAGAIN && errno != EINTR;
    fcntl(STDOUT_FILENO, F_SETFL, flags);
    written += count > 0 ? (size_t)count : 0;
    if (is_gone || !control_is_pending()) {
        empty_buffer();
    }
}

void control_finish(void) {
    const Millis deadline = clock_now() + FINISH_TIMEOUT;
    for (control_flush(); control_is_pending() && clock_now() < deadline; control_flush()) {
        poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, clock_timeout(deadline));
    }
    if (control_is_pending()) {
        tcflush(STDOUT_FILENO, TCOFLUSH);
        empty_buffer();
        text_add(&buffer, "\033\\"); /* ends any image that has been cut short */
        control_flush();
        empty_buffer();
    }
}

/* The terminal can start on a large frame while the rest is being drawn. */
static void flush_now_and_then(void) {
    static int64_t next_try;
    if (control_total() >= next_try) {
        next_try = control_total() + FLUSH_SIZE;
        control_flush();
    }
}

void control_send(const char *bytes, size_t count) {
    text_append(&buffer, bytes, count);
    flush_now_and_then();
}

void control_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&buffer, format, arguments);
    va_end(arguments);
    flush_now_and_then();
}

void control_send_base64(const char *bytes, size_t count) {
    enum { GROUP_BYTES = 3, GROUP_DIGITS = 4, DIGIT_BITS = 6, DIGIT_MASK = 63 };
    static const char digits[] = LETTERS DIGITS "+/";
    for (size_t at = 0; at < count; at += GROUP_BYTES) {
        uint32_t group = 0;
        for (size_t i = 0; i < GROUP_BYTES; i++) {
            group = group << CHAR_BIT | (at + i < count ? (uint8_t)bytes[at + i] : 0U);
        }
        for (size_t i = 0; i < GROUP_DIGITS; i++) {
            const size_t digit = group >> (GROUP_DIGITS - 1 - i) * DIGIT_BITS & DIGIT_MASK;
            text_char(&buffer, (char)(at + i <= count ? digits[digit] : '='));
        }
    }
    flush_now_and_then();
}

void control_move_cursor(int32_t x, int32_t y) {
    control_printf("%s\033[%d;%dH", cursor_is_saved ? "" : "\0337", y + 1, x + 1);
    cursor_is_saved = true;
}

void control_restore_cursor(void) {
    control_printf("%s", cursor_is_saved ? "\0338" : "");
    cursor_is_saved = false;
}

int64_t control_total(void) {
    return earlier + (int64_t)buffer.length;
}
