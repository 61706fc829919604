/* Writes to standard output and standard error, and remembers the first write that failed. */
#include "term/output.h"

#include "base/clock.h"
#include "base/unicode.h"
#include "control.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

static bool ascii_output;
static int first_errno;

void output_set_ascii(bool ascii) {
    ascii_output = ascii;
}

static void check_output(int result) {
    if (result < 0 && first_errno == 0) {
        first_errno = errno;
    }
}

void output_add(const char *text) {
    check_output(fputs(text, stdout));
}

void output_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    check_output(vprintf(format, arguments));
    va_end(arguments);
}

void output_flush(void) {
    check_output(fflush(stdout));
}

int output_failure(void) {
    return first_errno;
}

/* Formats a text, in ASCII if that is selected. The caller frees the result. */
PRINTF_LIKE(1, 0) static Text format_for_person(const char *format, va_list arguments) {
    Text text = {0};
    text_vprintf(&text, format, arguments);
    if (!ascii_output) {
        return text;
    }
    Text plain = {0};
    for (const char *next = text_string(&text); *next != '\0';) {
        text_char(&plain, unicode_to_ascii(utf8_next_grapheme(&next)));
    }
    text_free(&text);
    return plain;
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Text text = format_for_person(format, arguments);
    va_end(arguments);
    output_add(text_string(&text));
    text_free(&text);
}

void say_line(Text *text) {
    if (text->length > 0) {
        say("%s\n", text->data);
    }
    text_truncate(text, 0);
}

void print_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Text text = format_for_person(format, arguments);
    va_end(arguments);
    output_flush();
    fprintf(stderr, "tabuleiro: %s\n", text_string(&text));
    text_free(&text);
}

/* The bell waits its turn, or it could land in the middle of an image. */
void ring_bell(void) {
    if (isatty(STDOUT_FILENO)) {
        output_flush();
        control_printf("\a");
        control_flush();
    }
}

enum { BAR_WIDTH = 20, LABEL_WIDTH = 48, REDRAW_INTERVAL = 100 };

static Millis next_redraw;
static bool bar_is_visible;

void progress_show(double done, const char *format, ...) {
    const Millis now = clock_now();
    if (now < next_redraw) {
        return;
    }
    /* Work that ends within the first interval shows nothing. */
    const bool first = next_redraw == 0;
    next_redraw = now + REDRAW_INTERVAL;
    if (first || !isatty(STDERR_FILENO)) {
        return;
    }
    char label[2 * LABEL_WIDTH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label, sizeof label, format, arguments);
    va_end(arguments);
    /* The label is made ASCII, so that its padding is right in any locale. */
    size_t length = 0;
    for (const char *at = label; *at != '\0';) {
        label[length++] = unicode_to_ascii(utf8_next(&at));
    }
    label[length] = '\0';
    const int32_t percent = clamp32((int32_t)(done * 100), 0, 100);
    fprintf(stderr, "\r[%-*.*s] %3d%% %-*.*s", BAR_WIDTH, percent * BAR_WIDTH / 100,
            "####################", percent, LABEL_WIDTH, LABEL_WIDTH, label);
    bar_is_visible = true;
}

void progress_clear(void) {
    if (bar_is_visible) {
        fprintf(stderr, "\r%*s\r", BAR_WIDTH + LABEL_WIDTH + 8, "");
    }
    bar_is_visible = false;
    next_redraw = 0;
}
