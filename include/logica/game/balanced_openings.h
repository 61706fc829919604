/* Openings of OPENING_PLIES moves that favour neither side, drawn by lot as XOT players do. */
#ifndef LOGICA_GAME_BALANCED_OPENINGS_H
#define LOGICA_GAME_BALANCED_OPENINGS_H

#include "logica/game/game_type.h"

/* Our own list, which `make openings` makes. Ends with NULL. */
const char *const *balanced_openings(Rule rule);

/* Each makes `game` such an opening. The second takes the first moves of a game in a file, of any
 * that is long enough, and has the rule and the usual start. Its error names the file.
 * `warning` is set only if there is one. */
void balanced_draw(Rule rule, uint32_t seed, Logica *game);
bool balanced_draw_from(const char *path, Rule rule, uint32_t seed, Logica *game, Error *warning,
                        Error *error);

/* Plays the opening that a session with --xot begins with, from the list at `path` unless that is
 * "". If the list fails, it says why and uses ours. */
bool balanced_begin(Session *session, const char *path, Error *error);

/* Whether a session is still waiting for that. */
static inline bool balanced_is_due(const Session *session) {
    return session->cursor == 0 && logica_is_in_opening(session->state);
}

#endif
