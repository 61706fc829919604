/* What +- remembers of a player, as the shell and the menu's pages come at it. */
#ifndef PLUSMINUS_PLAY_MEMORY_H
#define PLUSMINUS_PLAY_MEMORY_H

#include "app/app.h"
#include "plusminus/history/history.h"

/* Only TRACK_DAILY needs the score file, which may be long. `error` may be NULL. */
bool plus_recall(const App *app, Track track, History *history, Error *error);

/* The same, with an alert if not all of it can be read. */
void plus_recall_or_alert(App *app, Track track, History *history);

/* The round of the try at that board which is under way, or 0. */
int32_t plus_round_under_way(const App *app, BoardId board);

/* For the descriptor. */
bool plus_ask(App *app, void *setup);
bool plus_carries_on(const void *setup, const void *under_way);
bool plus_keep_progress(const App *app, const Play *play, Error *error);
bool plus_keep_help(const App *app, const Play *play, Error *error);
void plus_count_streaks(const App *app, Scores *scores);

#endif
