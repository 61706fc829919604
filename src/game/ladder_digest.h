/* A long ladder's ratings as they stood after its first lines, so that those need not be rated
 * again. It is only a short cut: one that is missing, damaged or not of those lines is not used. */
#ifndef GAME_LADDER_DIGEST_H
#define GAME_LADDER_DIGEST_H

#include "game/ladder.h"

/* The first lines of a ladder. */
typedef struct {
    int64_t count;
    int64_t hash;
} Lines;

void lines_add(Lines *lines, const char *line);

/* Leaves both empty if there is no sound digest. The rungs are in no order. */
void digest_read(LadderPlace place, Lines *covered, Ladder *ladder);
void digest_write(LadderPlace place, Lines covered, const Ladder *ladder);

#endif
