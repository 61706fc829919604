#include "tokens.h"

#include "sides.h"

#include "base/unicode.h"
#include "base/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { ESCAPE = 0x1b, FIRST_NON_ASCII = 0x80, DROPPED = 0, SQUARE_LENGTH = 2 };

/* ---- Normalizing ---- */

/* The ASCII character that `code` is used for, or DROPPED, or `code` itself. */
static uint32_t look_alike(uint32_t code) {
    if (unicode_is_invisible(code)) {
        return DROPPED;
    }
    if (unicode_class(code) == CHARACTER_SPACE) {
        return ' ';
    }
    if ((code >= U'‐' && code <= U'―') || code == U'−') {
        return '-';
    }
    return code == U'│' || code == U'┃' ? '|' : unicode_narrow(code);
}

/* A link writes the commas between its moves as `%2C`. Such a code becomes a separator. */
static bool is_escaped_separator(const char *text) {
    return text[0] == '%' && (text[1] == '2' || text[1] == '3') &&
           isxdigit((unsigned char)text[2]) && (text[1] == '2' || text[2] > '9');
}

/* Nothing grows, so it works in place. */
static void normalize(Text *line) {
    char *const start = text_string(line);
    char *out = start;
    bool in_link = false;
    for (const char *in = start; *in != '\0';) {
        if ((uint8_t)*in >= FIRST_NON_ASCII || (*in == ' ' && out == start)) {
            const char *bytes = in;
            const uint32_t code = look_alike(utf8_next(&in));
            if (code >= FIRST_NON_ASCII) {
                memmove(out, bytes, (size_t)(in - bytes));
                out += in - bytes;
            } else if (code != DROPPED && (code != ' ' || out > start)) {
                *out++ = (char)code;
            }
        } else if (*in == ESCAPE && in[1] == '[' && in[2 + strspn(in + 2, DIGITS ";:")] == 'm') {
            in = strchr(in, 'm') + 1;
        } else if (in_link && is_escaped_separator(in)) {
            *out++ = '+';
            in += strlen("%2C");
        } else {
            in_link = *in != ' ' && (in_link || (*in == ':' && in[1] == '/'));
            *out++ = *in++;
        }
    }
    while (out > start && out[-1] == ' ') {
        out--;
    }
    text_cut(line, (size_t)(out - start));
    /* A spreadsheet saves a line as a cell, maybe in quotes, and adds its empty cells. */
    const char *quote = *start == '"' ? strchr(start + 1, '"') : NULL;
    if (quote != NULL && quote[1 + strspn(quote + 1, ",;")] == '\0') {
        text_cut(line, (size_t)(quote - start));
        text_drop_front(line, 1);
        normalize(line);
    }
}

void line_normalize(Text *line, const char *text, size_t length) {
    text_cut(line, 0);
    text_append(line, text, length);
    normalize(line);
}

/* ---- Tokens ---- */

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool is_letter(char character) {
    return ascii_lower(character) >= 'a' && ascii_lower(character) <= 'z';
}

static bool is_alphanumeric(char character) {
    return is_letter(character) || is_digit(character);
}

size_t letter_length(const char *text) {
    static const CodeRange symbols[] = {{0x0000, 0x00bf}, {0x00d7, 0x00d7},  {0x2000, 0x2bff},
                                        {0x3000, 0x303f}, {0x30fb, 0x30fb},  {0xff5f, 0xff65},
                                        {0xfffd, 0xfffd}, {0x1f000, 0x1faff}};
    if ((uint8_t)*text < FIRST_NON_ASCII) {
        return is_letter(*text) ? 1 : 0;
    }
    const char *next = text;
    return code_is_in(utf8_next(&next), symbols, COUNT_OF(symbols)) ? 0 : (size_t)(next - text);
}

bool has_letter(const char *text) {
    while (*text != '\0' && letter_length(text) == 0) {
        text++;
    }
    return *text != '\0';
}

