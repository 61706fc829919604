/* The score table in words. */
#ifndef APP_SCORE_TEXT_H
#define APP_SCORE_TEXT_H

#include "app/app.h"

/* Of one game, or of all for NULL. What could be read is there even on failure. */
bool scores_report(const App *app, const GameType *type, Text *out, Error *error);

/* How the player stands in the variant of `score`, which has just been added if `is_new`. */
void scores_standing(const App *app, const Score *score, bool is_new, Text *out);

#endif
