/* Who plays each side, with the count, the clock and whose turn it is. */
#ifndef LOGICA_PLAY_PLAYERS_H
#define LOGICA_PLAY_PLAYERS_H

#include "logica/play/scene.h"

/* A card for each, at the top of `panel`. Returns what is left of it. */
Rect players_draw_cards(const Scene *scene, Rect panel);

/* One player on one row. */
void players_draw_row(const Scene *scene, Rect row, Side side);

/* In the middle of `area`, as large as that allows. */
void draw_figure(Rect area, Style style, Figure figure);

#endif
