/* Moves as they are seen to happen. The game itself never waits for this: the machine answers at
 * once and every key acts at once, while the picture follows a move or two behind. */
#ifndef LOGICA_PLAY_PLAYBACK_H
#define LOGICA_PLAY_PLAYBACK_H

#include "logica/play/scene.h"

enum { PLAYBACK_STAGE_TIME = 45, PLAYBACK_MOVE_TIME = 240 };

/* Starts as {0}. */
typedef struct {
    bool running;
    int32_t ply; /* that is being shown */
    Millis started;
    Stage stage;
} Playback;

/* Shows the plies from `ply` on. Those that are already waiting go first, unless `at_once`. */
void playback_add(Playback *playback, int32_t ply, bool at_once, Millis now);

/* Moves on, in a game of `count` plies. Returns when to call again, or NEVER once it has caught up.
 */
Millis playback_update(Playback *playback, int32_t count, Millis now);

#endif
