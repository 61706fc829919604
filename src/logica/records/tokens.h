/* Splits typed text into moves, numbers, marks, comments and words, and finds the runs of moves
 * among them. Any other character only separates tokens. */
#ifndef LOGICA_RECORDS_TOKENS_H
#define LOGICA_RECORDS_TOKENS_H

#include "builder.h"

/* Sets `line` to a copy of `text` in which whatever only looks like ASCII is ASCII: full-width
 * letters, dashes and odd spaces. It removes invisible characters, colour codes, and the space and
 * quotes round the line. Text must be normalized before it is split. */
void line_normalize(Text *line, const char *text, size_t length);

/* The length of the letter that starts `text`, or 0. Beyond ASCII, that is whatever is not among
 * the bullets, quotes, arrows and pictures. */
size_t letter_length(const char *text);
bool has_letter(const char *text);

typedef enum {
    TOKEN_END,
    TOKEN_MOVE,       /* f5, d3xd4, a pass, or `Black: f5` */
    TOKEN_BAD_SQUARE, /* i9 */
    TOKEN_NUMBER,     /* 12 or `12.` */
    TOKEN_SCORE,      /* 33-31 */
    TOKEN_MARK,       /* !? or $5 */
    TOKEN_COMMENT,    /* in brackets, which are not part of it; or a value such as +2 */
    TOKEN_WORD
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start;
    const char *end;
    Written written;
    bool has_side; /* which a move names */
    Side side;
    int32_t number; /* of `12.` or `12)`, also in the move or word that follows it; else 0 */
} Token;

/* Starts as {.at = TEXT}. */
typedef struct {
    const char *at;
    const char *last_end; /* of the latest token */
    bool after_move;      /* and in no bracket with it */
    int32_t number;
} Lexer;

Token lexer_next(Lexer *lexer);

static inline size_t token_length(Token token) {
    return (size_t)(token.end - token.start);
}

static inline bool token_is_square(Token token) {
    return token.kind == TOKEN_MOVE && token.written.square != SQUARE_PASS;
}

/* Moves with no word among them. */
typedef struct {
    Token first;
    const char *end;      /* of the last move */
    int32_t squares;      /* good or bad */
    bool is_first;        /* no word comes before it */
    bool unspaced;        /* some two of its moves touch */
    bool numbered;        /* some move after the first has a number */
    bool touches_letters; /* it touches other letters or digits, as in a code such as 3f5a9c */
    Token next_word;      /* the word after it, or the end */
} Run;

/* The first run of `text`, which may be only passes. False if there is none. */
bool run_find(const char *text, Run *run);

/* Moves `run` on to the next. False, with `run` spoilt, if there is none. */
bool run_next(Run *run);

/* How many of its squares can be played from `place`, up to the first that cannot. */
int32_t run_playable(const Builder *builder, const Run *run, Place place);

/* Whether it comes just after the `:` or `=` that ends a label. */
bool run_has_label(const Run *run, const char *text);

/* Quick checks, which most other text fails. The squares of the second must touch. */
bool has_square(const char *text);
bool starts_with_squares(const char *text, int32_t count);

/* The most squares in any run, leaving out a few that are inside a word. */
int32_t longest_run(const char *text);

#endif
