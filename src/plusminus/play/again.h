/* The ways from one game of +- to the next, on the same screen. */
#ifndef PLUSMINUS_PLAY_AGAIN_H
#define PLUSMINUS_PLAY_AGAIN_H

#include "app/screen.h"

/* A game that is not over is stopped first, and counts as a try. */
void again_same_board(Screen *screen);

/* Of the same grade, if it was dealt for one, or else of the same kind. */
void again_new_board(Screen *screen);
void again_next_puzzle(Screen *screen);

#endif
