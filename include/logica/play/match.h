/* The screen on which Lógica Chinesa is played: against the machine, between two people at one
 * terminal, or at a table. */
#ifndef LOGICA_PLAY_MATCH_H
#define LOGICA_PLAY_MATCH_H

#include "app/screen.h"
#include "logica/records/records.h"
#include "logica/rules/game.h"
#include "logica/table/table.h"

/* Opens the review of a finished game. It is handed in, since a review starts matches itself. */
typedef void OpenReview(App *app, const Record *record, const LogicaSetup *setup);

typedef struct {
    OpenReview *open_review;
    Table *table;       /* or NULL */
    MoveText answer;    /* the move that a puzzle wants, or "" */
    int32_t answer_ply; /* where it wants it */
} MatchOptions;

/* Runs until the player leaves. The caller still owns `play` and the table. */
void match_run(App *app, Play *play, const MatchOptions *options);

/* For the tests that walk every table. */
extern const ScreenType match_screen, pause_screen;

#endif
