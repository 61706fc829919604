#ifndef PLUSMINUS_PLAY_COMMANDS_H
#define PLUSMINUS_PLAY_COMMANDS_H

#include "app/command.h"

extern const Command walk_commands[];

/* For a player with no safe step: says so, with the keys that undo and stop. */
void walk_describe_way_out(const Screen *screen, Text *out);

#endif
