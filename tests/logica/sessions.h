/* Builds a Session of Lógica Chinesa for a test. */
#ifndef TESTS_LOGICA_SESSIONS_H
#define TESTS_LOGICA_SESSIONS_H

#include "support/support.h"

#include "logica/game/game_type.h"

/* Starts a game with the given options, and plays moves that are separated by spaces. */
static inline Session session_after(const char *options, const char *moves) {
    LogicaSetup setup = logica_defaults;
    Session session;
    char *rest = strdup(moves);
    ck_assert(options_parse_line(logica_type.options, &setup, strdup(options), NULL));
    ck_assert(session_start(&session, &logica_type, &setup, "", NULL));
    for (const char *move; (move = next_word(&rest)) != NULL;) {
        ck_assert_msg(session_play(&session, move, NULL), "%s", move);
    }
    return session;
}

#endif
