/* The roster's index and its lock. */
#ifndef GAME_ROSTER_FILE_H
#define GAME_ROSTER_FILE_H

#include "game/roster.h"

void roster_append(Roster *roster, const char *code, const char *name);
bool roster_lock(Roster *roster, Error *error);
bool roster_load(Roster *roster, Error *error);

/* Before names change: a crash then leaves no index, rather than a wrong one. */
void roster_discard_file(Roster *roster);

#endif
