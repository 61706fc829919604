/* A growable string, and small functions that copy, split and parse C strings. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/common.h"

#include <stdarg.h>

/* Sets of characters, for strspn() and strcspn(). */
#define DIGITS "0123456789"
#define UPPERCASE_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define LOWERCASE_LETTERS "abcdefghijklmnopqrstuvwxyz"
#define LETTERS UPPERCASE_LETTERS LOWERCASE_LETTERS
#define SPACES " \t\n"
#define WHITE_SPACE SPACES "\v\f\r"

/* A growable, NUL-terminated string. Initialise with {0}. `data` is NULL until something is
 * appended. */
typedef struct {
    char *data;
    size_t length;
    size_t capacity;
} Text;

/* Each of these functions appends to `text`. */
void text_append(Text *text, const char *bytes, size_t count);
void text_add(Text *text, const char *string);
void text_char(Text *text, char character);
void text_utf8(Text *text, uint32_t code);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* These functions append a sentence, with a space before it unless `text` is empty or ends with a
 * line end. */
void text_sentence(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vsentence(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Appends `string`, padded with spaces to `width` characters. */
void text_padded(Text *text, const char *string, int32_t width);

void text_truncate(Text *text, size_t length);
void text_drop_front(Text *text, size_t count);
void text_free(Text *text);

/* Returns the contents, which are "" and not NULL for an empty text. */
char *text_string(Text *text);

/* Copies a string, truncating it between two characters if it does not fit in `size` bytes. */
void string_copy(char *out, size_t size, const char *string);

/* Returns the FNV-1a hash. Stored files are named by it, so it must never change. */
uint64_t string_hash(const char *string);

static inline char ascii_lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

/* Converts ASCII letters to lower case in place, whatever the locale. Returns `string`. */
char *string_lower(char *string);

/* These functions split the next field, or the next word between white space, off `*rest` in place.
 * They return NULL when none is left. */
char *next_field(char **rest, char separator);
char *next_word(char **rest);

/* Removes white space from both ends in place, and returns the new start. */
char *trim(char *string);

/* Returns the length of `prefix` if `text` starts with it, ignoring ASCII case, or else 0. */
static inline size_t prefix_length(const char *text, const char *prefix) {
    size_t length = 0;
    while (prefix[length] != '\0' && ascii_lower(text[length]) == ascii_lower(prefix[length])) {
        length++;
    }
    return prefix[length] == '\0' ? length : 0;
}

/* Returns whether `start` is in `text`, with no letter or digit just before it. */
bool has_word_starting_with(const char *text, const char *start);

/* Returns the index of `word` in a NULL-terminated list, ignoring case. Returns -1 if `word` is
 * NULL or is not in the list. */
int32_t word_index(const char *const *words, const char *word);

/* These functions parse a decimal number from `low` to `high`. A minus sign is allowed only if
 * `low` is negative. They fail if `text` is NULL, and leave `*value` unchanged on failure. */
bool parse_int64(const char *text, int64_t low, int64_t high, int64_t *value);
bool parse_int32(const char *text, int32_t low, int32_t high, int32_t *value);

#endif
