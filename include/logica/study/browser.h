/* The screen that steps through one recorded game, and reviews it. */
#ifndef LOGICA_STUDY_BROWSER_H
#define LOGICA_STUDY_BROWSER_H

#include "logica/play/match.h"

typedef struct {
    LogicaSetup setup;  /* for games played on from here */
    bool review;        /* from the start */
    Millis review_time; /* 0 for the usual */
} BrowserOptions;

void browser_run(App *app, const Record *record, const BrowserOptions *options);

/* For a match's MatchOptions. */
OpenReview browser_open_review;

/* For the tests that walk every table. */
extern const ScreenType browser_screen;

#endif
