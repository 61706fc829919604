/* The buffer of control sequences on their way to the terminal. */
#include "control.h"

#include "base/files.h"
#include "base/text.h"

#include <limits.h>
#include <unistd.h>

enum { FLUSH_SIZE = 16 * 1024 };

static Text buffer;
static int64_t flushed;
static bool cursor_is_saved;

void control_flush(void) {
    write_all(STDOUT_FILENO, buffer.data, buffer.length);
    flushed += (int64_t)buffer.length;
    text_truncate(&buffer, 0);
}

static void flush_if_full(void) {
    if (buffer.length >= FLUSH_SIZE) {
        control_flush();
    }
}

void control_send(const char *bytes, size_t count) {
    text_append(&buffer, bytes, count);
    flush_if_full();
}

void control_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&buffer, format, arguments);
    va_end(arguments);
    flush_if_full();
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
    flush_if_full();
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
    return flushed + (int64_t)buffer.length;
}
