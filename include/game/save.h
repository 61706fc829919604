/* A session as text. docs/files.md describes the format. */
#ifndef GAME_SAVE_H
#define GAME_SAVE_H

#include "game/session.h"

enum { SAVE_VERSION = 3, SAVE_LIMIT = 2 << 20 };

void save_format(const Session *session, Text *out);

/* Replays every move through the rules. `types` ends with NULL, and `text` is cut up in place.
 * On failure there is nothing to free. */
bool save_parse(char *text, const GameType *const *types, Session *session, Error *error);

#endif
