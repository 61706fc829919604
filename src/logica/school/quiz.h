/* One line of a tree, played on the board: a lesson, or a round of a drill. The player must make
 * one side's moves as the tree has them, in any orientation, and the machine makes the other's. */
#ifndef LOGICA_SCHOOL_QUIZ_H
#define LOGICA_SCHOOL_QUIZ_H

#include "logica/play/match.h"

/* Texts arrive translated. The tree's comments are shown as they are reached. */
typedef struct {
    const char *title;
    const char *corner;
    const char *heading;
    const char *nudge;   /* after a wrong move */
    const char *closing; /* at the end of the line */
    const char *closing_after_slip;
    const Record *record;
    Side side;
    /* The rest may be left out. */
    bool *is_played; /* by node: the ends of lines played with no slip, which the machine avoids */
    bool has_next;
    const LogicaSetup *setup; /* for playing on from the end, with the next */
    OpenReview *open_review;
    void (*on_finished)(void *context); /* called as soon as the line has been played */
    void *context;
} Quiz;

typedef struct {
    bool finished;
    bool wants_next;
    int32_t slips; /* wrong moves and hints */
} QuizResult;

QuizResult quiz_run(App *app, const Quiz *quiz);

#endif
