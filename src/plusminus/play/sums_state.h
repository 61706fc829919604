/* The state of the screen for first sums. Each step is two answers: the child chooses a number, and
 * then types the result. Only a right result moves the game, so a slip changes nothing but what the
 * number line shows, and is not kept. */
#ifndef PLUSMINUS_PLAY_SUMS_STATE_H
#define PLUSMINUS_PLAY_SUMS_STATE_H

#include "app/screen.h"
#include "grid.h"
#include "hops.h"

#define NOT_CHOSEN STEP_COUNT

enum { ANSWER_DIGITS = 2 };

typedef struct {
    Step chosen; /* or NOT_CHOSEN */
    char answer[ANSWER_DIGITS + 1];
    Hop hop;
    Tiling tiling; /* as last drawn */
} Sums;

static inline Sums *sums_of(const Screen *screen) {
    return screen->state;
}

static inline const PlusMinus *sums_game(const Screen *screen) {
    return screen->play->session.state;
}

#endif
