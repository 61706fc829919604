#ifndef LOGICA_PLAY_MATRIX_H
#define LOGICA_PLAY_MATRIX_H

#include "logica/play/scene.h"

/* The 64 squares, and their labels. */
void matrix_draw(const Scene *scene, const Layout *layout);

#endif
