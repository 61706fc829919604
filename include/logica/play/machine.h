/* The machine player, thinking on a worker so that the screen stays live. */
#ifndef LOGICA_PLAY_MACHINE_H
#define LOGICA_PLAY_MACHINE_H

#include "app/app.h"
#include "base/worker.h"
#include "logica/engine/player.h"
#include "logica/rules/game.h"

typedef enum { SEARCH_MOVE, SEARCH_HINT } SearchKind;

/* It belongs to the worker from machine_start() until the worker is collected or cancelled. */
typedef struct {
    SearchKind kind;
    Board board;
    Rule rule;
    Skill skill;
    Move move;     /* the answer to SEARCH_MOVE */
    Answer values; /* the answer to SEARCH_HINT */
} SearchJob;

typedef struct {
    Player player;
    Worker worker;
    SearchJob job;
} Machine;

/* With the App's threads, and within its limits. */
Player player_for(const App *app);

/* Lowers the machine's strength in a LogicaSetup to what the limits allow. */
void setup_constrain(const Limits *limits, void *logica_setup);

/* The game must not be over. */
void machine_start(Machine *machine, SearchKind kind, const Logica *game, const LogicaSetup *setup);
void machine_free(Machine *machine);

#endif
