/* Stepping through one recorded game, with its review. */
#ifndef UI_BROWSER_H
#define UI_BROWSER_H

#include "base/worker.h"
#include "logica_ui.h"
#include "logica_words.h"
#include "term/canvas.h"

typedef struct {
    App *app;
    const Record *record;
    LogicaSetup setup;
    int32_t shown; /* plies */
    bool reviewing;
    Review review;
    Worker worker;
    Millis deadline;
    Text message;
} Browser;

/* Starts the review, or takes it up where it was stopped. */
void browser_review(Browser *browser);

/* Leaves the game's line: against the machine, or moving for both sides. */
void browser_play_on(Browser *browser, bool against_machine);

/* Sets a mistake as a puzzle: the move about to be played if it is one, else the worst. */
void browser_retry(Browser *browser);

/* Shows the position before the next of both sides' worst moves. */
void browser_next_mistake(Browser *browser);

void browser_screen(Browser *browser);

#endif
