/* Quizzes, in which the player must find one side's moves along a line, and the machine plays the
 * other side's. Drills and the beginner's lessons are series of quizzes. */
#ifndef LOGICA_SCREENS_QUIZ_H
#define LOGICA_SCREENS_QUIZ_H

#include "app/screen.h"
#include "logica/game/game_type.h"
#include "logica/records/record.h"

/* ---- Quizzes (quiz.c) ---- */

/* The quiz's owner knows the line, and may change the texts as it is played. They are already
 * translated. */
typedef struct {
    const char *title;
    const char *corner; /* text at the right of the title */
    const char *heading;
    const char *comment;
    const char *end_text;
    Position start;
    Rule rule;
    Side side; /* the player's */
    /* Called once in each position. Gives the machine's move or the player's hint, or returns false
     * at the end of the line. */
    bool (*find_next_move)(void *context, const LogicaGame *game, Move *next);
    /* Returns whether a legal move of the player's is accepted. */
    bool (*check_move)(void *context, const LogicaGame *game, Move move, Error *why);
    void *context;
    /* The rest is optional. */
    void (*on_hint)(void *context, const LogicaGame *game);
    bool plays_first_move;    /* the machine makes it, even for the player's side */
    bool is_lesson;           /* for a beginner, with longer texts and no names of openings */
    Squares cursor_avoids;    /* so that a first Space does not give the answer */
    const LogicaSetup *setup; /* if set, the player may play on from the end */
} Quiz;

/* Returns whether the player asked for the next quiz. */
bool quiz_run(App *app, const Quiz *quiz);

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
