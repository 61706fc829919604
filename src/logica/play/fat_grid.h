/* Squares as the Odyssey drew them: a grid of fat lines, and armies of fat pixels. */
#ifndef LOGICA_PLAY_FAT_GRID_H
#define LOGICA_PLAY_FAT_GRID_H

#include "square.h"

/* Whether this terminal can draw it in squares of that size. */
bool fat_grid_is_possible(Size cell);

/* Each square has a line at its top and left. The last ones are closed if the area has room. */
void fat_grid_draw(const Patch *patch);

/* An army alone. */
void fat_grid_draw_army(Rect cell, Side side);

#endif
