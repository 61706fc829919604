/* A quiz under way, and its moves. */
#ifndef LOGICA_SCHOOL_ROUND_H
#define LOGICA_SCHOOL_ROUND_H

#include "logica/play/cursor.h"
#include "logica/play/layout.h"
#include "quiz.h"

typedef struct {
    const Quiz *quiz;
    Logica game;         /* as it is on the board */
    NodeId node;         /* and in the tree, */
    Position stored;     /* where it may be a mirror image of that */
    const char *comment; /* the latest */
    QuizResult result;
    Cursor cursor;
    bool shows_hint;
    Move hint;
    Layout layout; /* as last drawn */
} Round;

/* Each tells of the moves that are made, the machine's included. */
void round_begin(Round *round, const Quiz *quiz, Text *news, bool in_full);

/* The move must be legal. False, and nothing changes, if the tree does not have it. */
bool round_answer(Round *round, Move move, Text *news, bool in_full);

/* A right move, of a line that has not been played if there is one. The round must not be over. */
Move round_hint(const Round *round);

#endif
