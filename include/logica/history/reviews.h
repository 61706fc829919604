/* Stored reviews: what has been found about each move of a game, in a file that is named after the
 * game's moves. docs/files.md describes the format. */
#ifndef LOGICA_HISTORY_REVIEWS_H
#define LOGICA_HISTORY_REVIEWS_H

#include "game/store.h"
#include "logica/engine/review.h"

enum { REVIEW_VERSION = 1 };

/* Adds the game's stored review, if it has one, to `cache`. A damaged line is skipped, since its
 * move can be reviewed again. */
void stored_review_load(const Store *store, const LogicaGame *game, ReviewCache *cache);

/* Merges what `cache` knows about the game's moves into its stored review. The deeper of two
 * results is kept, so two logins never undo each other's work. */
bool stored_review_save(const Store *store, const LogicaGame *game, const ReviewCache *cache,
                        Error *error);

#endif
