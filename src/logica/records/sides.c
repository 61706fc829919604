#include "sides.h"

#include "logica/rules/notation.h"

#include <ctype.h>
#include <string.h>

/* The length of the first of `words` that `text` starts with, or 0. */
static size_t any_prefix_length(const char *text, const char *const *words) {
    size_t length = 0;
    for (; length == 0 && *words != NULL; words++) {
        length = prefix_length(text, *words);
    }
    return length;
}

static size_t scan_either(const char *text, const char *const *black, const char *const *white,
                          Side *side) {
    const size_t length = any_prefix_length(text, black);
    *side = length > 0 ? SIDE_BLACK : SIDE_WHITE;
    return length > 0 ? length : any_prefix_length(text, white);
}

size_t disc_scan(const char *text, Side *side) {
    static const char *const black[] = {"x", "*", "b", "#", "●", "⚫", NULL};
    static const char *const white[] = {"o", "w", "○", "◯", "⚪", NULL};
    return (uint8_t)*text > ' ' ? scan_either(text, black, white, side) : 0;
}

size_t side_name_scan(const char *text, Side *side) {
    static const char *const black[] = {"black", "pretas", NULL};
    static const char *const white[] = {"white", "brancas", NULL};
    const char first = ascii_lower(*text);
    return first == 'b' || first == 'w' || first == 'p' ? scan_either(text, black, white, side) : 0;
}

/* Moves may follow with no space, but the `b` of `b2` is no side. */
size_t side_scan(const char *text, Side *side) {
    size_t length = side_name_scan(text, side);
    if (length == 0) {
        length = disc_scan(text, side);
    }
    Written written;
    const bool ends = !isalnum((unsigned char)text[length]) ||
                      (written_scan(text + length, &written) > 0 && written.square != SQUARE_PASS);
    return ends ? length : 0;
}

size_t mover_scan(const char *text, Side *side) {
    static const char *const phrases[] = {"to move", "to play", "'s turn", "'s move",
                                          "’s turn", "’s move", "jogam",   NULL};
    const size_t length = side_scan(text, side);
    const size_t gap = strspn(text + length, " ");
    const size_t phrase = length > 0 ? any_prefix_length(text + length + gap, phrases) : 0;
    return phrase > 0 ? length + gap + phrase : length;
}

bool mover_find(const char *text, Side *side) {
    static const char *const labels[] = {"to move:", "to play:", "turn:", "vez das", NULL};
    for (const char *at = text; *at != '\0'; at++) {
        if (*at == ' ' || (at > text && isalnum((unsigned char)at[-1]))) {
            continue;
        }
        const size_t label = any_prefix_length(at, labels);
        if (label > 0 && side_scan(at + label + strspn(at + label, " "), side) > 0) {
            return true;
        }
        const size_t length = mover_scan(at, side);
        if (length > 0 && length > side_scan(at, side) && at[length] != '?') {
            return true;
        }
    }
    return false;
}
