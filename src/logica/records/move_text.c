#include "move_text.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define NO_BREAK_SPACE "\xc2\xa0"

typedef enum {
    TOKEN_END,
    TOKEN_MOVE,
    TOKEN_NUMBER,     /* a move number or a score */
    TOKEN_BAD_SQUARE, /* shaped like a move: i9 */
    TOKEN_WORD
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start;
    size_t length;
    Written written; /* of a TOKEN_MOVE */
} Token;

/* Any byte beyond ASCII counts, so that an accent does not split a word. */
static bool is_letter(char character) {
    return isalpha((unsigned char)character) || (character & 0x80) != 0;
}

static bool is_digit(char character) {
    return isdigit((unsigned char)character) != 0;
}

/* `pa` is a pass in `h7pah8`, but not in `Paris`. */
static bool ends_cleanly(const char *rest) {
    Written next;
    return !is_letter(rest[0]) || is_digit(rest[1]) ||
           (written_scan(rest, &next) > 0 && next.square == SQUARE_PASS);
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (is_letter(text[length]) || is_digit(text[length])) {
        length++;
    }
    return length;
}

/* The length of a remark in words, as `(Tiger)` or `; resigned`, or 1 for any other symbol. */
static size_t aside_length(const char *at) {
    Written written;
    const char *inside = at + 1 + strspn(at + 1, " ");
    if (strchr("({;", *at) == NULL || !is_letter(*inside) || written_scan(inside, &written) > 0) {
        return 1;
    }
    return strcspn(at, *at == ';' ? "" : ")}");
}

static bool starts_token(const char *at) {
    return is_letter(at[0]) || is_digit(at[0]) || (at[0] == '-' && at[1] == '-');
}

static const char *skip_separators(const char *at) {
    while (*at != '\0' && !starts_token(at)) {
        at += aside_length(at);
    }
    while (strncmp(at, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0) {
        at += strlen(NO_BREAK_SPACE);
        at += strspn(at, " ");
    }
    return at;
}

/* Digits stuck to a square spoil it, as in `a10`, unless they go on as a move number or a score. */
static bool spoils_square(const char *rest) {
    const size_t digits = strspn(rest, DIGITS);
    return digits > 0 && rest[digits] != '.' && rest[digits] != '-';
}

static Token bad_square_token(const char *at) {
    return (Token){.kind = TOKEN_BAD_SQUARE, .start = at, .length = 1 + strspn(at + 1, DIGITS)};
}

static Token word_token(const char *at) {
    return (Token){.kind = TOKEN_WORD, .start = at, .length = word_length(at)};
}

static Token token_at(const char *at) {
    if (*at == '\0') {
        return (Token){.kind = TOKEN_END, .start = at};
    }
    /* A symbol gets here only after a no-break space, and passes as a number with no digits. */
    if (is_digit(*at) || !starts_token(at)) {
        return (Token){.kind = TOKEN_NUMBER, .start = at, .length = strspn(at, DIGITS)};
    }
    Written written;
    const size_t length = written_scan(at, &written);
    if (length == 0) {
        return is_digit(at[1]) ? bad_square_token(at) : word_token(at);
    }
    if (written.square != SQUARE_PASS && spoils_square(at + length)) {
        return bad_square_token(at);
    }
    if (written.square == SQUARE_PASS && is_letter(*at) && !ends_cleanly(at + length)) {
        return word_token(at);
    }
    return (Token){.kind = TOKEN_MOVE, .start = at, .length = length, .written = written};
}

static Token next_token(const char **text) {
    const Token token = token_at(skip_separators(*text));
    *text = token.start + token.length;
    return token;
}

static bool token_is(Token token, const char *word) {
    return token.length == strlen(word) && strncasecmp(token.start, word, token.length) == 0;
}

/* The word before the moves in a line that --replay printed: `1 3-3 unfinished f5d6`. */
static bool is_status(Token token) {
    return token_is(token, "finished") || token_is(token, "unfinished");
}

/* A row of dashes drawn between games, and too long to be taken for two passes. */
static bool is_divider(const char *text) {
    return strstr(text, "---") != NULL && text[strspn(text, "- \t")] == '\0' &&
           strlen(text) > strlen("----");
}

/* A title may open with something like a square, so a word needs two squares before it. */
bool looks_like_moves(const char *text) {
    enum { NUMBERS_BEFORE_STATUS = 3 }; /* the game's number, and each side's score */
    if (is_divider(text)) {
        return false;
    }
    int32_t squares = 0;
    int32_t numbers = 0;
    bool has_pass = false;
    for (Token token = next_token(&text); token.kind != TOKEN_END; token = next_token(&text)) {
        if (token.kind == TOKEN_WORD) {
            return squares >= 2 || (is_status(token) && numbers == NUMBERS_BEFORE_STATUS);
        }
        if (token.kind == TOKEN_NUMBER) {
            numbers++;
        } else if (token.kind == TOKEN_MOVE && token.written.square == SQUARE_PASS) {
            has_pass = true;
        } else {
            squares++;
        }
    }
    return squares > 0 || has_pass;
}

static void refuse_token(Builder *builder, Token token) {
    Text word = {0};
    text_append(&word, token.start, token.length);
    builder_fail_at_move(builder, _("'%s' is not a move; squares run from a1 to h8."),
                         excerpt(word.data).text);
    text_free(&word);
}

/* A word among the moves is a fault, but after a score or the game's end it opens a remark on the
 * result, which takes the rest of the line. */
void read_move_text(Builder *builder, const char *text) {
    bool after_score = false;
    while (!builder->failed) {
        const Token token = next_token(&text);
        if (token.kind == TOKEN_END) {
            return;
        }
        if (token.kind == TOKEN_MOVE) {
            builder_move(builder, token.written);
            after_score = false;
        } else if (token.kind == TOKEN_NUMBER) {
            if (text[0] == '-' && is_digit(text[1])) {
                after_score = true;
            }
        } else if (is_status(token)) {
            after_score = false;
        } else if (builder_game_over(builder) || (after_score && token.kind == TOKEN_WORD)) {
            return;
        } else {
            refuse_token(builder, token);
        }
    }
}
