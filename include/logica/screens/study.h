/* The study board, which analyses and reviews one game with its variations and comments. Also the
 * position editor, which supplies it with positions. */
#ifndef LOGICA_SCREENS_STUDY_H
#define LOGICA_SCREENS_STUDY_H

#include "app/descriptor.h"
#include "app/screen.h"
#include "logica/archive/archive.h"
#include "logica/engine/review.h"
#include "logica/game/game_type.h"
#include "logica/records/records.h"
#include "logica/screens/own_games.h"
#include "logica/view/layout.h"

/* ---- The study board (study.c) ---- */

/* What the player has chosen to see. A board that is opened from another keeps it. */
typedef struct {
    BoardView board;
    bool hides_values; /* until the player has made a move, or asks for them */
} StudyView;

/* How the study board opens. By default it shows a game's last position. */
typedef struct {
    LogicaSetup setup;  /* for games that are played on from the board */
    bool review;        /* it opens on the biggest mistake, and Enter goes to the next */
    MoveFilter own;     /* if these are one side's, only that player's mistakes are shown */
    Millis review_time; /* 0 for a fixed amount of work, which gives the same result each time */
    bool has_ply;       /* the game opens at `ply` */
    int32_t ply;
    const char *stored_id; /* the stored study to open, or NULL to look for the record's own */
    StudyView view;
} StudyOptions;

/* Runs until the player leaves. Their edits change `record`, unless a stored study of it is opened
 * instead. */
void study_run(App *app, Record *record, const StudyOptions *options);

/* Opens the board at the usual starting position, with no moves. */
void study_run_empty(App *app, Rule rule, const StudyOptions *options);

/* ---- The position editor (editor.c) ---- */

/* Returns a game that starts from the edited position, which the caller destroys. Returns NULL if
 * the player goes back. */
Record *editor_run(App *app, Position start, Rule rule);

/* These are public for the tests that run every command. */
extern const ScreenType study_screen, editor_screen;

#endif
