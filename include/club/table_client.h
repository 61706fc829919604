/* A player's or a watcher's connection to a table. The referee owns the game, and the client's
 * session is a copy that each state from the referee replaces. If the connection is lost, the
 * client keeps trying to reconnect. */
#ifndef CLUB_TABLE_CLIENT_H
#define CLUB_TABLE_CLIENT_H

#include "club/club.h"
#include "game/clocks.h"

/* What a host chooses, apart from the game's own options. */
typedef struct {
    char name[TABLE_NAME_SIZE];
    int32_t side;               /* the host's Side */
    char guest[USER_NAME_SIZE]; /* the user or member for whom the other seat is kept, or "" */
    Millis allowance;           /* the total time for which each player may be away */
    int32_t days;               /* for each move of a slow game, or 0 for a live one */
    bool rated;                 /* applies only to a game with clocks between two members */
    int64_t challenged;         /* the id of `guest` if that is a member, or else NO_MEMBER */
} TableSettings;

typedef enum {
    TABLE_NEW_STATE = 1,
    TABLE_NEW_GAME = 2, /* the session holds a rematch */
    TABLE_REFUSAL = 4   /* `last_error` has a message for the player */
} TableEvent;

/* The referee's latest state of the table, apart from the game. */
typedef struct {
    Presence presence[2]; /* by Side */
    Request request;
    Side requester;
    int32_t watchers;
    bool is_slow;
} TableState;

typedef enum { PENDING_NONE, PENDING_MOVE, PENDING_RESIGNATION } PendingKind;

/* An unconfirmed move or resignation, to resend when the game can go on. */
typedef struct {
    PendingKind kind;
    int32_t ply;
    MoveText move;
    bool is_sent; /* on this connection, so the next reply is to it */
} PendingCommand;

typedef struct {
    const Club *club;
    const GameType *const *types;
    bool is_player;
    bool connected;            /* `has_state` is true, and no reply is overdue */
    bool is_stalled;           /* the referee cannot save, so the game is paused */
    bool own_referee_failed;   /* our own referee would not start, as `last_error` explains */
    bool awaiting_reply;       /* to our last command */
    Refusal disconnect_reason; /* why we have lost our place for good, or REFUSAL_NONE */
    Error last_error;
    TableState state;
    bool asked[REQUEST_COUNT]; /* the requests that we have made since the last move */
    Clocks absence;            /* counts down the allowance of a player who is away */
    Clocks move_timer;         /* counts down the time for a slow game's next move */
    Chat chat;
    char challenged[VISITOR_NAME_SIZE]; /* for whom this player has kept the seat, or "" */
    /* The remaining fields are private. */
    char host[USER_NAME_SIZE]; /* from club_host_of() */
    bool has_state;            /* a state has arrived on this connection */
    bool has_had_state;        /* a state has arrived on any connection */
    bool should_reconnect;
    bool has_tried_own_referee; /* in this round of attempts to reconnect */
    size_t next_referee;        /* which of the host's referees to try next */
    Millis retry_at;
    Millis reply_due;
    PendingCommand pending;
    uint32_t events; /* the TableEvent bits since the last table_update() */
    Connection connection;
} TableClient;

/* `types` ends with NULL. */
TableClient *table_client_create(const Club *club, const GameType *const *types);
void table_client_destroy(TableClient *table);

/* Opens a table for the game that is set up in `session`, and waits for the first state to replace
 * that. `start_file` is the file for TableRules.play_random_start, or "". */
bool table_open(TableClient *table, const TableSettings *settings, const char *start_file,
                Session *session, Error *error);

/* Joins or watches an open table, and waits for the first state to replace `session`. `referee` is
 * NULL for the account's own. */
bool table_enter(TableClient *table, const Address *referee, const char *name, bool as_player,
                 Session *session, Error *error);

/* Returns to the seat of a saved game. It waits only briefly, and table_update() keeps trying. */
void table_return(TableClient *table, Session *session);

/* Handles what has arrived, and returns a set of TableEvent bits. Call it when the connection is
 * readable, and at table_deadline(). */
uint32_t table_update(TableClient *table, Session *session);
Millis table_deadline(const TableClient *table);

static inline bool table_seats_are_at_least(const TableClient *table, Presence least) {
    return table->state.presence[SIDE_BLACK] >= least && table->state.presence[SIDE_WHITE] >= least;
}

/* Whether the referee accepts moves: it is reachable, it can save, and both players are present. In
 * a slow game it is enough that both seats are taken. */
static inline bool table_is_running(const TableClient *table) {
    return table->connected && !table->is_stalled &&
           table_seats_are_at_least(table, table->state.is_slow ? SEAT_AWAY : SEAT_PRESENT);
}

static inline bool table_has_guest(const TableClient *table, const TableGame *game) {
    return table->state.presence[side_other(game->host_side)] != SEAT_FREE;
}

/* Whether the table is waiting for a guest, so that the host's save can be deleted. This is false
 * while a command is unconfirmed, because a move could still start a game with the next guest. */
static inline bool table_has_no_game(const TableClient *table, const Session *session) {
    return !table_has_guest(table, &session->table) && !table->awaiting_reply;
}

/* The player's move that will be sent again when the paused game goes on, or NULL. */
const char *table_kept_move(const TableClient *table);

/* The player's commands, for a client that is connected. The session changes only when the referee
 * replies. `ply` is the number of moves so far. Only moves and resignations are resent if lost. */
void table_send_command(TableClient *table, const char *format, ...) PRINTF_LIKE(2, 3);
void table_move(TableClient *table, int32_t ply, const char *move);
void table_resign(TableClient *table);
void table_ask(TableClient *table, Request request);
void table_answer(TableClient *table, int32_t ply, bool yes);
void table_say(TableClient *table, const char *text);

/* Aborts a game that has not started, and waits. Returns true only if the referee confirms it. */
bool table_abort_and_wait(TableClient *table, Session *session);

/* Tells the referee that the player's terminal is still responding. */
void table_send_heartbeat(TableClient *table, const Session *session);

/* Tells the referee that the player has saved the result, so it need not stay up to deliver it. */
void table_confirm_result(TableClient *table);

#endif
