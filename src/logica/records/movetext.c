/* A word after moves starts a remark, or else is a mistyped move. Taking the second for the first
 * would lose moves, so a word that could be either is a slip. */
#include "movetext.h"

#include "results.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* ---- Properties ---- */

bool movetext_is_property(const char *text, size_t length) {
    const char *name = text + prefix_length(text, "[%");
    const size_t capitals = strspn(name, CAPITALS);
    const bool has_name = (capitals > 0 && name[capitals] == ' ') ||
                          prefix_length(name, PROPERTY_VALUE " ") +
                                  prefix_length(name, PROPERTY_SECONDS " ") +
                                  prefix_length(name, PROPERTY_SGF " ") >
                              0;
    return name > text && has_name && memchr(text, ']', length) == text + length - 1;
}

/* What would end the value or its comment is written as in a link, with `%` and its code. */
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

/* How far the reading of a line has come. */
typedef struct {
    Builder *builder;
    Lexer lexer;
    const char *moves_end; /* of the latest move or mark, or else where reading began */
    int32_t touching;      /* the latest moves that have no space between them */
    bool has_own_number;   /* the latest move had a number, and not a pair's */
    bool in_columns; /* the latest move has a column of its own, so the next column may have one too
                      */
    bool after_score;
} Reading;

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

static bool has_before(const Reading *reading, Token token, const char *characters) {
    const char *at = reading->moves_end;
    while (at < token.start && strchr(characters, *at) == NULL) {
        at++;
    }
    return at < token.start;
}

/* No move is expected after the end, a score, or a character that ends a column. */
static bool moves_have_ended(const Reading *reading, Token word) {
    const char *enders = reading->in_columns     ? "#%&"
                         : reading->touching > 1 ? ",;\t|#%&"
                                                 : ";\t|#%&";
    return builder_game_over(reading->builder) || reading->after_score ||
           has_before(reading, word, enders);
}

static bool word_follows(Token word) {
    return lexer_next(&(Lexer){.at = word.end}).kind == TOKEN_WORD;
}

/* `i9`; `f5d6zz`, but not `f5d6Tiger`; `2. zzz`; `cc3` and `fl7`; a last `c` or `cl`. */
static bool is_mistyped_move(const Reading *reading, Token word) {
    const char *text = word.start;
    const size_t length = token_length(word);
    if (word.kind == TOKEN_BAD_SQUARE) {
        return true;
    }
    if (reading->touching > 0 && text == reading->moves_end && isalpha((unsigned char)*text)) {
        return !isupper((unsigned char)text[0]) || !islower((unsigned char)text[1]) ||
               isdigit((unsigned char)word.end[-1]);
    }
    if (word.number > 0) {
        return !result_scan_words(text, &(StatedResult){0});
    }
    if (length > 2 && isdigit((unsigned char)text[2])) {
        return length == 3 || written_scan(text + 1, &(Written){0}) > 0;
    }
    return length <= 2 && ascii_lower(*text) >= 'a' && ascii_lower(*text) <= 'h' &&
           !word_follows(word);
}

static bool ends_in_playable_square(const Builder *builder, Token word) {
    Place place = builder->branch.now;
    Written written;
    return token_length(word) >= 2 && written_scan(word.end - 2, &written) > 0 &&
           written.square != SQUARE_PASS && builder_try(builder, &place, written);
}

typedef enum { RUN_IN_REMARK, RUN_GOES_ON, RUN_IS_NEXT_GAME, RUN_IN_DOUBT } RunRole;

/* Of a run that comes after `word`. A remark may name squares only where no move is expected. */
static RunRole role_of_run(const Reading *reading, Token word, bool has_ended, const Run *run) {
    const Builder *builder = reading->builder;
    if (movetext_expects_number(builder, run->first.number)) {
        return RUN_GOES_ON;
    }
    if (run->touches_letters && run->squares < CONVINCING_PLIES) {
        return RUN_IN_REMARK;
    }
    if (run_playable(builder, run, PLACE_START) >= CONVINCING_PLIES - 1 &&
        (has_ended || run_playable(builder, run, builder->branch.now) < run->squares)) {
        return RUN_IS_NEXT_GAME;
    }
    if (run->numbered && !builder_game_over(builder)) {
        return RUN_IN_DOUBT;
    }
    if (has_ended || (reading->has_own_number && (token_length(word) > 4 || word_follows(word)))) {
        return run->squares < 2 * CONVINCING_PLIES ? RUN_IN_REMARK : RUN_IS_NEXT_GAME;
    }
    return reading->touching > 1 && run->squares == 1 ? RUN_IN_REMARK : RUN_IN_DOUBT;
}

static const char *before_number(const Run *run) {
    const char *at = run->first.start;
    while (run->first.number > 0 && !isdigit((unsigned char)at[-1])) {
        at--;
    }
    return at - (run->first.number >= 10 ? 2 : run->first.number > 0 ? 1 : 0);
}

