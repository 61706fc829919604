#include "logica/rules/game.h"

static const TimeControl *control_of(const Session *session) {
    return &((const LogicaSetup *)session->setup)->clock;
}

Millis clocks_gained(const Session *session, Side side) {
    const Logica *game = session_logica(session);
    Millis gained = 0;
    for (int32_t ply = 0; ply < game->count; ply++) {
        if (game->plies[ply].before.side == side) {
            gained += (Millis)control_of(session)->increment * SECOND;
        }
    }
    return gained;
}

/* All the time that a side has had so far. */
static Millis time_allowed(const Session *session, Side side) {
    const int32_t minutes = control_of(session)->minutes[side];
    return minutes > 0 ? (Millis)minutes * MINUTE + clocks_gained(session, side) : NEVER;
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
