/* Follows the game on NBoard's board, from its GGF and its moves. */
#ifndef LOGICA_ENGINE_NBOARD_GAME_H
#define LOGICA_ENGINE_NBOARD_GAME_H

#include "logica/engine/nboard.h"

static inline Position nboard_position(const NboardGame *game) {
    return game->positions[game->count];
}

/* Replaces the game and its clocks. */
bool nboard_game_read(NboardGame *game, const char *ggf, Error *error);

/* Plays a move such as `F5/-1.50/2.3`, and charges its seconds to the mover. `text` is modified. */
bool nboard_game_play(NboardGame *game, char *text, Error *error);

#endif
