#ifndef LOGICA_PLAY_COMMANDS_H
#define LOGICA_PLAY_COMMANDS_H

#include "state.h"

extern const Command match_commands[];

/* Tells the player what a puzzle wants. */
void match_pose_puzzle(Match *match);

#endif
