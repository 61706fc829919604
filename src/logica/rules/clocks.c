#include "logica/rules/game.h"

Millis clocks_left(const Session *session, Side side) {
    const int32_t minutes = ((const LogicaSetup *)session->setup)->minutes[side];
    if (minutes <= 0) {
        return NEVER;
    }
    const Millis allowed = (Millis)minutes * MINUTE;
    return allowed - min64(session->spent[side], allowed);
}

void clocks_follow(Clocks *clocks, Session *session, bool run, Millis now) {
    const Side mover = session_logica(session)->now.side;
    if (clocks->running) {
        session->spent[clocks->side] += now - clocks->since;
    }
    clocks->running = run && clocks_left(session, mover) != NEVER && !session_finished(session);
    clocks->side = mover;
    clocks->since = now;
}

bool clocks_update(Clocks *clocks, Session *session, bool run, Millis now) {
    clocks_follow(clocks, session, run, now);
    if (clocks_left(session, clocks->side) > 0) {
        return false;
    }
    clocks->running = false;
    return logica_forfeit(session, ENDING_TIME, clocks->side);
}
