/* The study board: one game with its variations and comments, which is analysed and reviewed as it
 * is walked through. */
#ifndef LOGICA_STUDY_STUDY_H
#define LOGICA_STUDY_STUDY_H

#include "logica/play/match.h"

/* Starts as {.setup = S}, which opens a game at its end. */
typedef struct {
    LogicaSetup setup;  /* for games played on from here */
    bool review;        /* line mode begins with its table */
    Millis review_time; /* 0 for the usual work, which repeats exactly */
    bool has_ply;
    int32_t ply;
    const char *stored_id; /* of a study to open in place of any that the record has; may be NULL */
} StudyOptions;

/* The record is changed as the player adds to it. */
typedef void OpenStudy(App *app, Record *record, const StudyOptions *options);
OpenStudy study_run;

/* The same for a game with no moves yet. */
void study_run_from(App *app, Position start, Rule rule, const StudyOptions *options);

/* For a match's MatchOptions. */
OpenReview study_open_review;

/* For the tests that walk every table. */
extern const ScreenType study_screen, editor_screen;

#endif
