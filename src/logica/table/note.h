/* How a player who is away learns that a game has ended. Neither can write in the other's home, so
 * the one who ends it leaves a note where all can read: the finished game as a save, with no seat.
 * A note is believed only if the other player's user owns it. */
#ifndef LOGICA_TABLE_NOTE_H
#define LOGICA_TABLE_NOTE_H

#include "base/files.h"
#include "game/session.h"

/* Each side has a note of its own for a game. `path` becomes "" on failure. It also removes this
 * user's notes that are too old to be waited for. */
bool note_leave(const Session *finished, Path *path, Error *error);

/* Reads the note that the opponent in `meeting`, logged in as `login`, has left, and when it was
 * written. The caller frees `finished`. */
bool note_read(const Meeting *meeting, const char *login, Session *finished, Millis *written);

#endif
