/* The study board, which analyses and reviews one game with its variations and comments. Also the
 * two screens that supply it with games: the position editor, and the search of the base. */
#ifndef LOGICA_SCREENS_STUDY_H
#define LOGICA_SCREENS_STUDY_H

#include "app/descriptor.h"
#include "app/screen.h"
#include "logica/archive/archive.h"
#include "logica/engine/review.h"
#include "logica/game/game_type.h"
#include "logica/records/records.h"

/* ---- The study board (study.c) ---- */

/* How the study board opens. By default it shows a game's last position. */
typedef struct {
    LogicaSetup setup;  /* for games that are played on from the board */
    bool review;        /* it opens on the biggest mistake, and Enter goes to the next */
    MoveFilter own;     /* if these are one side's, only that player's mistakes are shown */
    Millis review_time; /* 0 for a fixed amount of work, which gives the same result each time */
    bool has_ply;       /* the game opens at `ply` */
    int32_t ply;
    const char *stored_id; /* the stored study to open, or NULL to look for the record's own */
} StudyOptions;

/* Returns the moves that the one player at this terminal chose. If two people played here, or two
 * machines, it returns every move. */
MoveFilter own_moves(const Session *session);

/* Runs until the player leaves. Their edits change `record`, unless a stored study of it is opened
 * instead. */
void study_run(App *app, Record *record, const StudyOptions *options);

/* Opens the board at the usual starting position, with no moves. */
void study_run_empty(App *app, Rule rule, const StudyOptions *options);

/* ---- The position editor (editor.c) ---- */

/* Returns a game that starts from the edited position, which the caller destroys. Returns NULL if
 * the player goes back. */
Record *editor_run(App *app, Position start, Rule rule);

/* ---- The base of games that others played (base.c) ---- */

/* Opens the base that the settings name. The first time, it builds the index with a progress bar,
 * and then lists any files that were skipped. Returns NULL if there is no base, if the player
 * cancels, or on a failure. Only a failure sets `error`. */
Archive *base_open(App *app, Error *error);

/* The game's `share_with_guests`, for --base. */
bool base_share_with_guests(const Launch *launch, ServeOptions *options, Error *error);

/* Lists the base's games under a search by player, event and year, and opens the chosen ones on the
 * study board. If the search has a position, a game opens at that position and in its
 * orientation. */
void base_search_run(App *app, const Archive *archive, GameSearch search, StudyOptions options);

/* These are public for the tests that run every command. */
extern const ScreenType study_screen, editor_screen;

#endif
