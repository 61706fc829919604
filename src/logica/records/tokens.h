/* A folded line as moves, numbers and words. Everything else only separates them. */
#ifndef LOGICA_RECORDS_TOKENS_H
#define LOGICA_RECORDS_TOKENS_H

#include "logica/records/tree.h"
#include "logica/rules/notation.h"

typedef enum {
    TOKEN_END,
    TOKEN_MOVE,       /* or a pass */
    TOKEN_BAD_SQUARE, /* shaped like a move: i9 */
    TOKEN_NUMBER,     /* a move's number, or half of a score */
    TOKEN_ASIDE,      /* words in brackets, with the brackets */
    TOKEN_WORD
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start;
    size_t length;
    Written written; /* of a TOKEN_MOVE */
} Token;

/* Moves `*text` past it. */
Token next_token(const char **text);

static inline bool token_is_square(Token token) {
    return token.kind == TOKEN_BAD_SQUARE ||
           (token.kind == TOKEN_MOVE && token.written.square != SQUARE_PASS);
}

/* The `!?` or `$5` that `text`, which follows a move, starts with. */
Rating rating_scan(const char *text);

/* That of `12. ` or `12) `, where `at` comes just after it in `line`. Else 0. */
int32_t move_number_before(const char *line, const char *at);

/* Moves with no word among them. */
typedef struct {
    const char *start;
    const char *end; /* of its last move */
    int32_t squares; /* good or bad */
    int32_t passes;
    int32_t number;      /* written before its first move, as `12.`; or 0 */
    bool numbered_later; /* some other move of it has a number */
    bool unspaced;       /* some two moves touch */
    bool in_word; /* a letter touches its start or end, so it may be part of a name or a code */
    Token stop;   /* the word after it, or the end of the line */
} MoveRun;

/* The run that `line` opens with, which may be empty. */
MoveRun opening_run(const char *line);

/* The next run in `line` that starts with a square at `from` or later. False if there is none. */
bool next_run(const char *line, const char *from, MoveRun *run);

#endif
