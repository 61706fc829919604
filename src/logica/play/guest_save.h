/* A guest's own saves of the games at a table. Each is named after its game, so that coming back by
 * any way finds the same file. A rematch is saved before it is asked for or accepted: if the guest
 * is killed as it begins, that save is their way back to it. */
#ifndef LOGICA_PLAY_GUEST_SAVE_H
#define LOGICA_PLAY_GUEST_SAVE_H

#include "state.h"

/* Each of these saves nothing for anyone but a guest whose game is kept. */
void guest_save_open(Match *match);
void guest_save_offer(Match *match);

/* After each table_update(). */
void guest_save_follow(Match *match, uint32_t news, Wakeup *wakeup);

/* After table_leave(). */
void guest_save_close(Match *match, uint32_t news);

#endif
