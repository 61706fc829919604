/* What happens by itself in a game at a table: the referee's news, in words. */
#ifndef LOGICA_PLAY_REMOTE_H
#define LOGICA_PLAY_REMOTE_H

#include "state.h"

void remote_update(Match *match, Wakeup *wakeup);
void remote_describe_seat(const Match *match, Side side, Text *out);

/* Adds nothing while no request stands. */
void remote_describe_request(const Match *match, Text *out);

#endif
