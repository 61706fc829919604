/* Unicode: encoding and decoding UTF-8, classifying characters, and folding names for comparison.
 * Nothing here uses the locale, which a host may lack, so every host gives the same results. */
#ifndef BASE_UNICODE_H
#define BASE_UNICODE_H

#include "base/text.h"

enum { UTF8_MAX = 4, NO_BREAK_SPACE = 0xa0, REPLACEMENT_CHARACTER = 0xfffd };

/* Decodes one code point, and advances `*text` past it. A byte that is not valid UTF-8 gives
 * REPLACEMENT_CHARACTER. */
uint32_t utf8_next(const char **text);

/* Decodes one code point, and advances `*text` past it and any combining marks that follow it. */
uint32_t utf8_next_grapheme(const char **text);

/* Encodes one code point, with no NUL after it, and returns the number of bytes written. */
size_t utf8_encode(uint32_t code, char out[UTF8_MAX]);

/* Returns the number of code points. */
int32_t utf8_length(const char *text);

/* Returns the number of code points that are not combining marks, for lining up columns. */
int32_t utf8_count_graphemes(const char *text);

/* Returns the greatest length, up to `max_bytes`, at which `text` can be cut without splitting a
 * character or separating it from its combining marks. */
size_t utf8_fit(const char *text, size_t max_bytes);

/* Copies untrusted text as valid UTF-8, with a space in place of each unprintable character. */
void utf8_sanitize(char *out, size_t size, const char *text);

/* The sanitized start of an untrusted text, to quote in a message. A final "..." marks a cut. */
enum { EXCERPT_CHARACTERS = 40 };
typedef struct {
    char text[EXCERPT_CHARACTERS * UTF8_MAX + sizeof "..."];
} Excerpt;

/* These functions make an excerpt of a whole string, or of its first `length` bytes. */
Excerpt excerpt(const char *text);
Excerpt excerpt_of(const char *text, size_t length);

/* A range of code points, which includes both ends. */
typedef struct {
    uint32_t first;
    uint32_t last;
} CodeRange;

/* The ranges must be in ascending order. */
bool code_in_ranges(uint32_t code, const CodeRange *ranges, size_t count);

typedef enum {
    CHARACTER_VISIBLE,
    CHARACTER_SPACE,     /* a space of any width */
    CHARACTER_INVISIBLE, /* shows nothing, like a soft hyphen or a variation selector */
    CHARACTER_FORMAT,    /* shows nothing, and can break, join or reorder the text around it */
    CHARACTER_CONTROL    /* a control code or a line separator */
} CharacterClass;

CharacterClass unicode_class(uint32_t code);

static inline bool unicode_is_invisible(uint32_t code) {
    const CharacterClass class = unicode_class(code);
    return class == CHARACTER_INVISIBLE || class == CHARACTER_FORMAT;
}

/* Returns whether a character is safe to send to a terminal. */
static inline bool unicode_is_printable(uint32_t code) {
    const CharacterClass class = unicode_class(code);
    return class != CHARACTER_FORMAT && class != CHARACTER_CONTROL;
}

/* Returns the nearest unaccented ASCII form of a Latin-1 character, or '?' for any other. */
char unicode_to_ascii(uint32_t code);

/* Appends `text` with each character in that form. */
void text_add_ascii(Text *out, const char *text);

/* Returns the ASCII form of a full-width character, and any other character unchanged. */
uint32_t unicode_narrow(uint32_t code);

/* Returns the form in which a character is compared: in lower case, and without accent or style.
 * Every space becomes ' ', and an invisible character or a combining accent becomes 0. */
uint32_t unicode_fold(uint32_t code);

/* Appends the folded form of `name` to `out`, so that "Dvořák" and "DVORAK" both give "dvorak". */
void fold_name(const char *name, Text *out);

/* Returns whether `name`, once folded, contains each word in any order. The words must have been
 * through fold_name(), so that a search folds them only once. */
bool name_has_words(const char *name, const char *folded_words);

#endif
