/* The base of games as the screens use it: its filter, its search, and the page on a player. */
#ifndef LOGICA_SCREENS_BASE_H
#define LOGICA_SCREENS_BASE_H

#include "logica/screens/study.h"

/* ---- Opening it, and its filter (base.c) ---- */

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

/* A Reindexer for use outside any screen, whose progress bar is on standard error. */
bool base_index_with_bar(const Archive *archive, void *context, Error *error);

/* The game's `share_with_guests`, for --base. */
bool base_share_with_guests(const Launch *launch, ServeOptions *options, Error *error);

/* The filter that every screen applies to the base. It is the one that the player last left on,
 * except for a script, which starts with none. */
const GameFilter *base_filter(App *app);

/* Replaces that filter, and stores it for later runs unless this run's came from flags. */
void base_set_filter(App *app, const GameFilter *filter);
void base_set_filter_from_flags(App *app, const GameFilter *filter);

/* Switches between the base and the player's own games, and stores nothing. */
void base_use_own_games(App *app, bool uses_own_games);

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

#endif
