/* Matches that branch off another game. They are against the machine, and no score is kept: the
 * moves so far were someone else's. */
#ifndef LOGICA_PLAY_BRANCH_H
#define LOGICA_PLAY_BRANCH_H

#include "logica/play/match.h"

/* The player takes `side` from the end of `game`, which is then as they left it. */
void branch_play_on(App *app, LogicaSetup setup, Logica *game, Side side, OpenReview *open_review);

/* Sets a puzzle at the end of `game`, with the strongest defence that the limits allow. It is not
 * saved. */
void branch_set_puzzle(App *app, LogicaSetup setup, const Logica *game, Puzzle *puzzle,
                       OpenReview *open_review);

/* Asks for the machine's level, within the limits. False if the player goes back. */
bool branch_ask_level(App *app, const char *title, LogicaSetup *setup);

#endif
