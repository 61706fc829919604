/* Movetext: typed moves with their numbers, marks and remarks, as transcripts, PGN, tables and JSON
 * all write them. A line is normalized, split into tokens, and played.
 *
 * A word after the moves is either a remark or a mistyped move. Taking a typo for a remark would
 * lose moves, so a word that could be either is reported as a slip. */
#include "syntax.h"

#include "base/i18n.h"
#include "base/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { ESCAPE = 0x1b, FIRST_NON_ASCII = 0x80, DROPPED = 0 };

/* ---- Normalizing ---- */

/* Returns the ASCII character that `code` stands for, or DROPPED, or else `code` itself. */
static uint32_t ascii_equivalent(uint32_t code) {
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

/* A link writes the punctuation between its moves with codes such as `%2C`. */
static bool is_escaped_separator(const char *text) {
    return text[0] == '%' && (text[1] == '2' || text[1] == '3') &&
           isxdigit((unsigned char)text[2]) && (text[1] == '2' || text[2] > '9');
}

/* Works in place, since no replacement is longer than what it replaces. */
static void normalize(Text *line) {
    char *const start = text_string(line);
    char *out = start;
    bool in_link = false;
    for (const char *in = start; *in != '\0';) {
        if ((uint8_t)*in >= FIRST_NON_ASCII || (*in == ' ' && out == start)) {
            const char *bytes = in;
            const uint32_t code = ascii_equivalent(utf8_next(&in));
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
    text_truncate(line, (size_t)(out - start));
    /* A spreadsheet may save a line as a quoted cell, followed by empty cells. */
    const char *quote = *start == '"' ? strchr(start + 1, '"') : NULL;
    if (quote != NULL && quote[1 + strspn(quote + 1, ",;")] == '\0') {
        text_truncate(line, (size_t)(quote - start));
        text_drop_front(line, 1);
        normalize(line);
    }
}

void line_normalize(Text *line, const char *text, size_t length) {
    text_truncate(line, 0);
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
    return code_in_ranges(utf8_next(&next), symbols, COUNT_OF(symbols)) ? 0 : (size_t)(next - text);
}

bool has_letter(const char *text) {
    while (*text != '\0' && letter_length(text) == 0) {
        text++;
    }
    return *text != '\0';
}

/* Whether `text` starts with `count` squares that touch each other. */
static bool starts_with_squares(const char *text, int32_t count) {
    for (; count > 0 && square_parse(text) != NO_SQUARE; count--) {
        text += SQUARE_TEXT_LENGTH;
    }
    return count == 0;
}

/* A word ends where a game begins, even with no space between them. After Japanese text, a single
 * move is enough to end it. */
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

/* Whether a move really ends at `end`. `pa` is a pass in `h7pah8`, but not in `Paris`. A square
 * followed by digits, as in `a10`, is not a move, unless they begin a move number or a score. */
static bool is_whole_move(ParsedMove parsed, const char *end) {
    if (parsed.square != SQUARE_PASS) {
        const size_t digits = is_digit(*end) ? strspn(end, DIGITS) : 0;
        return digits == 0 || end[digits] == '.' || end[digits] == '-';
    }
    return end[-1] == '-' || letter_length(end) == 0 || is_digit(end[1]) ||
           move_parse(end, &parsed) > 0;
}

/* A square in a column of its own before a game, as in `B2,f5d6c3d3`, names a table or a group. */
static bool is_column_before_game(const char *end) {
    const size_t gap = strspn(end, "\",;\t| ");
    return gap > strspn(end, "\" ") && starts_with_squares(end + gap, CONVINCING_PLIES);
}

/* Scans `Black: f5` anywhere, or `Black f5` at the end of the text. */
static bool scan_move_with_side(const char *at, Token *token) {
    const char *after_side = at + (is_letter(at[1]) ? side_name_scan(at, &token->side) : 0);
    const char *move = after_side + (after_side > at ? strspn(after_side, ": \t") : 0);
    if (move == after_side) {
        return false;
    }
    token->end = move + move_parse(move, &token->parsed);
    token->has_side = token->end > move && letter_length(token->end) == 0 &&
                      !is_digit(*token->end) &&
                      (*after_side == ':' || token->end[strspn(token->end, ",;")] == '\0');
    return token->has_side;
}

/* Returns the length of a UUID or a hash, parts of which may look like moves, or else 0. */
static size_t id_length(const char *text) {
    enum { MIN_HASH_LENGTH = 16, MIN_PAIRS = 4, UUID_LENGTH = 36 };
    static const char hex[] = DIGITS "abcdefABCDEF";
    size_t length = 0;
    int32_t pairs = 0; /* two adjacent digits or two adjacent letters, which moves never have */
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
    return length >= MIN_HASH_LENGTH && pairs >= MIN_PAIRS && !is_letter(text[length]) &&
                   !starts_with_squares(text + length - MIN_HASH_LENGTH,
                                        MIN_HASH_LENGTH / SQUARE_TEXT_LENGTH)
               ? length
               : 0;
}

static TokenKind scan_letters(const Lexer *lexer, Token *token) {
    const char *at = lexer->at;
    token->end = at + move_parse(at, &token->parsed);
    if (token->end > at && is_whole_move(token->parsed, token->end)) {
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

/* Returns whether the brackets hold a comment. Before the first move they may hold the moves
 * themselves, as in `(f5 d6) (c3 d3)` or `Game (moves f5d6)`, and are then only separators. */
static bool scan_brackets(const Lexer *lexer, Token *token) {
    enum { MAX_NESTING = 3 };
    const char *pair = *lexer->at == '(' ? "()" : *lexer->at == '[' ? "[]" : "{}";
    token->start = lexer->at + 1;
    token->end = lexer->at;
    int32_t depth = 1;
    while (depth > 0 && depth <= MAX_NESTING && *token->end != '\0') {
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

/* Returns the length of an evaluation such as `+2`, `-0.5` or chess's `+-`, or else 0. */
static size_t value_length(const char *at) {
    static const char *const signs[] = {"+-", "-+", "+=", "=+", "+/-", "-/+", "±", "∓", "∞"};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (prefix_length(at, signs[i]) > 0) {
            return strlen(signs[i]);
        }
    }
    return (*at == '+' || *at == '-') && is_digit(at[1]) ? 1 + strspn(at + 1, DIGITS ".") : 0;
}

/* Returns TOKEN_END for a character that only separates tokens. */
static TokenKind scan_symbols(const Lexer *lexer, Token *token) {
    const char *at = lexer->at;
    if (*at == '(' || *at == '[' || *at == '{') {
        return scan_brackets(lexer, token) ? TOKEN_COMMENT : TOKEN_END;
    }
    if (*at == '!' || *at == '?' || (*at == '$' && is_digit(at[1]))) {
        token->end = at + 1 + strspn(at + 1, *at == '$' ? DIGITS : "!?");
        /* A question mark with a word right after it is part of a link. */
        const bool in_link =
            *at == '?' && is_letter(*token->end) && square_parse(token->end) == NO_SQUARE;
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

/* Scans the next run. A bad square cannot start one, since `R1` is more likely a title. */
static bool scan_run(Lexer lexer, const char *text, bool starts_text, MoveRun *run) {
    Token token = lexer_next(&lexer);
    for (; token.kind != TOKEN_MOVE || (!starts_text && !token_is_square(token));
         token = lexer_next(&lexer)) {
        if (token.kind == TOKEN_END) {
            return false;
        }
        starts_text &= token.kind != TOKEN_WORD && token.kind != TOKEN_BAD_SQUARE;
    }
    *run = (MoveRun){.first = token, .starts_text = starts_text};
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

bool run_find(const char *text, MoveRun *run) {
    return scan_run((Lexer){.at = text}, text, true, run);
}

bool run_next(MoveRun *run) {
    return scan_run((Lexer){.at = run->next_word.end, .after_move = true}, run->next_word.start,
                    false, run);
}

int32_t run_playable(const Builder *builder, const MoveRun *run, TreeCursor cursor) {
    int32_t count = 0;
    for (Lexer lexer = {.at = run->first.start, .after_move = true}; lexer.at < run->end;) {
        const Token token = lexer_next(&lexer);
        if (token.kind == TOKEN_BAD_SQUARE || token.kind == TOKEN_WORD ||
            (token.kind == TOKEN_MOVE && !builder_try_move(builder, &cursor, token.parsed))) {
            break;
        }
        count += token_is_square(token);
    }
    return count;
}

bool run_has_label(const MoveRun *run, const char *text) {
    const char *at = run->first.start;
    while (at > text && (at[-1] == ' ' || at[-1] == '\t' || at[-1] == '"')) {
        at--;
    }
    return at > text && (at[-1] == ':' || at[-1] == '=');
}

bool has_square(const char *text) {
    while (*text != '\0' && square_parse(text) == NO_SQUARE) {
        text++;
    }
    return *text != '\0';
}

int32_t longest_run(const char *text) {
    int32_t longest = 0;
    MoveRun run;
    for (bool found = has_square(text) && run_find(text, &run); found; found = run_next(&run)) {
        longest = max32(
            longest, run.touches_letters && run.squares < 2 * CONVINCING_PLIES ? 0 : run.squares);
    }
    return longest;
}

/* ---- Properties in comments ---- */

bool movetext_is_property(const char *text, size_t length) {
    const char *name = text + prefix_length(text, "[%");
    const size_t capitals = strspn(name, UPPERCASE_LETTERS);
    const bool has_name = (capitals > 0 && name[capitals] == ' ') ||
                          prefix_length(name, PROPERTY_VALUE " ") +
                                  prefix_length(name, PROPERTY_SECONDS " ") +
                                  prefix_length(name, PROPERTY_SGF " ") >
                              0;
    return name > text && has_name && memchr(text, ']', length) == text + length - 1;
}

/* A character that would end the value or its comment is percent-encoded. */
void movetext_write_property(Property property, Text *out) {
    text_printf(out, "{[%%%s ", property.name);
    for (const char *at = property.value; *at != '\0'; at++) {
        if (strchr("%[]{}\n", *at) != NULL) {
            text_printf(out, "%%%02X", *at);
        } else {
            text_char(out, *at);
        }
    }
    text_add(out, "]}");
}

static void unescape(char *value) {
    char *out = value;
    for (const char *in = value; *in != '\0'; in++) {
        *out = *in;
        if (in[0] == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2])) {
            *out = (char)strtol((char[]){in[1], in[2], '\0'}, NULL, 16);
            in += 2;
        }
        out++;
    }
    *out = '\0';
}

bool movetext_read_property(Builder *builder, const char *text, size_t length) {
    if (!movetext_is_property(text, length)) {
        return false;
    }
    Text copy = {0};
    text_append(&copy, text + strlen("[%"), length - strlen("[%]"));
    char *value = copy.data;
    const char *name = next_field(&value, ' ');
    unescape(value);
    builder_property(builder, name, value);
    text_free(&copy);
    return true;
}

/* ---- Remarks ---- */

/* The state of reading one line. */
typedef struct {
    Builder *builder;
    Lexer lexer;
    const char *moves_end;  /* the end of the latest move, mark or comment */
    int32_t touching_moves; /* how many of the latest moves have no space between them */
    bool has_own_number;    /* the latest move was numbered singly, not as one of a pair */
    bool in_columns;        /* the latest move was in a column of its own */
    bool after_score;
} MoveReader;

void movetext_warn_of_moves(Builder *builder, const char *text) {
    if (builder->warning_count >= RECORD_WARNING_LIMIT) {
        builder->warning_count++;
        return;
    }
    builder_warn(builder, _("'%s' is taken as text, and not as moves"), excerpt(text).text);
}

bool movetext_expects_number(const Builder *builder, int32_t number) {
    const int32_t plies = builder->record->game.count;
    return !builder_game_over(builder) &&
           (number == plies + 1 || (plies % 2 == 0 && number == plies / 2 + 1));
}

/* Whether any of `characters` lies between the latest move and `token`. */
static bool is_preceded_by(const MoveReader *reader, Token token, const char *characters) {
    const char *at = reader->moves_end;
    while (at < token.start && strchr(characters, *at) == NULL) {
        at++;
    }
    return at < token.start;
}

/* No more moves are expected after the end of the game, after a score, or after a character that
 * ends a column. */
static bool moves_have_ended(const MoveReader *reader, Token word) {
    const char *terminators = reader->in_columns           ? "#%&"
                              : reader->touching_moves > 1 ? ",;\t|#%&"
                                                           : ";\t|#%&";
    return builder_game_over(reader->builder) || reader->after_score ||
           is_preceded_by(reader, word, terminators);
}

static bool word_follows(Token word) {
    return lexer_next(&(Lexer){.at = word.end}).kind == TOKEN_WORD;
}

/* These count as mistyped moves: `i9`; the `zz` of `f5d6zz`, but not the name in `f5d6Tiger`; `2.
 * zzz`; `cc3` and `fl7`; and a final `c` or `cl`. */
static bool is_mistyped_move(const MoveReader *reader, Token word) {
    const char *text = word.start;
    const size_t length = token_length(word);
    if (word.kind == TOKEN_BAD_SQUARE) {
        return true;
    }
    if (reader->touching_moves > 0 && text == reader->moves_end && isalpha((unsigned char)*text)) {
        return !isupper((unsigned char)text[0]) || !islower((unsigned char)text[1]) ||
               isdigit((unsigned char)word.end[-1]);
    }
    if (word.number > 0) {
        return !result_find_forfeit(text, &(StatedResult){0});
    }
    if (length > 2 && isdigit((unsigned char)text[2])) {
        return length == 3 || move_parse(text + 1, &(ParsedMove){0}) > 0;
    }
    return length <= 2 && ascii_lower(*text) >= 'a' && ascii_lower(*text) <= 'h' &&
           !word_follows(word);
}

static bool ends_in_playable_square(const Builder *builder, Token word) {
    TreeCursor cursor = builder->branch.now;
    ParsedMove parsed;
    return token_length(word) >= 2 && move_parse(word.end - 2, &parsed) > 0 &&
           parsed.square != SQUARE_PASS && builder_try_move(builder, &cursor, parsed);
}

typedef enum { RUN_IN_REMARK, RUN_CONTINUES_GAME, RUN_IS_NEXT_GAME, RUN_IS_AMBIGUOUS } RunRole;

/* Classifies a run that comes after `word`. A remark may name squares only where no move is
 * expected. */
static RunRole role_of_run(const MoveReader *reader, Token word, bool has_ended,
                           const MoveRun *run) {
    const Builder *builder = reader->builder;
    if (movetext_expects_number(builder, run->first.number)) {
        return RUN_CONTINUES_GAME;
    }
    if (run->touches_letters && run->squares < CONVINCING_PLIES) {
        return RUN_IN_REMARK;
    }
    if (run_playable(builder, run, CURSOR_START) >= CONVINCING_PLIES - 1 &&
        (has_ended || run_playable(builder, run, builder->branch.now) < run->squares)) {
        return RUN_IS_NEXT_GAME;
    }
    if (run->numbered && !builder_game_over(builder)) {
        return RUN_IS_AMBIGUOUS;
    }
    if (has_ended || (reader->has_own_number && (token_length(word) > 4 || word_follows(word)))) {
        return run->squares < 2 * CONVINCING_PLIES ? RUN_IN_REMARK : RUN_IS_NEXT_GAME;
    }
    return reader->touching_moves > 1 && run->squares == 1 ? RUN_IN_REMARK : RUN_IS_AMBIGUOUS;
}

/* Returns the start of the run, including the number of its first move. */
static const char *before_number(const MoveRun *run) {
    const char *at = run->first.start;
    while (run->first.number > 0 && !isdigit((unsigned char)at[-1])) {
        at--;
    }
    return at - (run->first.number >= 10 ? 2 : run->first.number > 0 ? 1 : 0);
}

/* Reads a remark, which runs to the end of the line, to the next numbered move, or to another game.
 * Returns the start of that other game, or NULL. */
static const char *read_remark(MoveReader *reader, Token word) {
    Builder *builder = reader->builder;
    const bool has_ended = moves_have_ended(reader, word);
    if (!has_ended && is_mistyped_move(reader, word)) {
        builder_refuse_word(builder, word.start, token_length(word));
        reader->lexer.at = word.start;
        return NULL;
    }
    bool mentions_squares = ends_in_playable_square(builder, word);
    RunRole role = RUN_IN_REMARK;
    MoveRun run = {.next_word = word};
    while (role == RUN_IN_REMARK && run_next(&run)) {
        role = role_of_run(reader, word, has_ended, &run);
        mentions_squares |=
            role == RUN_IN_REMARK && !run.touches_letters &&
            (run.squares > 1 || run_playable(builder, &run, builder->branch.now) > 0);
    }
    if (role == RUN_IS_AMBIGUOUS) {
        builder_slip(builder, _("'%s' is not a move; put a remark that names squares in brackets"),
                     excerpt_of(word.start, token_length(word)).text);
        reader->lexer.at = word.start;
        return NULL;
    }
    if (role == RUN_IS_NEXT_GAME && !mentions_squares && run_has_label(&run, word.start)) {
        return word.start;
    }
    const char *end = role == RUN_IN_REMARK ? word.end + strlen(word.end) : before_number(&run);
    reader->lexer = (Lexer){.at = end};
    /* The rest of a link is not a remark. */
    const bool is_in_link = reader->touching_moves > 0 && word.start[-1] == '&';
    if (!is_in_link) {
        builder_remark(builder, word.start, (size_t)(end - word.start));
    }
    if (mentions_squares && !is_in_link) {
        movetext_warn_of_moves(builder, word.start);
    }
    return role == RUN_IS_NEXT_GAME ? end : NULL;
}

/* ---- Playing the moves ---- */

/* Plays a move. If it turns out to begin another game, returns the start of that game, and
 * otherwise NULL. */
static const char *read_move(MoveReader *reader, Token move) {
    Builder *builder = reader->builder;
    const bool touches = move.start == reader->moves_end;
    MoveRun run;
    if (builder->branch.is_main && reader->touching_moves > 0 && !touches &&
        token_is_square(move)) {
        /* After an unspaced game, one square in a column of its own names a table or a group. */
        if (reader->touching_moves >= CONVINCING_PLIES && is_preceded_by(reader, move, ",;\t|") &&
            !isalpha((unsigned char)*move.end)) {
            reader->after_score = true;
            return read_remark(reader, move);
        }
        if (builder_game_over(builder) && run_find(move.start, &run) &&
            run_playable(builder, &run, CURSOR_START) >= CONVINCING_PLIES) {
            return move.start;
        }
    }
    /* The number 1 does not show whether the moves are numbered singly or in pairs. */
    reader->has_own_number = move.number > 1 && move.number == builder->record->game.count + 1;
    reader->in_columns = reader->touching_moves > 0 && is_preceded_by(reader, move, ";\t|");
    reader->touching_moves = touches ? reader->touching_moves + 1 : 1;
    reader->moves_end = move.end;
    reader->after_score = false;
    if (move.has_side) {
        builder_move_by(builder, move.side, move.parsed);
    } else {
        builder_move(builder, move.parsed);
    }
    return NULL;
}

/* A score that does not fill the board is only the count of discs so far, and not a result. */
static void read_score(Builder *builder, Token token) {
    StatedResult *stated = &builder->record->stated;
    StatedResult result = *stated;
    if (stated->winner == WINNER_UNKNOWN &&
        result_scan_score(excerpt_of(token.start, token_length(token)).text, &result) &&
        (!result.has_score ||
         result.score[SIDE_BLACK] + result.score[SIDE_WHITE] == SQUARE_COUNT)) {
        *stated = result;
    }
}

const char *movetext_read(Builder *builder, const char *text) {
    MoveReader reader = {.builder = builder, .lexer = {.at = text}, .moves_end = text};
    const char *next_game = NULL;
    while (next_game == NULL && !builder->branch.is_stuck) {
        const Token token = lexer_next(&reader.lexer);
        if (token.kind == TOKEN_END) {
            return NULL;
        }
        if (token.kind == TOKEN_MOVE) {
            next_game = read_move(&reader, token);
        } else if (token.kind == TOKEN_MARK) {
            builder_mark(builder, token.start, token_length(token));
            reader.moves_end = token.end;
        } else if (token.kind == TOKEN_COMMENT) {
            if (!movetext_read_property(builder, token.start, token_length(token))) {
                builder_remark(builder, token.start, token_length(token));
            }
            reader.moves_end = reader.lexer.at;
        } else if (token.kind == TOKEN_SCORE && builder->branch.is_main) {
            read_score(builder, token);
            reader.after_score = true;
        } else if (token.kind != TOKEN_NUMBER && !builder->branch.is_main) {
            builder->branch.is_stuck = true;
            reader.lexer.at = reader.moves_end;
        } else if (token.kind != TOKEN_NUMBER) {
            next_game = read_remark(&reader, token);
        }
    }
    if (next_game == NULL) {
        builder_keep_unplayed(builder, reader.lexer.at, strlen(reader.lexer.at));
    }
    return next_game;
}

void movetext_refuse_game(Builder *builder, const char *next_game) {
    if (next_game != NULL) {
        builder_slip(builder, _("another game starts on this line; give it a line of its own"));
        builder_keep_unplayed(builder, next_game, strlen(next_game));
    }
}

Token movetext_first_word(const char *text) {
    Lexer lexer = {.at = text};
    Token word = lexer_next(&lexer);
    if (word.kind == TOKEN_NUMBER && word.number > 0) {
        text = lexer.at + strspn(lexer.at, ". ");
        word = lexer_next(&lexer);
    }
    const char *space = text + strcspn(text, " ");
    if (word.start > space) {
        return (Token){.start = text, .end = space}; /* the word has only symbols */
    }
    /* In unspaced text the word may run into the moves after it, as in `zzd3c4`. */
    while (word.kind == TOKEN_WORD && token_length(word) >= 4 &&
           starts_with_squares(word.end - 2, 1)) {
        word.end -= 2;
    }
    return word;
}
