#include "logica/rules/game.h"

/* All the time that a side has had so far. */
static Millis time_allowed(const Session *session, Side side) {
    const TimeControl *control = &((const LogicaSetup *)session->setup)->clock;
    const Logica *game = session_logica(session);
    if (control->minutes[side] <= 0) {
        return NEVER;
    }
    Millis allowed = (Millis)control->minutes[side] * MINUTE;
    for (int32_t ply = 0; ply < game->count; ply++) {
        if (game->plies[ply].before.side == side) {
            allowed += (Millis)control->increment * SECOND;
        }
    }
    return allowed;
}

Millis clocks_left(const Session *session, Side side) {
    const Millis allowed = time_allowed(session, side);
    return allowed == NEVER ? NEVER : allowed - min64(session->spent[side], allowed);
}

ClockReading clocks_read(const Session *session) {
    return (ClockReading){{clocks_left(session, SIDE_BLACK), clocks_left(session, SIDE_WHITE)}};
}

void clocks_spare(Session *session, ClockReading reading) {
    enum { SPARED = 10 * SECOND };
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        const Millis least = min64(reading.left[side], SPARED);
        if (clocks_left(session, side) < least) {
            session->spent[side] = time_allowed(session, side) - least;
        }
    }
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
