/* The machine player, thinking on a worker so that the screen stays live. */
#ifndef LOGICA_PLAY_MACHINE_H
#define LOGICA_PLAY_MACHINE_H

#include "app/app.h"
#include "base/worker.h"
#include "logica/engine/review.h"
#include "logica/game/game_type.h"

/* SEARCH_PUZZLE scores every move, well enough to grade the player's. */
typedef enum { SEARCH_MOVE, SEARCH_HINT, SEARCH_PUZZLE } SearchKind;

/* It belongs to the worker from machine_start() until the worker is collected or cancelled. */
typedef struct {
    SearchKind kind;
    Board board;
    Rule rule;
    Skill skill;
    Move move;     /* the answer to SEARCH_MOVE */
    Answer values; /* the answer to the others */
} SearchJob;

typedef struct {
    const Limits *limits;
    Player player;
    Worker worker;
    SearchJob job;
} Machine;

/* With the App's threads, and within its limits. */
Player player_for(const App *app);
Machine machine_for(const App *app);

/* `time` is for a whole game, or 0. */
Judge judge_for(const App *app, Millis time);

/* The game must not be over. Whatever its setup asks, the search stays within the limits and the
 * clock. */
void machine_start(Machine *machine, SearchKind kind, const Session *session);
void machine_free(Machine *machine);

#endif
