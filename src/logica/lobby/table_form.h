/* Opening a table from the menu. */
#ifndef LOGICA_LOBBY_TABLE_FORM_H
#define LOGICA_LOBBY_TABLE_FORM_H

#include "app/app.h"

/* Returns when the player leaves the table, or goes back. */
void table_form_run(App *app);

#endif
