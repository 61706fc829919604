/* Quizzes, in which the player must find one side's moves along a line of a tree, and the machine
 * plays the other side's. Drills and the beginner's lessons are series of quizzes. */
#ifndef LOGICA_SCREENS_QUIZ_H
#define LOGICA_SCREENS_QUIZ_H

#include "app/screen.h"
#include "logica/game/game_type.h"
#include "logica/records/record.h"

/* ---- Quizzes and drills (quiz.c) ---- */

/* The player's moves count in any orientation of the board. The tree's comments are shown as they
 * are reached. All texts are already translated. */
typedef struct {
    const char *title;
    const char *corner; /* text at the right of the title */
    const char *heading;
    const char *wrong_move_text;
    const char *end_text;
    const char *end_text_after_errors;
    const Record *record;
    Side side; /* the player's */
    /* The rest is optional. */
    bool *is_learnt; /* for each node, whether it ends a line that was played with no error; the
                        machine prefers other lines */
    bool is_lesson;  /* for a beginner, with longer texts and no names of openings */
    Squares cursor_avoids;              /* so that a first Space does not give the answer */
    const LogicaSetup *setup;           /* if set, the player may play on from the end */
    void (*on_finished)(void *context); /* called as soon as the line has been played */
    void *context;
} Quiz;

/* Returns whether the player asked for the next quiz. */
bool quiz_run(App *app, const Quiz *quiz);

/* Asks which side to play, and then quizzes the player on each line of the record until all are
 * learnt. `setup` is for playing on from the end of a line. */
void drill_run(App *app, const Record *record, LogicaSetup setup);

/* This is public for the tests that run every command. */
extern const ScreenType quiz_screen;

/* ---- The beginner's lessons (lessons.c) ---- */

/* A position in which Black has a move to find. Its texts are translated when they are shown. */
typedef struct {
    const char *name; /* stored in the training file, so it must never change */
    const char *title;
    Rule rule;
    const char *board;
    const char *moves; /* the answer, and any moves that follow from it */
    const char *task;
    const char *wrong_move_text;
    const char *follow_up; /* the task for a second move, or NULL */
    const char *conclusion;
} BoardLesson;

/* The array ends with a lesson whose name is NULL. */
extern const BoardLesson board_lessons[];

/* Returns the lesson's moves, with its texts as comments. The caller destroys the record. */
Record *lesson_record(const BoardLesson *lesson);

/* Lists the lessons. Each one leads on to the next. */
void lessons_run(App *app);

#endif
