/* A game with --xot begins with moves that neither player makes. They are played and saved like any
 * others, so that a save does not depend on the list that they came from. */
#ifndef LOGICA_PLAY_BALANCED_START_H
#define LOGICA_PLAY_BALANCED_START_H

#include "state.h"

/* Does nothing unless the game is still waiting for them. */
void balanced_start(Match *match);

#endif
