/* What happens by itself in a game at a table: the referee's news, told to the player. */
#ifndef LOGICA_PLAY_REMOTE_H
#define LOGICA_PLAY_REMOTE_H

#include "state.h"

void remote_open(Match *match);
void remote_update(Match *match, Wakeup *wakeup);
void remote_close(Match *match);

#endif
