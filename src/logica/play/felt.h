/* Round armies on chequered felt, or the nearest to that which the terminal can draw. */
#ifndef LOGICA_PLAY_FELT_H
#define LOGICA_PLAY_FELT_H

#include "square.h"

void felt_draw(const Patch *patch);

/* An army alone, on a square of any size. */
void felt_draw_army(Rect cell, Side side);

#endif
