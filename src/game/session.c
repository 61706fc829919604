#include "game/session.h"

#include "base/i18n.h"

#include <stdlib.h>
#include <string.h>

bool session_start(Session *session, const GameType *type, const void *setup, const char *position,
                   Error *error) {
    *session = (Session){.type = type,
                         .setup = allocate(1, type->setup_size),
                         .state = allocate(1, type->state_size)};
    memcpy(session->setup, setup, type->setup_size);
    type->settle(session->setup);
    text_add(&session->position, position);
    if (!type->start(session->state, session->setup, position, error)) {
        session_free(session);
        return false;
    }
    return true;
}

void session_free(Session *session) {
    free(session->setup);
    free(session->state);
    free(session->moves);
    text_free(&session->position);
    *session = (Session){0};
}

bool session_play(Session *session, const char *move, Error *error) {
    if (session->cursor == SESSION_MAX_MOVES) {
        return fail(error, _("A game holds at most %d moves."), SESSION_MAX_MOVES);
    }
    MoveText played = {{0}};
    if (!session->type->play(session->state, move, &played, error)) {
        return false;
    }
    if (session->cursor == session->capacity) {
        session->capacity = 2 * session->capacity + 64;
        session->moves = reallocate(session->moves, (size_t)session->capacity, sizeof played);
    }
    if (session->cursor == session->count ||
        strcmp(session->moves[session->cursor].text, played.text) != 0) {
        session->moves[session->cursor] = played;
        session->count = session->cursor + 1;
    }
    session->cursor++;
    return true;
}

/* The start and every stored move were accepted once, so neither can fail here. */
void session_seek(Session *session, int32_t cursor) {
    cursor = clamp32(cursor, 0, session->count);
    if (cursor < session->cursor) {
        session->type->start(session->state, session->setup, text_string(&session->position), NULL);
        session->cursor = 0;
    }
    for (; session->cursor < cursor; session->cursor++) {
        MoveText played;
        session->type->play(session->state, session->moves[session->cursor].text, &played, NULL);
    }
}

bool session_undo(Session *session) {
    const int32_t present = session->cursor;
    while (session->cursor > 0) {
        session_seek(session, session->cursor - 1);
        if (session->type->awaits_person(session->state)) {
            session->marks |= MARK_UNDO;
            return true;
        }
    }
    session_seek(session, present);
    return false;
}

bool session_redo(Session *session) {
    if (session->cursor == session->count) {
        return false;
    }
    do {
        session_seek(session, session->cursor + 1);
    } while (session->cursor < session->count && !session->type->awaits_person(session->state));
    return true;
}

bool session_finished(const Session *session) {
    return session->type->finished(session->state);
}

void session_options(const Session *session, Text *out) {
    options_format(session->type->options, session->setup, session->type->defaults, out);
}
