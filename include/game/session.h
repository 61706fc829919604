/* A session is one game with its move history. Undo replays the game from the start, so the rules
 * never have to take a move back. */
#ifndef GAME_SESSION_H
#define GAME_SESSION_H

#include "base/clock.h"
#include "base/users.h"
#include "game/game.h"

enum { SESSION_MAX_MOVES = 500000 };
enum {
    TABLE_NAME_SIZE = 25,
    PLAYER_NAME_SIZE = USER_NAME_SIZE + 1,
    DEFAULT_ALLOWANCE = 3 * MINUTE
};

/* The largest time that is accepted from a file or a peer. It falls in the year 2248, and still
 * fits when converted to nanoseconds. */
#define MAX_MILLIS (INT64_C(1) << 43)

typedef struct {
    char name[PLAYER_NAME_SIZE];
    Millis away; /* how long the opponent has had to wait for this player to return */
} TablePlayer;

/* The fields that only saves of versions 1 and 2 have, which the referee imports. */
typedef struct {
    bool is_host;
    uid_t guest;
    int64_t members[2]; /* by Side: a hash of a kiosk visitor's code, or 0 */
    Millis guest_seen;  /* when the guest was last known to be at the table, since 1970 */
} LegacySeat;

/* What is known of a game at a table, apart from its moves. It is all zero for a local game. */
typedef struct {
    int64_t id;
    int32_t number; /* 1, plus one for each rematch; 0 if an old save does not say */
    char name[TABLE_NAME_SIZE];
    Side host_side;
    TablePlayer players[2]; /* by Side */
    Millis began;           /* since 1970 */
    Millis allowance;       /* the total time for which each player may be away */
    bool started; /* it cannot be aborted: both have moved, or in a tournament, sat down */
    bool rated;
    Millis move_time;   /* the time for each move of a slow game, or 0 for a live one */
    Millis waited;      /* how long a slow game has waited since its last move */
    int64_t tournament; /* the id of the tournament that the game belongs to, or 0 */
    int32_t round;      /* in that tournament */

    /* The fields below are only in a player's own copy, and let that player return to the game. */
    Side side;
    char host[USER_NAME_SIZE]; /* the user whose referee has the game, or "" for the player's own */
    bool unseen;    /* the game ended while the player was away, and is still to be resumed */
    int32_t rating; /* the player's rating after the game, or 0; not saved */
    int32_t rating_change; /* not saved */
    bool is_old;           /* the save's version is below 3, so `old` is filled in */
    LegacySeat old;
} TableGame;

/* Bits that mark a game in which the player had help. A marked game sets no record. */
typedef enum { MARK_UNDO = 1, MARK_HINT = 2 } Mark;

typedef enum { FORFEIT_RESIGN, FORFEIT_TIME, FORFEIT_AWAY } Forfeit;

struct Session {
    const GameType *type;
    void *setup;
    void *state;     /* the game after the first `cursor` moves */
    Text position;   /* the starting position, or "" for the standard one */
    MoveText *moves; /* the last may be an ending, such as a resignation */
    int8_t *movers;  /* the Side that made each move, or -1 for an ending or a one-player game */
    int32_t count;
    int32_t cursor; /* the moves from here to `count` have been undone */
    int32_t capacity;
    int32_t first_human_turn; /* the machine made every move before this index */
    uint32_t marks;           /* a set of Mark bits */
    bool scored;              /* the result is already in the score file */
    Millis spent[2];          /* the time used on each side's clock */
    TableGame table;
};

/* "black" and "white", by Side, followed by NULL. */
extern const char *const side_names[];

/* Returns the game called `name` in a NULL-terminated list, or NULL. */
const GameType *game_type_find(const GameType *const *types, const char *name);

/* Starts a game with a copy of `setup`. On failure there is nothing to free. */
bool session_start(Session *session, const GameType *type, const void *setup, const char *position,
                   Error *error);

/* Starts a game in which humans play both sides, whatever `setup` says. */
bool session_start_two_humans(Session *session, const GameType *type, const void *setup,
                              Error *error);

/* Does the same, from a line of the game's options. */
bool session_start_from_options(Session *session, const GameType *type, const char *options);

/* Gives both sides of a game in progress to humans. */
void session_set_two_humans(Session *session);
void session_free(Session *session);

/* Plays a move. It discards the moves that were undone, unless it repeats the first of them. */
bool session_play(Session *session, const char *move, Error *error);

/* These functions end the game without a move: by one of the game's own endings, or by one that
 * every two-player game has. They return false if the game is already over. */
bool session_end(Session *session, const char *ending);
bool session_forfeit(Session *session, Forfeit how, Side loser);
bool session_agree_draw(Session *session);

/* Applies a move or an ending that comes from a save or a referee. Never pass it typed text. */
bool session_replay(Session *session, const char *entry, Error *error);

/* Sets the state to the position after `cursor` moves. */
void session_seek(Session *session, int32_t cursor);

/* Undo and redo go to the previous or next human turn. If there is none, they change nothing and
 * return false. */
bool session_undo(Session *session);
bool session_redo(Session *session);
bool session_can_undo(const Session *session);
bool session_can_redo(const Session *session);

/* Discards the moves that were undone. */
void session_drop_undone(Session *session);

bool session_finished(const Session *session);

/* Returns the index of a side's latest move from `first_human_turn` on, or -1. */
int32_t session_last_move_of(const Session *session, Side side);

/* Appends the options that would start this game again, each after a space. */
void session_format_options(const Session *session, Text *out);

/* The game must have TableRules. */
static inline Side session_to_move(const Session *session) {
    return session->type->table->to_move(session->state);
}

static inline bool session_is_at_table(const Session *session) {
    return session->table.id != 0;
}

static inline bool game_is_slow(const TableGame *game) {
    return game->move_time > 0;
}

static inline bool game_is_in_tournament(const TableGame *game) {
    return game->tournament != 0;
}

/* Returns how much longer a slow game will wait for its next move. */
static inline Millis move_time_left(const TableGame *game) {
    return max64(game->move_time - game->waited, 0);
}

/* Returns how much longer a side may be away. */
static inline Millis allowance_left(const TableGame *game, Side side) {
    return max64(game->allowance - game->players[side].away, 0);
}

/* Checks that a table's name has from 1 to 24 letters, digits, hyphens and underscores. */
bool table_name_valid(const char *name, Error *error);

typedef struct {
    char text[48];
} GameKey;

/* These functions return the unique keys under which a game's result, and one side's score, are
 * stored. */
GameKey table_game_key(const TableGame *game);
GameKey table_score_key(const TableGame *game, Side side);

#endif
