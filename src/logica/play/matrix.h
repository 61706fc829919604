#ifndef LOGICA_PLAY_MATRIX_H
#define LOGICA_PLAY_MATRIX_H

#include "logica/play/scene.h"
#include "square.h"

/* The 64 squares, and their labels. */
void matrix_draw(const Scene *scene, const Layout *layout);

/* Any block of squares, in the look that the theme and the terminal call for. */
void matrix_draw_patch(const Patch *patch);

#endif
