/* The screen on which Lógica Chinesa is played: against the machine, between two people at one
 * terminal, or at a table. */
#ifndef LOGICA_SCREENS_MATCH_H
#define LOGICA_SCREENS_MATCH_H

#include "app/descriptor.h"
#include "app/screen.h"
#include "logica/game/game_type.h"
#include "logica/history/training.h"

/* Runs until the player leaves. The caller still owns `play`. */
void match_run(App *app, Play *play);

/* The player takes `side` against the machine from the end of `game`, which is updated to where
 * they stop. No score is recorded, since the earlier moves were someone else's. */
void match_play_on(App *app, LogicaSetup setup, LogicaGame *game, Side side);

typedef enum { PUZZLE_UNGRADED, PUZZLE_SOLVED, PUZZLE_MISSED } PuzzleGrade;

/* A game that starts with a move to find. The match grades moves by a search of its own. It never
 * trusts the exercise's stored answers, and replaces them. */
typedef struct Puzzle {
    Exercise exercise;
    int32_t ply;         /* the ply at which the game reaches the exercise's position */
    SearchResult values; /* every move's score there; if it is empty, the match searches for them */
    const char *source;  /* shown in place of the seed; may be NULL */
    const char *score_so_far; /* a sentence to show before the question; may be NULL */
    bool must_be_won;         /* an endgame that is solved only by playing it out to the win */
    bool has_next;            /* it is one of a series */
    /* Called once, as soon as the puzzle has a grade. */
    void (*on_graded)(const struct Puzzle *puzzle, void *context);
    void *context;
    /* The match sets these. */
    PuzzleGrade grade;
    bool wants_next;
} Puzzle;

/* Sets a puzzle at the end of `game`, against the strongest defence that the limits allow. The game
 * is not saved. */
void match_run_puzzle(App *app, LogicaSetup setup, const LogicaGame *game, Puzzle *puzzle);

extern const TableStyle logica_table_style;

/* These are public for the tests that run every command. */
extern const ScreenType match_screen, pause_screen;

#endif
