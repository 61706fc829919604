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

/* ---- The base of games that others played (base.c) ---- */

/* Opens the base that the settings name, or the player's own games if the filter says so. The first
 * time, it builds the index with a progress bar, and then lists any files that were skipped.
 * Returns NULL if there is no base, if the player cancels, or on a failure. Only a failure sets
 * `error`. */
Archive *base_open(App *app, Error *error);

/* Works as base_open() does. If that would find no base, it first asks for a folder, which becomes
 * the setting if it has games. */
Archive *base_open_or_ask(App *app, Error *error);

/* Whether a base is set, or the player may name one. */
bool base_is_possible(const App *app);

/* The game's `share_with_guests`, for --base. */
bool base_share_with_guests(const Launch *launch, ServeOptions *options, Error *error);

/* The filter that every screen applies to the base. It is the one that the player last left on,
 * except for a script, which starts with none. */
const GameFilter *base_filter(App *app);

/* Each replaces that filter. The first also stores it, for later runs. */
void base_set_filter(App *app, const GameFilter *filter);
void base_filter_for_this_run(App *app, const GameFilter *filter);

/* Lists the files that the index left out, and why. */
void base_show_faults(App *app, const Archive *archive);

/* ---- The search of the base (base_search.c) ---- */

/* Lists the base's games under the rows of its filter, and opens the chosen ones on the study
 * board. With a `position`, which may be NULL, it lists the games that reach it under `rule`, and
 * opens them there and in its orientation. If no base is set, it lists the player's own games. */
void base_search_run(App *app, const Position *position, Rule rule, StudyOptions options);

/* ---- The page on a player (base_player.c) ---- */

/* Shows how the filter's player opens, after asking which one if several fit. A line that is chosen
 * opens on the study board, with the filter set to that player and colour. */
void base_player_run(App *app, const Archive *archive, StudyOptions options);

/* These are public for the tests that run every command. */
extern const ScreenType study_screen, editor_screen;

#endif
