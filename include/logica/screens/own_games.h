/* The games that were played here, as records: with the details that the player has edited, with
 * their stored reviews, and as a base of their own. */
#ifndef LOGICA_SCREENS_OWN_GAMES_H
#define LOGICA_SCREENS_OWN_GAMES_H

#include "app/app.h"
#include "logica/archive/archive.h"
#include "logica/engine/review.h"
#include "logica/records/record.h"

/* Returns a record of a game played here, with its players, its ending and, for a game at a table,
 * its clocks. `date` is used if the game does not know its own. The caller destroys the record. */
Record *record_of_session(const App *app, const Session *session, const char *date);

/* Returns record_of_session() for a finished game's save. */
Record *record_of_save(const App *app, const Session *session, const SaveEntry *entry);

/* Gives such a record the players, event, round, date and result that its study has, if it has
 * one. The record then no longer leads to that study. */
void record_take_edited_details(const App *app, Record *record);

/* Returns the moves that the one player at this terminal chose. If two people played here, or two
 * machines, it returns every move. */
MoveFilter own_moves(const Session *session);

/* Passes each readable finished game of Lógica Chinesa to `visit`, the latest first, until that
 * returns false. */
void own_games_for_each(const App *app, SaveCallback *visit, void *context);

/* Whether the player has finished a game against the machine or at a table. */
bool own_games_exist(const App *app);

/* Opens those games as a base, which may have yet to be indexed. Returns NULL on failure, or if
 * there are none. */
Archive *own_base_open(const App *app, Error *error);

/* Takes a game of that base, and returns record_of_save() for it and the player's moves in it. */
Record *own_base_find_save(const App *app, const Record *game, MoveFilter *own, Error *error);

/* Stores what `cache` knows about a game, unless this is a script. A failure raises an alert. */
void save_review(App *app, const LogicaGame *game, const ReviewCache *cache);

#endif
