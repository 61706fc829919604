#include "tokens.h"

#include "base/utf8.h"

#include <ctype.h>
#include <string.h>

#define DIGITS "0123456789"

/* Brackets further apart than this are not searched for their partner. */
enum { ASIDE_REACH = 1024 };

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool is_ascii_letter(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

/* Beyond ASCII, whatever is not among the bullets, quotes, arrows and pictures. Moves past it. */
static bool take_foreign_letter(const char **text) {
    static const uint32_t symbols[][2] = {{0x0000, 0x00bf},  {0x00d7, 0x00d7}, {0x2000, 0x2bff},
                                          {0x3000, 0x303f},  {0x30fb, 0x30fb}, {0xff5f, 0xff65},
                                          {0x1f000, 0x1faff}};
    const char *next = *text;
    const uint32_t code = utf8_next(&next);
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        if (code >= symbols[i][0] && code <= symbols[i][1]) {
            return false;
        }
    }
    *text = next;
    return true;
}

static bool starts_with_letter(const char *text) {
    return is_ascii_letter(*text) || take_foreign_letter(&text);
}

/* `pa` is a pass in `h7pah8`, but not in `Paris`. */
static bool ends_cleanly(const char *rest) {
    Written next;
    return !starts_with_letter(rest) || is_digit(rest[1]) ||
           (written_scan(rest, &next) > 0 && next.square == SQUARE_PASS);
}

/* Digits stuck to a square spoil it, as in `a10`, unless they go on as a move number or a score. */
static bool spoils_square(const char *rest) {
    const size_t digits = is_digit(*rest) ? strspn(rest, DIGITS) : 0;
    return digits > 0 && rest[digits] != '.' && rest[digits] != '-';
}

static Token bad_square_token(const char *at) {
    return (Token){.kind = TOKEN_BAD_SQUARE, .start = at, .length = 1 + strspn(at + 1, DIGITS)};
}

static Token word_token(const char *at) {
    const char *end = at;
    do {
        while (is_ascii_letter(*end) || is_digit(*end)) {
            end++;
        }
    } while (take_foreign_letter(&end));
    return (Token){.kind = TOKEN_WORD, .start = at, .length = (size_t)(end - at)};
}

/* False at a separator. */
static bool plain_token_at(const char *at, Token *token) {
    Written written;
    const size_t length = written_scan(at, &written);
    const bool is_pass = written.square == SQUARE_PASS;
    if (length > 0 && !is_pass && spoils_square(at + length)) {
        *token = bad_square_token(at);
    } else if (length > 0 && (!is_pass || *at == '-' || ends_cleanly(at + length))) {
        *token = (Token){.kind = TOKEN_MOVE, .start = at, .length = length, .written = written};
    } else if (*at == '\0') {
        *token = (Token){.kind = TOKEN_END, .start = at};
    } else if (is_digit(*at)) {
        *token = (Token){.kind = TOKEN_NUMBER, .start = at, .length = strspn(at, DIGITS)};
    } else if (starts_with_letter(at)) {
        *token = is_ascii_letter(*at) && is_digit(at[1]) ? bad_square_token(at) : word_token(at);
    } else {
        return false;
    }
    return true;
}

/* Brackets round nothing but moves are only separators. */
static bool aside_at(const char *at, Token *aside) {
    static const char openers[] = "({[";
    static const char closers[] = ")}]";
    const char *opener = *at > ' ' ? strchr(openers, *at) : NULL;
    if (opener == NULL) {
        return false;
    }
    const char *close = memchr(at, closers[opener - openers], strnlen(at, ASIDE_REACH));
    for (const char *next = at; close != NULL && next < close;) {
        Token token;
        if (!plain_token_at(next, &token)) {
            utf8_next(&next);
        } else if (token.kind != TOKEN_WORD) {
            next += token.length;
        } else {
            *aside = (Token){.kind = TOKEN_ASIDE, .start = at, .length = (size_t)(close + 1 - at)};
            return true;
        }
    }
    return false;
}

Token next_token(const char **text) {
    Token token;
    while (!plain_token_at(*text, &token) && !aside_at(*text, &token)) {
        utf8_next(text);
    }
    *text += token.length;
    return token;
}

Rating rating_scan(const char *text) {
    char signs[sizeof "!?"] = "";
    const size_t length = strspn(text, "!?");
    if (length > 0 && length < sizeof signs) {
        memcpy(signs, text, length);
        /* In a link, a question mark has a word after it. */
        return starts_with_letter(text + length) ? RATING_NONE
                                                 : (Rating)word_index(rating_signs, signs);
    }
    text += strspn(text, " ");
    if (text[0] == '$' && text[1] > '0' && text[1] < '0' + RATING_COUNT && !is_digit(text[2])) {
        return (Rating)(text[1] - '0');
    }
    return RATING_NONE;
}

int32_t move_number_before(const char *line, const char *at) {
    enum { MOST_DIGITS = 2 };
    bool marked = false;
    while (at > line && strchr(" \t.)", at[-1]) != NULL) {
        at--;
        marked |= *at == '.' || *at == ')';
    }
    int32_t number = 0;
    for (int32_t digits = 0, place = 1; at > line && is_digit(at[-1]); digits++, place *= 10) {
        if (digits == MOST_DIGITS) {
            return 0;
        }
        at--;
        number += place * (*at - '0');
    }
    return marked && (at == line || !is_ascii_letter(at[-1])) ? number : 0;
}

static MoveRun run_at(const char *line, const char *start) {
    MoveRun run = {.start = start, .end = start};
    const char *text = start;
    Token token = next_token(&text);
    for (; token.kind != TOKEN_END && token.kind != TOKEN_WORD; token = next_token(&text)) {
        if (token.kind != TOKEN_MOVE && token.kind != TOKEN_BAD_SQUARE) {
            continue;
        }
        if (run.squares + run.passes == 0) {
            run.number = move_number_before(line, token.start);
        } else if (token.start == run.end) {
            run.unspaced = true;
        } else if (move_number_before(line, token.start) > 0) {
            run.numbered_later = true;
        }
        if (token_is_square(token)) {
            run.squares++;
        } else {
            run.passes++;
        }
        run.end = text;
    }
    run.stop = token;
    run.in_word = (start > line && isalnum((unsigned char)start[-1])) || is_ascii_letter(*run.end);
    return run;
}

MoveRun opening_run(const char *line) {
    return run_at(line, line);
}

bool next_run(const char *line, const char *from, MoveRun *run) {
    for (const char *at = from; *at != '\0'; at++) {
        Token token;
        if (is_digit(at[1]) && plain_token_at(at, &token) && token.kind == TOKEN_MOVE) {
            *run = run_at(line, at);
            return true;
        }
    }
    return false;
}
