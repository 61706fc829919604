/* Telling the referee that someone is still at this terminal. A link can freeze without hanging up,
 * as when a laptop's lid closes, and only the terminal's silence shows it. So each beat waits for
 * the answer to the status query that follows the next frame. */
#ifndef LOGICA_PLAY_PULSE_H
#define LOGICA_PLAY_PULSE_H

#include "logica/table/table.h"
#include "term/input.h"

/* Starts as {0}. */
typedef struct {
    Millis due;
    bool owes_beat;
    Millis owed_since;
} Pulse;

void pulse_update(Pulse *pulse, Table *table, Session *session, Wakeup *wakeup);

#endif
