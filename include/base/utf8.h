/* UTF-8 without the locale, which a host may lack. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include "base/common.h"

enum { UTF8_MAX = 4, NO_BREAK_SPACE = 0xa0, REPLACEMENT_CHARACTER = 0xfffd };

/* Decodes one character and moves past it. A byte that is not UTF-8 is a REPLACEMENT_CHARACTER. */
uint32_t utf8_next(const char **text);

/* The same, but it also moves past any combining marks on that character, as the accent of a
 * decomposed é. */
uint32_t utf8_next_letter(const char **text);

/* Returns the number of bytes written. */
size_t utf8_encode(uint32_t code, char out[UTF8_MAX]);

/* Copies foreign text as valid UTF-8, with a space for whatever is not printable. */
void utf8_clean(char *out, size_t size, const char *text);

/* The start of a foreign text, made clean, for a message to quote. Three dots show a cut. */
enum { EXCERPT_CHARACTERS = 40 };
typedef struct {
    char text[EXCERPT_CHARACTERS * UTF8_MAX + sizeof "..."];
} Excerpt;
Excerpt excerpt(const char *text);

/* The same of its first `length` bytes. */
Excerpt excerpt_of(const char *text, size_t length);

/* The most bytes, up to `most`, at which `text` can be cut between two characters, and not
 * before a combining mark. */
size_t utf8_fit(const char *text, size_t most);

/* In characters. */
int32_t utf8_length(const char *text);

/* The same without combining marks, for lining up columns. */
int32_t utf8_letters(const char *text);

#endif
