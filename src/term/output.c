/* Writes to standard output and standard error, and remembers the first write that failed. */
#include "term/output.h"

#include "base/unicode.h"
#include "control.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/ioctl.h>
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

static void convert_to_ascii(Text *text) {
    Text plain = {0};
    text_add_ascii(&plain, text_string(text));
    text_free(text);
    *text = plain;
}

/* Formats a text, in ASCII if that is selected. The caller frees the result. */
PRINTF_LIKE(1, 0) static Text format_for_person(const char *format, va_list arguments) {
    Text text = {0};
    text_vprintf(&text, format, arguments);
    if (ascii_output) {
        convert_to_ascii(&text);
    }
    return text;
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Text text = format_for_person(format, arguments);
    va_end(arguments);
    progress_clear();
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
    progress_clear();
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

enum { BAR_WIDTH = 20, MAX_LINE_WIDTH = 79 };

static bool bar_is_hidden;
static Millis next_redraw; /* 0 until the work starts */
static int32_t width_drawn;

void progress_set_hidden(bool hidden) {
    bar_is_hidden = hidden;
}

/* A line that reached the last column could wrap, and each redraw would then scroll. */
static int32_t line_width(void) {
    struct winsize size;
    const bool is_known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return is_known ? min32(size.ws_col - 1, MAX_LINE_WIDTH) : MAX_LINE_WIDTH;
}

void progress_show(double done, const char *format, ...) {
    const Millis now = clock_now();
    if (next_redraw == 0) {
        next_redraw = now + PROGRESS_DELAY;
    }
    if (now < next_redraw) {
        return;
    }
    next_redraw = now + PROGRESS_INTERVAL;
    if (bar_is_hidden || !isatty(STDERR_FILENO)) {
        return;
    }
    const int32_t percent = clamp32((int32_t)(done * 100), 0, 100);
    Text line = {0};
    text_printf(&line, "[%-*.*s] %3d%% ", BAR_WIDTH, percent * BAR_WIDTH / 100,
                "####################", percent);
    va_list arguments;
    va_start(arguments, format);
    Text label = format_for_person(format, arguments);
    va_end(arguments);
    width_drawn = line_width();
    text_padded(&line, text_string(&label), width_drawn - (int32_t)line.length);
    const char *end = line.data;
    for (int32_t column = 0; column < width_drawn && *end != '\0'; column++) {
        utf8_next_grapheme(&end);
    }
    /* The cursor goes back, so that the echo of a key cannot wrap the line either. */
    fprintf(stderr, "\r%.*s\r", (int)(end - line.data), line.data);
    text_free(&label);
    text_free(&line);
}

void progress_clear(void) {
    if (width_drawn > 0) {
        fprintf(stderr, "\r%*s\r", width_drawn, "");
    }
    width_drawn = 0;
    next_redraw = 0;
}
