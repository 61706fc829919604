/* Counting a game between two logins: in the player's record against that person, and on a kiosk's
 * ladder. */
#ifndef APP_MEETINGS_H
#define APP_MEETINGS_H

#include "app/app.h"

/* Any process may count a finished game, any number of times, and it counts once. */
bool meeting_count(const App *app, const Session *finished, Error *error);

/* How the player stands after it, in sentences. */
void meeting_standing(const App *app, const Session *finished, Text *out);

#endif
