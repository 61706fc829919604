#include "playback.h"

#include <assert.h>

static_assert(STAGE_SETTLED * PLAYBACK_STAGE_TIME < PLAYBACK_MOVE_TIME,
              "a move is seen at rest before the next begins");

void playback_add(Playback *playback, int32_t ply, bool at_once, Millis now) {
    if (!playback->running || at_once) {
        *playback = (Playback){.running = true, .ply = ply, .started = now, .stage = STAGE_PLACING};
    }
}

/* Stages go by the clock, so a busy host skips frames and takes no longer. */
Millis playback_update(Playback *playback, int32_t count, Millis now) {
    while (playback->running && playback->ply + 1 < count &&
           now >= playback->started + PLAYBACK_MOVE_TIME) {
        playback->ply++;
        playback->started += PLAYBACK_MOVE_TIME;
    }
    const Millis stages = (now - playback->started) / PLAYBACK_STAGE_TIME;
    playback->stage = (Stage)min64(stages, STAGE_SETTLED);
    if (playback->stage == STAGE_SETTLED && playback->ply + 1 >= count) {
        playback->running = false;
    }
    if (!playback->running) {
        return NEVER;
    }
    if (playback->stage == STAGE_SETTLED) {
        return playback->started + PLAYBACK_MOVE_TIME;
    }
    return playback->started + (stages + 1) * PLAYBACK_STAGE_TIME;
}
