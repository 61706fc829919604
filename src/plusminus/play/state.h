/* The state of the screen on which +- is played. */
#ifndef PLUSMINUS_PLAY_STATE_H
#define PLUSMINUS_PLAY_STATE_H

#include "app/screen.h"
#include "grid.h"

typedef struct {
    bool teaching; /* this is the player's first game */
    bool stepped;  /* the latest change was a step */
    Step hint;     /* or NO_HINT */
    PlusLayout layout;
} Walk;

static inline Walk *walk_of(const Screen *screen) {
    return screen->state;
}

static inline const PlusMinus *walk_game(const Screen *screen) {
    return screen->play->session.state;
}

static inline bool walk_was_helped(const Screen *screen) {
    return screen->play->session.marks != 0;
}

#endif
