/* A guest's own saves of the games at a table. Each is named after its game, so that coming back by
 * any way finds the same file. A rematch is saved before it is asked for or accepted: if the guest
 * is killed as it begins, that save is their way back to it. Nothing here saves for anyone but a
 * guest whose game is kept. */
#ifndef LOGICA_PLAY_GUEST_SAVE_H
#define LOGICA_PLAY_GUEST_SAVE_H

#include "state.h"

/* Before anything is shown. The driver saves after it draws, which is too late for a new seat: a
 * guest who was killed in between would have nothing to resume. */
void guest_save_seat(Match *match);

/* Before a rematch is asked for or accepted. */
void guest_save_offer(Match *match);

/* After each table_update(). */
void guest_save_follow(Match *match, uint32_t news, Wakeup *wakeup);

/* After table_leave(). */
void guest_save_close(Match *match, uint32_t news);

#endif
