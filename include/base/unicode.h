/* What a character looks like: whether it is seen at all, and which plain letter it stands for.
 * Nothing here uses the locale, so every host and every user gets the same answers. */
#ifndef BASE_UNICODE_H
#define BASE_UNICODE_H

#include "base/text.h"

typedef struct {
    uint32_t first;
    uint32_t last;
} CodeRange;

/* The ranges must be in ascending order. */
bool code_is_in(uint32_t code, const CodeRange *ranges, size_t count);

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

/* Whether it is safe to send to a terminal. */
static inline bool unicode_is_printable(uint32_t code) {
    const CharacterClass class = unicode_class(code);
    return class != CHARACTER_FORMAT && class != CHARACTER_CONTROL;
}

/* Whether it is a combining mark, which is drawn on the character before it. */
bool unicode_is_mark(uint32_t code);

/* The nearest ASCII character, without any accent, or `?` if there is none in Latin-1. */
char unicode_to_ascii(uint32_t code);

/* The ASCII form of a full-width character. Any other character is returned as it is. */
uint32_t unicode_narrow(uint32_t code);

/* The form in which characters are compared: in lower case, and without accent or style. Every
 * space becomes ' ', and an invisible character or a combining accent becomes 0. */
uint32_t unicode_fold(uint32_t code);

/* Adds the folded form of `name` to `out`, so that "Dvořák" and "DVORAK" both give "dvorak". */
void fold_name(const char *name, Text *out);

/* Whether the folded `name` contains each of the folded `words`, in any order. */
bool name_has_words(const char *name, const char *words);

#endif
