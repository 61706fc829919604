/* The growable string, and helpers for C strings. */
#include "base/text.h"

#include "base/unicode.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SHORT_LENGTH = 256 }; /* shorter output is formatted in one pass */

static void reserve(Text *text, size_t extra) {
    if (text->data == NULL || text->length + extra >= text->capacity) {
        text->capacity = 2 * (text->length + extra) + 32;
        text->data = reallocate(text->data, text->capacity, 1);
    }
}

void text_append(Text *text, const char *bytes, size_t count) {
    reserve(text, count);
    memcpy(text->data + text->length, bytes, count);
    text->length += count;
    text->data[text->length] = '\0';
}

void text_add(Text *text, const char *string) {
    text_append(text, string, strlen(string));
}

void text_char(Text *text, char character) {
    text_append(text, &character, 1);
}

void text_utf8(Text *text, uint32_t code) {
    char bytes[UTF8_MAX];
    text_append(text, bytes, utf8_encode(code, bytes));
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
    /* "%s" is a common way to pass on a long text, and vsnprintf() would be slow to measure it. */
    if (strcmp(format, "%s") == 0) {
        text_add(text, va_arg(arguments, const char *));
        return;
    }
    char short_text[SHORT_LENGTH];
    va_list copy;
    va_copy(copy, arguments);
    const int length = vsnprintf(short_text, sizeof short_text, format, arguments);
    if (length >= SHORT_LENGTH) {
        reserve(text, (size_t)length);
        vsnprintf(text->data + text->length, (size_t)length + 1, format, copy);
        text->length += (size_t)length;
    } else if (length > 0) {
        text_append(text, short_text, (size_t)length);
    }
    va_end(copy);
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_vsentence(Text *text, const char *format, va_list arguments) {
    if (text->length > 0 && text->data[text->length - 1] != '\n') {
        text_char(text, ' ');
    }
    text_vprintf(text, format, arguments);
}

void text_sentence(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vsentence(text, format, arguments);
    va_end(arguments);
}

void text_padded(Text *text, const char *string, int32_t width) {
    text_printf(text, "%s%*s", string, max32(width - utf8_count_graphemes(string), 0), "");
}

void text_truncate(Text *text, size_t length) {
    if (length < text->length) {
        text->length = length;
        text->data[length] = '\0';
    }
}

void text_drop_front(Text *text, size_t count) {
    memmove(text->data, text->data + count, text->length - count);
    text_truncate(text, text->length - count);
}

void text_free(Text *text) {
    free(text->data);
    *text = (Text){0};
}

char *text_string(Text *text) {
    text_add(text, "");
    return text->data;
}

void string_copy(char *out, size_t size, const char *string) {
    const size_t length = utf8_fit(string, size - 1);
    memmove(out, string, length);
    out[length] = '\0';
}

uint64_t string_hash(const char *string) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (; *string != '\0'; string++) {
        hash = (hash ^ (uint8_t)*string) * UINT64_C(0x100000001b3);
    }
    return hash;
}

char *string_lower(char *string) {
    for (char *letter = string; *letter != '\0'; letter++) {
        *letter = ascii_lower(*letter);
    }
    return string;
}

char *next_field(char **rest, char separator) {
    char *field = *rest;
    if (field != NULL) {
        char *end = strchr(field, separator);
        *rest = end != NULL ? end + 1 : NULL;
        if (end != NULL) {
            *end = '\0';
        }
    }
    return field;
}

char *next_word(char **rest) {
    char *word = *rest + strspn(*rest, WHITE_SPACE);
    *rest = word + strcspn(word, WHITE_SPACE);
    if (**rest != '\0') {
        *(*rest)++ = '\0';
    }
    return *word != '\0' ? word : NULL;
}

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

char *trim(char *string) {
    while (is_blank(*string)) {
        string++;
    }
    size_t length = strlen(string);
    while (length > 0 && is_blank(string[length - 1])) {
        length--;
    }
    string[length] = '\0';
    return string;
}

bool has_word_starting_with(const char *text, const char *start) {
    for (const char *at = text; (at = strstr(at, start)) != NULL; at++) {
        if (at == text || !isalnum((unsigned char)at[-1])) {
            return true;
        }
    }
    return false;
}

int32_t word_index(const char *const *words, const char *word) {
    for (int32_t i = 0; word != NULL && words[i] != NULL; i++) {
        if (strcasecmp(words[i], word) == 0) {
            return i;
        }
    }
    return -1;
}

/* Written out because strtoll() is slow enough to matter when a long file is read. */
static bool parse_digits(const char *text, uint64_t *value) {
    enum { BASE = 10 };
    const char *at = text;
    uint64_t sum = 0;
    for (; *at >= '0' && *at <= '9' && sum <= INT64_MAX / BASE; at++) {
        sum = sum * BASE + (uint64_t)(*at - '0');
    }
    *value = sum;
    return at > text && *at == '\0';
}

bool parse_int64(const char *text, int64_t low, int64_t high, int64_t *value) {
    const bool is_negative = text != NULL && low < 0 && text[0] == '-';
    uint64_t size;
    if (text == NULL || !parse_digits(is_negative ? text + 1 : text, &size) || size > INT64_MAX) {
        return false;
    }
    const int64_t parsed = is_negative ? -(int64_t)size : (int64_t)size;
    if (parsed < low || parsed > high) {
        return false;
    }
    *value = parsed;
    return true;
}

bool parse_int32(const char *text, int32_t low, int32_t high, int32_t *value) {
    int64_t wide;
    if (!parse_int64(text, low, high, &wide)) {
        return false;
    }
    *value = (int32_t)wide;
    return true;
}
