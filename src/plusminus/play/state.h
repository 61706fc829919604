/* The state of the screen on which +- is played. */
#ifndef PLUSMINUS_PLAY_STATE_H
#define PLUSMINUS_PLAY_STATE_H

#include "app/screen.h"
#include "attempt.h"
#include "grid.h"
#include "plusminus/solver/advice.h"

/* A hint is asked for twice, so that the player gets a chance to find the step. Any change to the
 * board starts it over. */
typedef enum { HINT_UNASKED, HINT_NOTICED, HINT_GIVEN } HintStage;

typedef struct {
    bool teaching; /* this is the player's first game */
    bool stepped;  /* the latest change was a step */
    HintStage hint;
    Advice advice;        /* once a hint has been asked for */
    int32_t typed_number; /* the last three digits typed since the board changed */
    bool was_spared;      /* in this round, a digit was held back from a step that does harm */
    bool told_of_keypad;  /* after a digit that stepped, in this game */
    Attempt attempt;
    int32_t grade; /* for which its board was dealt, or NO_GRADE */
    PlusLayout layout;
} Walk;

/* For each game that the screen shows. */
void walk_begin_game(Walk *walk, App *app, Play *play);

static inline Walk *walk_of(const Screen *screen) {
    return screen->state;
}

static inline const PlusMinus *walk_game(const Screen *screen) {
    return screen->play->session.state;
}

#endif
