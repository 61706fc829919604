/* A game that was played here, as a record. */
#ifndef LOGICA_PLAY_OWN_RECORD_H
#define LOGICA_PLAY_OWN_RECORD_H

#include "app/app.h"
#include "logica/records/record.h"

/* With its players, its ending and, from a table, its clocks. `date` is for a game that does not
 * know its own. The caller destroys it. */
Record *record_of_session(const App *app, const Session *session, const char *date);

#endif
