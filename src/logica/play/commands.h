#ifndef LOGICA_PLAY_COMMANDS_H
#define LOGICA_PLAY_COMMANDS_H

#include "state.h"

extern const Command match_commands[];

#endif
