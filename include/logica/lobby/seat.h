/* Sitting down at a table. Each of these plays there until the player leaves, and fails only if
 * they could not sit down. */
#ifndef LOGICA_LOBBY_SEAT_H
#define LOGICA_LOBBY_SEAT_H

#include "app/play.h"
#include "logica/table/table.h"

bool seat_host(App *app, const Invitation *invitation, LogicaSetup setup, Error *error);
bool seat_join(App *app, const TableAddress *address, Role role, Error *error);

/* Back to the seat that a resumed game names. The caller still owns `play`. */
bool seat_return(App *app, Play *play, Error *error);

#endif
