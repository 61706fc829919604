#include "term/say.h"

#include "base/utf8.h"

#include <stdio.h>
#include <unistd.h>

static bool ascii_output;

void say_in_ascii(bool ascii) {
    ascii_output = ascii;
}

PRINTF_LIKE(2, 0) static void write_text(FILE *stream, const char *format, va_list arguments) {
    Text text = {0};
    text_vprintf(&text, format, arguments);
    if (ascii_output) {
        Text plain = {0};
        for (const char *next = text_string(&text); *next != '\0';) {
            text_char(&plain, utf8_to_ascii(utf8_next(&next)));
        }
        text_free(&text);
        text = plain;
    }
    fputs(text_string(&text), stream);
    text_free(&text);
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_text(stdout, format, arguments);
    va_end(arguments);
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
    fflush(stdout);
    fputs("tabuleiro: ", stderr);
    write_text(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

void ring_bell(void) {
    if (isatty(STDOUT_FILENO)) {
        putchar('\a');
        fflush(stdout);
    }
}