/* A remark runs to the end of the line, the next numbered move, or another game. Returns the start
 * of such a game, or NULL. */
static const char *read_remark(Reading *reading, Token word) {
    Builder *builder = reading->builder;
    const bool has_ended = moves_have_ended(reading, word);
    if (!has_ended && is_mistyped_move(reading, word)) {
        builder_refuse_word(builder, word.start, token_length(word));
        reading->lexer.at = word.start;
        return NULL;
    }
    bool mentions_squares = ends_in_playable_square(builder, word);
    RunRole role = RUN_IN_REMARK;
    Run run = {.next_word = word};
    while (role == RUN_IN_REMARK && run_next(&run)) {
        role = role_of_run(reading, word, has_ended, &run);
        mentions_squares |=
            role == RUN_IN_REMARK && !run.touches_letters &&
            (run.squares > 1 || run_playable(builder, &run, builder->branch.now) > 0);
    }
    if (role == RUN_IN_DOUBT) {
        builder_slip(builder, _("'%s' is not a move; put a remark that names squares in brackets"),
                     excerpt_of(word.start, token_length(word)).text);
        reading->lexer.at = word.start;
        return NULL;
    }
    if (role == RUN_IS_NEXT_GAME && !mentions_squares && run_has_label(&run, word.start)) {
        return word.start;
    }
    const char *end = role == RUN_IN_REMARK ? word.end + strlen(word.end) : before_number(&run);
    reading->lexer = (Lexer){.at = end};
    /* The rest of a link is no remark. */
    const bool is_in_link = reading->touching > 0 && word.start[-1] == '&';
    if (!is_in_link) {
        builder_remark(builder, word.start, (size_t)(end - word.start));
    }
    if (mentions_squares && !is_in_link) {
        movetext_warn_of_moves(builder, word.start);
    }
    return role == RUN_IS_NEXT_GAME ? end : NULL;
}

/* ---- Moves ---- */

/* Returns the start of another game, or NULL. */
static const char *read_move(Reading *reading, Token move) {
    Builder *builder = reading->builder;
    const bool touches = move.start == reading->moves_end;
    Run run;
    if (builder->branch.is_main && reading->touching > 0 && !touches && token_is_square(move)) {
        /* After an unspaced game, one square in a column of its own names a table or a group. */
        if (reading->touching >= CONVINCING_PLIES && has_before(reading, move, ",;\t|") &&
            !isalpha((unsigned char)*move.end)) {
            reading->after_score = true;
            return read_remark(reading, move);
        }
        if (builder_game_over(builder) && run_find(move.start, &run) &&
            run_playable(builder, &run, PLACE_START) >= CONVINCING_PLIES) {
            return move.start;
        }
    }
    /* The first move's number does not show whether they go singly or in pairs. */
    reading->has_own_number = move.number > 1 && move.number == builder->record->game.count + 1;
    reading->in_columns = reading->touching > 0 && has_before(reading, move, ";\t|");
    reading->touching = touches ? reading->touching + 1 : 1;
    reading->moves_end = move.end;
    reading->after_score = false;
    if (move.has_side) {
        builder_move_by(builder, move.side, move.written);
    } else {
        builder_move(builder, move.written);
    }
    return NULL;
}

/* A score that is only the count of the discs so far is no result. */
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
    Reading reading = {.builder = builder, .lexer = {.at = text}, .moves_end = text};
    const char *next_game = NULL;
    while (next_game == NULL && !builder->branch.is_stuck) {
        const Token token = lexer_next(&reading.lexer);
        if (token.kind == TOKEN_END) {
            return NULL;
        }
        if (token.kind == TOKEN_MOVE) {
            next_game = read_move(&reading, token);
        } else if (token.kind == TOKEN_MARK) {
            builder_mark(builder, token.start, token_length(token));
            reading.moves_end = token.end;
        } else if (token.kind == TOKEN_COMMENT) {
            if (!movetext_read_property(builder, token.start, token_length(token))) {
                builder_remark(builder, token.start, token_length(token));
            }
            reading.moves_end = reading.lexer.at;
        } else if (token.kind == TOKEN_SCORE && builder->branch.is_main) {
            read_score(builder, token);
            reading.after_score = true;
        } else if (token.kind != TOKEN_NUMBER && !builder->branch.is_main) {
            builder->branch.is_stuck = true;
            reading.lexer.at = reading.moves_end;
        } else if (token.kind != TOKEN_NUMBER) {
            next_game = read_remark(&reading, token);
        }
    }
    if (next_game == NULL) {
        builder_keep(builder, reading.lexer.at, strlen(reading.lexer.at));
    }
    return next_game;
}

void movetext_refuse_game(Builder *builder, const char *next_game) {
    if (next_game != NULL) {
        builder_slip(builder, _("another game starts on this line; give it a line of its own"));
        builder_keep(builder, next_game, strlen(next_game));
    }
}
