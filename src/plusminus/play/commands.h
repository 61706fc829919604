#ifndef PLUSMINUS_PLAY_COMMANDS_H
#define PLUSMINUS_PLAY_COMMANDS_H

#include "app/command.h"

extern const Command walk_commands[];

#endif
