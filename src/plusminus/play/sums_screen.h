#ifndef PLUSMINUS_PLAY_SUMS_SCREEN_H
#define PLUSMINUS_PLAY_SUMS_SCREEN_H

#include "app/play.h"

/* Plays first sums until the player leaves. */
void sums_run(App *app, Play *play);

#endif
