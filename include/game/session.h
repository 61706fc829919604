/* One game and its move history. Undo replays from the start, so rules need no way back. */
#ifndef GAME_SESSION_H
#define GAME_SESSION_H

#include "base/clock.h"
#include "game/game.h"
#include "game/meeting.h"

enum { SESSION_MAX_MOVES = 500000, SEAT_TEXT = 160 };

typedef enum { MARK_UNDO = 1, MARK_HINT = 2 } Mark;

typedef struct {
    const GameType *type;
    void *setup;
    void *state; /* after the first `cursor` moves */
    Text position;
    MoveText *moves;
    int32_t count;
    int32_t cursor;
    int32_t capacity;
    int32_t first_turn; /* the machine made every move before this one */
    uint32_t marks;
    bool scored;          /* its result is already in the score table */
    Millis spent[2];      /* on each player's clock */
    char seat[SEAT_TEXT]; /* how to return to a table; "" for a local game */
    Meeting meeting;
} Session;

/* On failure there is nothing to free. */
bool session_start(Session *session, const GameType *type, const void *setup, const char *position,
                   Error *error);
void session_free(Session *session);

/* A player's move. It drops the moves that were undone, unless it is the next of them. */
bool session_play(Session *session, const char *move, Error *error);

/* One of the game's endings. False if the game is already over. */
bool session_end(Session *session, const char *ending);

/* A move or an ending, from a save or a referee. Never give it what a player typed. */
bool session_replay(Session *session, const char *entry, Error *error);

/* Forgets the moves that were undone. */
void session_drop_undone(Session *session);

/* Shows the game after `cursor` moves. */
void session_seek(Session *session, int32_t cursor);

/* To a person's previous or next turn. False, and nothing changes, when there is none. */
bool session_undo(Session *session);
bool session_redo(Session *session);
bool session_can_undo(const Session *session);
bool session_can_redo(const Session *session);

bool session_finished(const Session *session);

/* Whether someone at another login plays in it too. */
static inline bool session_is_shared(const Session *session) {
    return session->seat[0] != '\0';
}

/* The options that start this game again, each after a space. */
void session_options(const Session *session, Text *out);

#endif
