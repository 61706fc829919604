/* The picture of +-: the board, a title above it, a message below, and a panel beside. */
#ifndef PLUSMINUS_PLAY_SCENE_H
#define PLUSMINUS_PLAY_SCENE_H

#include "app/result_card.h"
#include "grid.h"

typedef struct {
    Grid grid;
    const char *kind; /* after the title */
    const char *corner;
    const char *message;
    bool warning;
    int32_t stars_had;      /* by a puzzle */
    bool helped;            /* so that its last star is out of reach */
    const ResultCard *card; /* for a game that is over, or cornered; may be NULL */
} PlusScene;

/* `screen` has the card's record and offers. */
void plus_scene_draw(const Screen *screen, const PlusScene *scene, const PlusLayout *layout);

#endif
