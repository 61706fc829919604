/* Opening a table from the lobby. Both ways run the table's screen until the player leaves it.
 * `suggestion` is the name for the table. */
#ifndef TABLE_OPEN_TABLE_H
#define TABLE_OPEN_TABLE_H

#include "app/descriptor.h"

void open_table_by_form(App *app, const char *suggestion);

/* Keeps the other seat for the member whose name was `typed`, or asks whom if that is "". Fails if
 * there is no such member. */
bool open_table_as_challenge(App *app, const char *suggestion, const char *typed, Error *error);

#endif
