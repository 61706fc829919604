/* One game and its move history. Undo replays from the start, so rules need no way back. */
#ifndef GAME_SESSION_H
#define GAME_SESSION_H

#include "base/clock.h"
#include "game/game.h"
#include "game/table_game.h"

enum { SESSION_MAX_MOVES = 500000 };

typedef enum { MARK_UNDO = 1, MARK_HINT = 2 } Mark;

typedef enum { FORFEIT_RESIGN, FORFEIT_TIME, FORFEIT_AWAY } Forfeit;

struct Session {
    const GameType *type;
    void *setup;
    void *state; /* after the first `cursor` moves */
    Text position;
    MoveText *moves;
    int8_t *movers; /* for each, its Side; or -1 for an ending, and in a game for one */
    int32_t count;
    int32_t cursor;
    int32_t capacity;
    int32_t first_turn; /* the machine made every move before this one */
    uint32_t marks;
    bool scored;     /* its result is already in the score table */
    Millis spent[2]; /* on each player's clock */
    TableGame table;
};

/* On failure there is nothing to free. */
bool session_start(Session *session, const GameType *type, const void *setup, const char *position,
                   Error *error);
void session_free(Session *session);

/* A player's move. It drops the moves that were undone, unless it is the next of them. */
bool session_play(Session *session, const char *move, Error *error);

/* One of the game's endings, and those that every game for two has. False if it is already over. */
bool session_end(Session *session, const char *ending);
bool session_forfeit(Session *session, Forfeit how, Side loser);
bool session_agree_draw(Session *session);

/* The index of a side's latest move that was not drawn by lot, or -1. */
int32_t session_last_move_of(const Session *session, Side side);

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

static inline bool session_is_at_table(const Session *session) {
    return session->table.id != 0;
}

/* For a game that has TableRules. */
static inline Side session_to_move(const Session *session) {
    return session->type->table->to_move(session->state);
}

/* Starts a game in which neither side is the machine's, whatever `setup` says. */
bool session_start_for_two(Session *session, const GameType *type, const void *setup, Error *error);

/* Makes a game such a one. */
void session_seat_two_people(Session *session);

/* The one of that name in a list that ends with NULL, or NULL. */
const GameType *game_type_named(const GameType *const *types, const char *name);

/* The options that start this game again, each after a space. */
void session_options(const Session *session, Text *out);

#endif