static bool is_square(const char *text) {
    return ascii_lower(text[0]) >= 'a' && ascii_lower(text[0]) <= 'h' && text[1] >= '1' &&
           text[1] <= '8';
}

bool starts_with_squares(const char *text, int32_t count) {
    for (; count > 0 && is_square(text); count--) {
        text += SQUARE_LENGTH;
    }
    return count == 0;
}

/* A word ends where a game begins, even with no space. In Japanese any move may touch one. */
static const char *word_end(const char *at) {
    for (size_t length = letter_length(at); length > 0;) {
        const bool in_ideographs = length > 2;
        at += length;
        length = is_digit(*at) ? 1 : letter_length(at);
        if (starts_with_squares(at, in_ideographs ? 1 : CONVINCING_PLIES)) {
            break;
        }
    }
    return at;
}

/* `pa` is a pass in `h7pah8`, but not in `Paris`. Digits spoil a square, as in `a10`, unless they
 * go on as a move's number or a score. */
static bool is_whole_move(Written written, const char *end) {
    if (written.square != SQUARE_PASS) {
        const size_t digits = is_digit(*end) ? strspn(end, DIGITS) : 0;
        return digits == 0 || end[digits] == '.' || end[digits] == '-';
    }
    return end[-1] == '-' || letter_length(end) == 0 || is_digit(end[1]) ||
           written_scan(end, &written) > 0;
}

/* A square in a column of its own before a game, as in `B2,f5d6c3d3`, names a table or a group. */
static bool is_column_before_game(const char *end) {
    const size_t gap = strspn(end, "\",;\t| ");
    return gap > strspn(end, "\" ") && starts_with_squares(end + gap, CONVINCING_PLIES);
}

/* `Black: f5`, or `Black f5` at the end of the text. */
static bool scan_move_with_side(const char *at, Token *token) {
    const char *after_side = at + (is_letter(at[1]) ? side_name_scan(at, &token->side) : 0);
    const char *move = after_side + (after_side > at ? strspn(after_side, ": \t") : 0);
    if (move == after_side) {
        return false;
    }
    token->end = move + written_scan(move, &token->written);
    token->has_side = token->end > move && letter_length(token->end) == 0 &&
                      !is_digit(*token->end) &&
                      (*after_side == ':' || token->end[strspn(token->end, ",;")] == '\0');
    return token->has_side;
}

/* A UUID or a hash, parts of which may look like moves. Returns its length, or 0. */
static size_t id_length(const char *text) {
    enum { SHORTEST_HASH = 16, FEWEST_PAIRS = 4, UUID_LENGTH = 36 };
    static const char hex[] = DIGITS "abcdefABCDEF";
    size_t length = 0;
    int32_t pairs = 0; /* of two digits or two letters, which moves never have */
    for (; isxdigit((unsigned char)text[length]); length++) {
        pairs += length > 0 && is_digit(text[length]) == is_digit(text[length - 1]);
    }
    if (length == strlen("b7e2a1c4") && text[length] == '-') {
        for (size_t group; text[length] == '-' &&
                           ((group = strspn(text + length + 1, hex)) == 4 || group == 12);) {
            length += 1 + group;
        }
        return length == UUID_LENGTH ? length : 0;
    }
    return length >= SHORTEST_HASH && pairs >= FEWEST_PAIRS && !is_letter(text[length]) &&
                   !starts_with_squares(text + length - SHORTEST_HASH,
                                        SHORTEST_HASH / SQUARE_LENGTH)
               ? length
               : 0;
}

static TokenKind scan_letters(const Lexer *lexer, Token *token) {
    const char *at = lexer->at;
    token->end = at + written_scan(at, &token->written);
    if (token->end > at && is_whole_move(token->written, token->end)) {
        return !lexer->after_move && !is_letter(*token->end) && is_column_before_game(token->end)
                   ? TOKEN_WORD
                   : TOKEN_MOVE;
    }
    if (is_letter(*at) && is_digit(at[1])) {
        token->end = at + 1 + strspn(at + 1, DIGITS);
        return TOKEN_BAD_SQUARE;
    }
    if (scan_move_with_side(at, token)) {
        return TOKEN_MOVE;
    }
    token->end = word_end(at);
    return TOKEN_WORD;
}

