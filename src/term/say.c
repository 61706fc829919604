#include "term/say.h"

#include "base/unicode.h"
#include "base/utf8.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static bool ascii_output;
static int first_failure;

void say_in_ascii(bool ascii) {
    ascii_output = ascii;
}

static void check_output(int result) {
    if (result < 0 && first_failure == 0) {
        first_failure = errno;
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
    return first_failure;
}

/* The caller frees it. */
PRINTF_LIKE(1, 0) static Text words_for_a_person(const char *format, va_list arguments) {
    Text text = {0};
    text_vprintf(&text, format, arguments);
    if (!ascii_output) {
        return text;
    }
    Text plain = {0};
    for (const char *next = text_string(&text); *next != '\0';) {
        text_char(&plain, unicode_to_ascii(utf8_next_letter(&next)));
    }
    text_free(&text);
    return plain;
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Text text = words_for_a_person(format, arguments);
    va_end(arguments);
    output_add(text_string(&text));
    text_free(&text);
}

void say_line(Text *text) {
    if (text->length > 0) {
        say("%s\n", text->data);
    }
    text_cut(text, 0);
}

void complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Text text = words_for_a_person(format, arguments);
    va_end(arguments);
    output_flush();
    fprintf(stderr, "tabuleiro: %s\n", text_string(&text));
    text_free(&text);
}

void ring_bell(void) {
    if (isatty(STDOUT_FILENO)) {
        output_add("\a");
        output_flush();
    }
}
