/* The picture of +-: the board, the figures above it, a message below, and a panel beside. */
#ifndef PLUSMINUS_PLAY_SCENE_H
#define PLUSMINUS_PLAY_SCENE_H

#include "grid.h"

typedef struct {
    Grid grid;
    const char *detail; /* at the right of the figures */
    const char *message;
    bool warning;
    const char *record; /* the player's, or NULL */
} PlusScene;

void plus_scene_draw(const PlusScene *scene, const PlusLayout *layout);

#endif
