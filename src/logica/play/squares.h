#ifndef LOGICA_PLAY_SQUARES_H
#define LOGICA_PLAY_SQUARES_H

#include "logica/play/scene.h"

void squares_draw(const Scene *scene, const Layout *layout);

#endif
