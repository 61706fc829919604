/* Release 1.0.0 let two visitors have one name, and filed the scores of both under it. */
#ifndef GAME_NAMESAKE_H
#define GAME_NAMESAKE_H

#include "game/store.h"

/* Moves to the new name the scores that the visitor's own saves show to be theirs. With `owns_all`,
 * for one whose spelling nobody shared, it moves all under the old. */
bool namesake_take_scores(const Store *club, const char *code, const char *old_name,
                          const char *new_name, bool owns_all);

#endif
