/* The games that were played here, as records, with the details that the player has edited. */
#ifndef LOGICA_SCREENS_OWN_GAMES_H
#define LOGICA_SCREENS_OWN_GAMES_H

#include "app/app.h"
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

/* Gives a side that has no name that of the visitor, or else the login name. */
void record_name_player_if_unnamed(const App *app, Record *record, Side side);

/* Returns the moves that the one player at this terminal chose. If two people played here, or two
 * machines, it returns every move. */
MoveFilter own_moves(const Session *session);

/* Passes each readable finished game of Lógica Chinesa to `visit`, the latest first, until that
 * returns false. */
void own_games_for_each(const App *app, SaveCallback *visit, void *context);

#endif
