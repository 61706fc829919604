/* Opening a table from the lobby. Both ways run the table's screen until the player leaves it.
 * `suggestion` is the name for the table. */
#ifndef TABLE_OPEN_TABLE_H
#define TABLE_OPEN_TABLE_H

#include "app/descriptor.h"

/* The `index`th game that can be played at a table, or NULL. */
const Game *table_game_at(const App *app, int32_t index);

void open_table_by_form(App *app, const char *suggestion);

/* Keeps the other seat for the member whose name was `typed`, or asks whom if that is "". Fails if
 * there is no such member. */
bool open_table_as_challenge(App *app, const char *suggestion, const char *typed, Error *error);

#endif
