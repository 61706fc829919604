/* Endgames with one winning move, against a perfect defence. */
#ifndef LOGICA_STUDY_PRACTICE_H
#define LOGICA_STUDY_PRACTICE_H

#include "app/app.h"
#include "logica/rules/game.h"

/* The most empty squares that the machine can defend here. */
int32_t practice_most(const App *app, Rule rule);

void practice_run(App *app, LogicaSetup setup, int32_t empties);

#endif
