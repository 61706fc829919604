/* The screen on which Lógica Chinesa is played: against the machine, between two people at one
 * terminal, or at a table. */
#ifndef LOGICA_PLAY_MATCH_H
#define LOGICA_PLAY_MATCH_H

#include "app/descriptor.h"
#include "app/screen.h"
#include "logica/engine/engine.h"
#include "logica/game/game_type.h"
#include "logica/history/training.h"
#include "logica/records/records.h"

/* Opens the review of a finished game. It is handed in, since a review starts matches itself. */
typedef void OpenReview(App *app, Record *record, const LogicaSetup *setup);

typedef enum { PUZZLE_UNGRADED, PUZZLE_SOLVED, PUZZLE_MISSED } PuzzleGrade;

/* A game that starts with a move to find. The match grades moves by a search of its own, never by
 * the answers that the exercise came with, which it replaces. */
typedef struct Puzzle {
    Exercise exercise;
    int32_t ply;        /* at which the game has that position */
    Answer values;      /* of every move there; the match searches for them if there are none */
    const char *source; /* shown in place of the seed; may be NULL */
    const char *tally;  /* a sentence to go with the question; may be NULL */
    bool must_be_won;   /* a won endgame, which is solved only by playing it out to the win */
    bool has_next;      /* it is one of a series */
    /* Called once, as soon as it has a grade. */
    void (*on_graded)(const struct Puzzle *puzzle, void *context);
    void *context;
    /* Set by the match. */
    PuzzleGrade grade;
    bool wants_next;
} Puzzle;

typedef struct {
    OpenReview *open_review;
    Puzzle *puzzle; /* or NULL */
} MatchOptions;

/* Runs until the player leaves. The caller still owns `play`. */
void match_run(App *app, Play *play, const MatchOptions *options);

extern const TableStyle logica_table_style;

/* For the tests that walk every table. */
extern const ScreenType match_screen, pause_screen;

#endif
