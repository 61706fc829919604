#include "logica/rules/game.h"

Millis clocks_left(const Session *session, Side side) {
    const Millis allowed = (Millis)((const LogicaSetup *)session->setup)->minutes[side] * 60000;
    return allowed > 0 ? allowed - min64(session->spent[side], allowed) : NEVER;
}

bool clocks_update(Clocks *clocks, Session *session, bool run, Millis now) {
    const Logica *game = &((const LogicaState *)session->state)->game;
    if (clocks->running) {
        session->spent[clocks->side] += now - clocks->since;
    }
    const Side side = game->now.side;
    const Millis left = clocks_left(session, side);
    const bool fallen = left == 0 && session_play(session, logica_forfeit(ENDING_TIME, side), NULL);
    *clocks = (Clocks){run && left != NEVER && game->ending == ENDING_NONE, side, now};
    return fallen;
}