static TokenKind scan_digits(const char *at, Token *token) {
    const char *end = at + strspn(at, DIGITS);
    const bool is_short = end - at <= 2;
    token->end = end;
    if (is_short && (end[0] == '-' || end[0] == '/') && is_digit(end[1])) {
        token->end = end + strspn(end, DIGITS "/-");
        return TOKEN_SCORE;
    }
    if (is_short && (*end == '.' || *end == ')') && !is_digit(end[1])) {
        token->number = (int32_t)strtol(at, NULL, 10);
    }
    return TOKEN_NUMBER;
}

/* Brackets hold a comment. But until a move has come, they may hold the moves themselves, as in
 * `(f5 d6) (c3 d3)` and `Game (moves f5d6)`, and are then only separators. */
static bool scan_brackets(const Lexer *lexer, Token *token) {
    enum { MOST_NESTED = 3 };
    const char *pair = *lexer->at == '(' ? "()" : *lexer->at == '[' ? "[]" : "{}";
    token->start = lexer->at + 1;
    token->end = lexer->at;
    int32_t depth = 1;
    while (depth > 0 && depth <= MOST_NESTED && *token->end != '\0') {
        token->end += 1 + strcspn(token->end + 1, pair);
        depth += *token->end == pair[1] ? -1 : 1;
    }
    if (depth > 0 || lexer->after_move) {
        return depth == 0;
    }
    bool has_word = false;
    for (const char *at = token->start; at < token->end; at++) {
        if (starts_with_squares(at, 2)) {
            return false;
        }
        has_word |= (uint8_t)*at >= FIRST_NON_ASCII || prefix_length(at, "...") > 0 ||
                    (is_letter(at[0]) && is_letter(at[1]) && ascii_lower(at[0]) != 'p');
    }
    return has_word;
}

/* `+2`, `-0.5`, and the signs that chess has for who is ahead. Returns the length, or 0. */
static size_t value_length(const char *at) {
    static const char *const signs[] = {"+-", "-+", "+=", "=+", "+/-", "-/+", "±", "∓", "∞"};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (prefix_length(at, signs[i]) > 0) {
            return strlen(signs[i]);
        }
    }
    return (*at == '+' || *at == '-') && is_digit(at[1]) ? 1 + strspn(at + 1, DIGITS ".") : 0;
}

/* TOKEN_END for a separator. */
static TokenKind scan_symbols(const Lexer *lexer, Token *token) {
    const char *at = lexer->at;
    if (*at == '(' || *at == '[' || *at == '{') {
        return scan_brackets(lexer, token) ? TOKEN_COMMENT : TOKEN_END;
    }
    if (*at == '!' || *at == '?' || (*at == '$' && is_digit(at[1]))) {
        token->end = at + 1 + strspn(at + 1, *at == '$' ? DIGITS : "!?");
        /* In a link, a question mark has a word after it. */
        const bool in_link = *at == '?' && is_letter(*token->end) && !is_square(token->end);
        return in_link && token->end == at + 1 ? TOKEN_END : TOKEN_MARK;
    }
    if (*at == '-' && at[1] == '-') {
        return scan_letters(lexer, token);
    }
    if (lexer->after_move && *at == ' ' && !is_alphanumeric(at[1]) && value_length(at + 1) > 0) {
        token->start = at + 1;
        token->end = token->start + value_length(token->start);
        return TOKEN_COMMENT;
    }
    return TOKEN_END;
}

