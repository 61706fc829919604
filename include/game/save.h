/* The save format, which is a session written as text. docs/files.md describes it. */
#ifndef GAME_SAVE_H
#define GAME_SAVE_H

#include "game/session.h"

enum { SAVE_VERSION = 3, MAX_SAVE_SIZE = 2 << 20 };

/* Appends the session to `out`, in the current version of the format. */
void save_format(const Session *session, Text *out);

/* Parses a save of any version up to the current one, and replays every move through the rules. It
 * modifies `text`, and looks the game up in the NULL-terminated `types`. On failure there is
 * nothing to free. */
bool save_parse(char *text, const GameType *const *types, Session *session, Error *error);

/* Does the same for a save as the protocol sends it, with tabs for its line ends. */
bool save_parse_line(char *line, const GameType *const *types, Session *session);

#endif
