#include "move_text.h"

#include "base/i18n.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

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
    Written written;
} Token;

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

static Token next_token(const char **text) {
    const char *at = *text;
    while (*at != '\0' && !is_letter(*at) && !is_digit(*at) && !(at[0] == '-' && at[1] == '-')) {
        at += aside_length(at);
    }
    while (strncmp(at, "\xc2\xa0", 2) == 0) {
        at += 2 + strspn(at + 2, " ");
    }
    Token token = {.kind = TOKEN_MOVE, .start = at};
    token.length = written_scan(at, &token.written);
    const bool is_square = token.length > 0 && token.written.square != SQUARE_PASS;
    const size_t digits = strspn(at + token.length, "0123456789");
    /* Digits stuck to a square are a move number or a score if they go on as one. */
    const bool runs_on = is_square && digits > 0 && at[token.length + digits] != '.' &&
                         at[token.length + digits] != '-';
    if (*at == '\0') {
        token.kind = TOKEN_END;
    } else if (is_digit(*at)) {
        token.kind = TOKEN_NUMBER;
        token.length = digits;
    } else if (runs_on || (token.length == 0 && is_letter(at[0]) && is_digit(at[1]))) {
        token.kind = TOKEN_BAD_SQUARE;
        token.length = 1 + strspn(at + 1, "0123456789");
    } else if (token.length == 0 ||
               (!is_square && *at != '-' && !ends_cleanly(at + token.length))) {
        token.length = word_length(at);
        token.kind = token.length > 0 ? TOKEN_WORD : TOKEN_NUMBER;
    }
    *text = at + token.length;
    return token;
}

static bool is_status(Token token) {
    return (token.length == 8 && strncasecmp(token.start, "finished", 8) == 0) ||
           (token.length == 10 && strncasecmp(token.start, "unfinished", 10) == 0);
}

bool looks_like_moves(const char *text) {
    int32_t moves = 0;
    int32_t passes = 0;
    int32_t numbers = 0;
    if (strstr(text, "---") != NULL && strspn(text, "- \t") == strlen(text) && strlen(text) > 4) {
        return false;
    }
    for (Token token; (token = next_token(&text)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_WORD) {
            return moves > 1 || (is_status(token) && numbers == 3);
        }
        numbers += token.kind == TOKEN_NUMBER;
        passes += token.kind == TOKEN_MOVE && token.written.square == SQUARE_PASS;
        moves += token.kind == TOKEN_BAD_SQUARE ||
                 (token.kind == TOKEN_MOVE && token.written.square != SQUARE_PASS);
    }
    return moves + passes > 0;
}

void read_move_text(Builder *builder, const char *text) {
    bool after_score = false;
    for (Token token; !builder->failed && (token = next_token(&text)).kind != TOKEN_END;) {
        const bool over = builder->record->game.ending != ENDING_NONE;
        if (token.kind == TOKEN_MOVE) {
            builder_move(builder, token.written);
            after_score = false;
        } else if (token.kind == TOKEN_NUMBER) {
            after_score = after_score || (text[0] == '-' && is_digit(text[1]));
        } else if (is_status(token)) {
            after_score = false;
        } else if (over || (after_score && token.kind == TOKEN_WORD)) {
            return; /* a remark on the result */
        } else {
            char word[24];
            string_copy(word, token.length < sizeof word ? token.length + 1 : sizeof word,
                        token.start);
            builder_fail_at_move(builder, _("'%.20s' is not a move; squares run from a1 to h8."),
                                 word);
        }
    }
}
