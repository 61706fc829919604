/* A growing string, and small parsers. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/common.h"

#include <stdarg.h>

/* Sets of characters, for strspn() and its like. */
#define DIGITS "0123456789"
#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define SMALL_LETTERS "abcdefghijklmnopqrstuvwxyz"
#define LETTERS CAPITALS SMALL_LETTERS
#define SPACES " \t\n"

/* Starts as {0}. */
typedef struct {
    char *data;
    size_t length;
    size_t capacity;
} Text;

void text_append(Text *text, const char *bytes, size_t count);
void text_add(Text *text, const char *string);
void text_char(Text *text, char character);
void text_utf8(Text *text, uint32_t code);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Adds a space first, unless `text` is empty or ends a line. */
void text_sentence(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vsentence(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Adds `string`, then spaces up to `width` characters. */
void text_padded(Text *text, const char *string, int32_t width);
void text_cut(Text *text, size_t length);
void text_drop_front(Text *text, size_t count);
void text_free(Text *text);

/* Never NULL. */
char *text_string(Text *text);

/* Copies as many whole characters as fit. */
void string_copy(char *out, size_t size, const char *string);

/* FNV-1a. Stored files are named by it, so it never changes. */
uint64_t string_hash(const char *string);

static inline char ascii_lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

/* In place, and only ASCII, whatever the locale. Returns `string`. */
char *string_lower(char *string);

/* Cuts the next piece off `*rest` in place. NULL when none is left. */
char *next_field(char **rest, char separator);
char *next_word(char **rest);
char *trim(char *string);

/* The length of `prefix` if `text` starts with it, or else 0. `text` may be in either case. */
static inline size_t prefix_length(const char *text, const char *prefix) {
    size_t length = 0;
    while (prefix[length] != '\0' && ascii_lower(text[length]) == ascii_lower(prefix[length])) {
        length++;
    }
    return prefix[length] == '\0' ? length : 0;
}

/* The index of `word` in a list that ends with NULL, or -1. Letter case is ignored. */
int32_t word_index(const char *const *words, const char *word);

/* Decimal digits, with a minus sign only where `low` is negative. `text` may be NULL. */
bool parse_int64(const char *text, int64_t low, int64_t high, int64_t *value);
bool parse_int32(const char *text, int32_t low, int32_t high, int32_t *value);

#endif
