/* A guest's own saves of the games at a table. Each is named after its game, so that coming back by
 * any way finds the same file. A rematch is saved before it is asked for or accepted: if the guest
 * is killed as it begins, that save is their way back to it. These save only for a guest with
 * KEEP_HERE. */
#ifndef LOGICA_PLAY_GUEST_SAVE_H
#define LOGICA_PLAY_GUEST_SAVE_H

#include "state.h"

/* Saves a newly joined game. Call it before the first output: the driver saves only after it draws,
 * and a guest who was killed in between would have nothing to resume. */
void guest_save_on_joining(Match *match);

/* Before a rematch is asked for or accepted. */
void guest_save_offer(Match *match);

/* After each table_update(). */
void guest_save_follow(Match *match, uint32_t news, Wakeup *wakeup);

/* After table_leave(). */
void guest_save_close(Match *match, uint32_t news);

#endif
