/* What happens by itself in a game at one terminal: the clocks, and the machine. */
#ifndef LOGICA_PLAY_LOCAL_H
#define LOGICA_PLAY_LOCAL_H

#include "state.h"

void local_update(Match *match, Wakeup *wakeup);

/* Charges the time used so far, which may end the game. */
void local_run_clocks(Match *match);

/* The first call finds the best move, and the second shows every move's value. */
void local_hint(Match *match);

#endif
