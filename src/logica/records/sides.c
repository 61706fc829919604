#include "sides.h"

#include "logica/rules/notation.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *text;
    Side side;
} Name;

static const Name words_for_sides[] = {{"black", SIDE_BLACK},
                                       {"white", SIDE_WHITE},
                                       {"pretas", SIDE_BLACK},
                                       {"brancas", SIDE_WHITE},
                                       {NULL, SIDE_BLACK}};

static const Name armies[] = {{"x", SIDE_BLACK}, {"*", SIDE_BLACK}, {"b", SIDE_BLACK},
                              {"●", SIDE_BLACK}, {"⚫", SIDE_BLACK}, {"o", SIDE_WHITE},
                              {"w", SIDE_WHITE}, {"○", SIDE_WHITE}, {"◯", SIDE_WHITE},
                              {"⚪", SIDE_WHITE}, {NULL, SIDE_BLACK}};

static const char *const has_the_move[] = {"to move", "to play", "'s turn", "'s move",
                                           "’s turn", "’s move", "jogam"};

static bool starts_with(const char *text, const char *start) {
    return strncasecmp(text, start, strlen(start)) == 0;
}

static size_t name_scan(const char *text, const Name *names, Side *side) {
    for (; names->text != NULL; names++) {
        if (starts_with(text, names->text)) {
            *side = names->side;
            return strlen(names->text);
        }
    }
    return 0;
}

size_t army_scan(const char *text, Side *side) {
    return name_scan(text, armies, side);
}

/* Moves may follow with no space, but the `b` of `b2` is no side. */
static size_t side_scan(const char *text, Side *side) {
    size_t length = name_scan(text, words_for_sides, side);
    if (length == 0) {
        length = army_scan(text, side);
    }
    Written written;
    const bool ends = !isalnum((unsigned char)text[length]) ||
                      (written_scan(text + length, &written) > 0 && written.square != SQUARE_PASS);
    return ends ? length : 0;
}

size_t mover_scan(const char *text, Side *side) {
    const size_t length = side_scan(text, side);
    const size_t gap = strspn(text + length, " ");
    for (size_t i = 0; length > 0 && i < COUNT_OF(has_the_move); i++) {
        if (starts_with(text + length + gap, has_the_move[i])) {
            return length + gap + strlen(has_the_move[i]);
        }
    }
    return length;
}

static bool has_side_and_words(const char *at, const char *words, Side *side) {
    const size_t length = side_scan(at, side);
    at += length + strspn(at + length, " ");
    return length > 0 && starts_with(at, words) && at[strlen(words)] != '?';
}

static bool side_before(const char *text, const char *words, Side *side) {
    for (const char *at = text; *at != '\0'; at++) {
        if ((at == text || !isalnum((unsigned char)at[-1])) &&
            has_side_and_words(at, words, side)) {
            return true;
        }
    }
    return false;
}

bool side_opens_clause(const char *text, const char *words, Side *side) {
    bool after_word = false;
    for (const char *at = text; *at != '\0'; at++) {
        /* Portuguese has its article. */
        const char *subject = starts_with(at, "as ") ? at + strlen("as ") : at;
        if (!after_word && has_side_and_words(subject, words, side)) {
            return true;
        }
        if (*at != ' ') {
            after_word = isalpha((unsigned char)*at) != 0;
        }
    }
    return false;
}

bool mover_find(const char *text, Side *side) {
    static const char *const labels[] = {"to move:", "to play:", "turn:"};
    for (size_t i = 0; i < COUNT_OF(has_the_move); i++) {
        if (side_before(text, has_the_move[i], side)) {
            return true;
        }
    }
    for (const char *at = text; *at != '\0'; at++) {
        for (size_t i = 0; i < COUNT_OF(labels); i++) {
            if (starts_with(at, labels[i])) {
                const char *value = at + strlen(labels[i]);
                return side_scan(value + strspn(value, " "), side) > 0;
            }
        }
    }
    return false;
}
