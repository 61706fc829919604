/* The console's opening questions: the version, who plays each side, and the clocks. */
#ifndef LOGICA_PLAY_OPENING_H
#define LOGICA_PLAY_OPENING_H

#include "app/screen.h"
#include "logica/game/game_type.h"

/* Asks what a LogicaSetup leaves open. Line mode asks nothing, since a script's input is moves.
 * False if the player leaves. */
bool opening_ask(App *app, void *setup);

/* For a Form: "ask" where opening_ask() will, and otherwise what the game will start with. */
const char *opening_describe_unset(const App *app, const void *setup, const Option *option);

/* For the tests that walk every table. */
extern const ScreenType version_screen, person_screen, clock_screen;

#endif
