/* The Odyssey's picture round the matrix: the score and the clocks over it, the players beside. */
#ifndef LOGICA_PLAY_CONSOLE_H
#define LOGICA_PLAY_CONSOLE_H

#include "logica/play/scene.h"

/* Fills the whole of the console's screen, so it comes before all that stands on it. */
void console_draw_score(const Scene *scene, const Layout *layout);
void console_draw_players(const Scene *scene, Rect panel);

#endif
