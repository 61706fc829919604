#include "pulse.h"

void pulse_update(Pulse *pulse, Table *table, Session *session, Wakeup *wakeup) {
    const Millis interval = table_beat_interval(table, session);
    const Millis now = clock_now();
    if (interval == NEVER) {
        *pulse = (Pulse){0};
        return;
    }
    if (now >= pulse->due) {
        pulse->due = now + interval;
        pulse->owed_since = now;
        pulse->owes_beat = true;
    }
    if (pulse->owes_beat && input_heard_since(pulse->owed_since)) {
        pulse->owes_beat = false;
        table_beat(table, session);
    }
    wakeup_by(wakeup, pulse->due);
}
