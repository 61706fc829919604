/* A browser's state, and the review that runs behind it. */
#ifndef LOGICA_STUDY_BROWSER_STATE_H
#define LOGICA_STUDY_BROWSER_STATE_H

#include "logica/engine/study.h"
#include "logica/play/layout.h"
#include "logica/play/machine.h"
#include "logica/study/browser.h"

typedef struct {
    Screen screen;
    const Record *record;
    Text heading; /* its event, or else its date */
    BrowserOptions options;
    OpenReview *open_review; /* for the matches that it starts */
    int32_t shown;           /* plies */
    Layout layout;           /* as last drawn */
    /* The review. */
    bool reviewing; /* it has been asked for, and may have ended */
    Review review;
    Player player;
    Worker worker;
    Millis deadline;
} Browser;

static inline Browser *browser_of(const Screen *screen) {
    return screen->state;
}

/* Starts the review, or takes it up where it was stopped. */
void browser_start_review(Browser *browser);

/* Shows the review as a table. Line mode waits for all of it first. */
void browser_show_table(Browser *browser);

/* Whether the review has found that `ply` gave something away. */
bool browser_is_mistake(const Browser *browser, int32_t ply);

#endif
