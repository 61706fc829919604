/* The screen on which +- is played. */
#ifndef PLUSMINUS_PLAY_WALK_H
#define PLUSMINUS_PLAY_WALK_H

#include "app/screen.h"

/* Runs until the player leaves. It cannot fail. */
bool walk_run(App *app, Play *play, Error *error);

/* For the tests that walk every table. */
extern const ScreenType walk_screen, best_path_screen, sums_screen;

#endif
