/* Lessons for a beginner, each a position in which Black has a move to find. */
#ifndef LOGICA_SCHOOL_COURSE_H
#define LOGICA_SCHOOL_COURSE_H

#include "app/app.h"
#include "logica/records/record.h"

/* Texts are translated where they are shown. */
typedef struct {
    const char *name; /* in the training file, so it never changes */
    const char *title;
    Rule rule;
    const char *board;
    const char *moves; /* the answer, and any that follow from it */
    const char *task;
    const char *nudge; /* after a wrong move */
    const char *then;  /* when there is a second move to find; or NULL */
    const char *moral;
} BoardLesson;

/* The last has no name. */
extern const BoardLesson board_lessons[];

/* Its line, with the texts as comments. The caller destroys it. */
Record *lesson_record(const BoardLesson *lesson);

/* The list of them, from which each leads to the next. */
void course_run(App *app);

#endif
