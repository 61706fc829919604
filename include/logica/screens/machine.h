/* The machine player. It searches on a worker thread, so that the screen stays responsive. */
#ifndef LOGICA_SCREENS_MACHINE_H
#define LOGICA_SCREENS_MACHINE_H

#include "app/app.h"
#include "base/async.h"
#include "logica/engine/review.h"
#include "logica/game/game_type.h"

/* SEARCH_PUZZLE scores every move, accurately enough to grade the player's. */
typedef enum { SEARCH_MOVE, SEARCH_HINT, SEARCH_PUZZLE } SearchKind;

/* The worker owns the job from machine_start() until the worker is collected or cancelled. */
typedef struct {
    SearchKind kind;
    Board board;
    Rule rule;
    Skill skill;
    Move move;           /* the result of SEARCH_MOVE */
    SearchResult values; /* the result of SEARCH_HINT and SEARCH_PUZZLE */
} SearchJob;

typedef struct {
    const Limits *limits;
    Player player;
    Worker worker;
    SearchJob job;
    atomic_int percent; /* how far a SEARCH_PUZZLE has got */
} Machine;

/* These three use the App's number of threads, and keep within its limits. */
Player player_for(const App *app);
Machine machine_for(const App *app);
MoveReviewer reviewer_for(const App *app);

/* Returns the threads for an analysis or a review: as many as the user asked for, or else the cores
 * that are idle now, if the limits allow that. */
int32_t threads_for_study(const App *app);

/* Returns a reviewer with those threads. `time` is for a whole game, or 0 for the default amount of
 * work. */
MoveReviewer team_reviewer_for(const App *app, Millis time);

/* Finishes a review while the player waits, under `text` and a progress bar. Returns false if they
 * cancel it. */
bool review_with_progress(App *app, Review *review, MoveReviewer reviewer, const char *text);

/* Stores what `cache` knows about a game, unless this is a script. A failure raises an alert. */
void save_review(App *app, const LogicaGame *game, const ReviewCache *cache);

/* The game must not be over. The search stays within the limits and the clock, whatever the game's
 * setup asks for. */
void machine_start(Machine *machine, SearchKind kind, const Session *session);
void machine_free(Machine *machine);

#endif
