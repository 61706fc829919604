/* The parts of the interface of +-. */
#ifndef UI_PLUS_UI_H
#define UI_PLUS_UI_H

#include "base/worker.h"
#include "plusminus/rules/game.h"
#include "plusminus/solver/solver.h"
#include "term/widgets.h"
#include "ui/views.h"

/* A game in progress, for both views. */
typedef struct {
    App *app;
    Play *play;
    Text message;
    bool warning;
    bool teaching; /* the player's first game */
    Step hint;     /* or STEP_COUNT */
} Walk;

/* The review of a finished game with dots. */
typedef struct {
    PlusMinus start;
    Text keys;
    int32_t memory;
    PlusReview result;
} Hindsight;

static inline const PlusMinus *walk_game(const Walk *walk) {
    return walk->play->session.state;
}

static inline Step step_for(Action direction) {
    return (Step)(direction - ACTION_UP);
}

/* Acts on a step, undo, redo, hint, new game or retry. Returns whether the board changed. */
bool walk_act(Walk *walk, Action action);
void walk_stop(Walk *walk);

/* Adds what the present round, or the ending, calls for. */
void walk_describe(const Walk *walk, Text *out);

/* NULL when the player stops it, or the game has no dots. */
Hindsight *hindsight_make(Walk *walk);
void hindsight_free(Hindsight *hindsight);
void hindsight_describe(const Hindsight *hindsight, Text *out);

/* The line to paste to friends after the daily board. */
void daily_line(const Walk *walk, Text *out);
const char *step_name(Step step);
void plus_help(Text *out);

void plus_screen(Walk *walk);

typedef struct {
    const PlusMinus *game;
    const char *detail;
    const char *message;
    bool warning;
    Step hint;
    const uint8_t *trail; /* for each cell, the step taken from it, or STEP_COUNT; may be NULL */
    const char *note_title;
    const char *note; /* in the panel; may be "" */
    const KeyHint *keys;
} PlusScene;

typedef struct {
    bool visible;
    Rect cells;
    int32_t pitch_x;
    int32_t pitch_y;
    int32_t
        first_column; /* kept from frame to frame, so that the board scrolls only when it must */
    int32_t first_row;
} PlusLayout;

void plus_draw(const PlusScene *scene, PlusLayout *layout);

#endif
