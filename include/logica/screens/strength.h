/* How strong the player is: a rating from their results against the machine's levels, and what
 * their moves cost in their latest games. Games with an undo or a hint count for neither. */
#ifndef LOGICA_SCREENS_STRENGTH_H
#define LOGICA_SCREENS_STRENGTH_H

#include "app/screen.h"
#include "logica/engine/review.h"

enum { CHARTED_GAMES = 30 };

typedef struct {
    int32_t games; /* that the rating rests on; with none, the other figures mean nothing */
    int32_t rating;
    int32_t margin;
    int32_t
        history[CHARTED_GAMES]; /* the rating after each of the latest games, the oldest first */
    int32_t history_count;
} PlayerRating;

/* A script has no rating. */
PlayerRating player_rating(App *app, Rule rule);

/* Returns the level, within the limits, whose rating is the nearest to the player's, or the default
 * level for a player who has none. */
int32_t even_level(const App *app, Rule rule, const PlayerRating *rating);

/* One of the player's games against the machine or at a table. */
typedef struct {
    LogicaGame game;
    MoveFilter own;
    bool is_reviewed;
    Losses losses; /* of the player's own moves, if it is reviewed */
} ChartedGame;

typedef struct {
    ChartedGame games[CHARTED_GAMES]; /* the latest first */
    int32_t count;
} LatestGames;

/* Takes the losses from the games' stored reviews. A script has no games. */
void latest_games_load(App *app, Rule rule, LatestGames *latest);

int32_t latest_games_unreviewed(const LatestGames *latest);

/* Reviews the games that need it, with a progress bar, and stores each review. */
void latest_games_review(App *app, LatestGames *latest);

/* ---- The page that charts these, and the trainer's endgames (progress.c) ---- */

void progress_run(App *app, Rule rule);

/* This is public for the tests that run every command. */
extern const ScreenType progress_screen;

#endif
