/* Renames the squares in a comment. */
#include "logica/records/comments.h"

#include "logica/rules/notation.h"

#include <string.h>

/* A word of moves may have a move's number before it, and an `x` between two squares. */
static bool is_moves(const char *word, const char *end) {
    word += strspn(word, DIGITS);
    while (word < end && square_parse(word) != NO_SQUARE) {
        word += SQUARE_TEXT_LENGTH;
        if (ascii_lower(*word) == 'x' && word + 1 < end) {
            word++;
        }
    }
    return word == end;
}

static void transform_moves(char *word, Symmetry symmetry) {
    for (; *word != '\0'; word++) {
        const int32_t square = square_parse(word);
        if (square != NO_SQUARE) {
            const int32_t turned = square_transform(square, symmetry);
            word[0] = (char)(word[0] + square_column(turned) - square_column(square));
            word[1] = (char)(word[1] + square_row(turned) - square_row(square));
        }
    }
}

void comment_transform(const char *comment, Symmetry symmetry, Text *out) {
    while (*comment != '\0') {
        const size_t word = strspn(comment, LETTERS DIGITS);
        const size_t length = word > 0 ? word : strcspn(comment, LETTERS DIGITS);
        text_append(out, comment, length);
        if (word > 0 && is_moves(comment, comment + word)) {
            transform_moves(out->data + out->length - word, symmetry);
        }
        comment += length;
    }
}