Token lexer_next(Lexer *lexer) {
    Token token = {.kind = TOKEN_END};
    while (token.kind == TOKEN_END) {
        const char *at = lexer->at;
        token.start = token.end = at;
        if (*at == '\0') {
            return token;
        }
        const bool is_in_word = at == lexer->last_end && is_alphanumeric(at[-1]);
        token.end += lexer->after_move || is_in_word ? 0 : id_length(at);
        token.kind = token.end > at          ? TOKEN_WORD
                     : letter_length(at) > 0 ? scan_letters(lexer, &token)
                     : is_digit(*at)         ? scan_digits(at, &token)
                                             : scan_symbols(lexer, &token);
        if (token.kind == TOKEN_END) {
            lexer->after_move &= *at != ')' && *at != ']' && *at != '}';
            utf8_next(&lexer->at);
        }
    }
    const bool has_closer = token.kind == TOKEN_NUMBER
                                ? token.number > 0
                                : token.kind == TOKEN_COMMENT && *lexer->at != ' ';
    lexer->at = token.end + (has_closer ? 1 : 0);
    lexer->after_move |= token_is_square(token);
    lexer->last_end = token.end;
    const int32_t number_before = lexer->number;
    lexer->number = token.number;
    token.number = token.kind == TOKEN_NUMBER ? token.number : number_before;
    return token;
}

/* ---- Runs ---- */

/* A bad square starts no run, since `R1` is a title. */
static bool scan_run(Lexer lexer, const char *text, bool is_first, Run *run) {
    Token token = lexer_next(&lexer);
    for (; token.kind != TOKEN_MOVE || (!is_first && !token_is_square(token));
         token = lexer_next(&lexer)) {
        if (token.kind == TOKEN_END) {
            return false;
        }
        is_first &= token.kind != TOKEN_WORD && token.kind != TOKEN_BAD_SQUARE;
    }
    *run = (Run){.first = token, .is_first = is_first};
    for (; token.kind != TOKEN_END && token.kind != TOKEN_WORD; token = lexer_next(&lexer)) {
        if (token.kind == TOKEN_MOVE || token.kind == TOKEN_BAD_SQUARE) {
            run->squares += token.kind == TOKEN_BAD_SQUARE || token_is_square(token);
            run->unspaced |= token.start == run->end;
            run->numbered |= token.number > 0 && run->end != NULL;
            run->end = token.end;
        }
    }
    run->next_word = token;
    run->touches_letters = (run->first.start > text && is_alphanumeric(run->first.start[-1])) ||
                           is_letter(*run->end) || *run->end == '@' ||
                           (*run->end == '-' && is_alphanumeric(run->end[1]));
    return true;
}

bool run_find(const char *text, Run *run) {
    return scan_run((Lexer){.at = text}, text, true, run);
}

bool run_next(Run *run) {
    return scan_run((Lexer){.at = run->next_word.end, .after_move = true}, run->next_word.start,
                    false, run);
}

int32_t run_playable(const Builder *builder, const Run *run, Place place) {
    int32_t count = 0;
    for (Lexer lexer = {.at = run->first.start, .after_move = true}; lexer.at < run->end;) {
        const Token token = lexer_next(&lexer);
        if (token.kind == TOKEN_BAD_SQUARE || token.kind == TOKEN_WORD ||
            (token.kind == TOKEN_MOVE && !builder_try(builder, &place, token.written))) {
            break;
        }
        count += token_is_square(token);
    }
    return count;
}

bool run_has_label(const Run *run, const char *text) {
    const char *at = run->first.start;
    while (at > text && (at[-1] == ' ' || at[-1] == '\t' || at[-1] == '"')) {
        at--;
    }
    return at > text && (at[-1] == ':' || at[-1] == '=');
}

bool has_square(const char *text) {
    while (*text != '\0' && !is_square(text)) {
        text++;
    }
    return *text != '\0';
}

int32_t longest_run(const char *text) {
    int32_t most = 0;
    Run run;
    for (bool found = has_square(text) && run_find(text, &run); found; found = run_next(&run)) {
        most = max32(most,
                     run.touches_letters && run.squares < 2 * CONVINCING_PLIES ? 0 : run.squares);
    }
    return most;
}
