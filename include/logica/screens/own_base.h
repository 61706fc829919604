/* The player's games against the machine and at tables, as a base of their own. */
#ifndef LOGICA_SCREENS_OWN_BASE_H
#define LOGICA_SCREENS_OWN_BASE_H

#include "logica/archive/archive.h"
#include "logica/screens/own_games.h"

/* Whether the player has finished a game against the machine or at a table. */
bool own_games_exist(const App *app);

/* Opens those games as a base, which may have yet to be indexed. Returns NULL on failure, or if
 * there are none. */
Archive *own_base_open(const App *app, Error *error);

/* Takes a game of that base, and returns record_of_save() for it and the player's moves in it. */
Record *own_base_find_save(const App *app, const Record *game, MoveFilter *own, Error *error);

#endif
