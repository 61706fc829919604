/* A player's or a watcher's connection to a table. The referee owns the game: the client's session
 * is a copy, which each state from the referee replaces. If the referee goes down, the client keeps
 * trying to get back to its place. */
#ifndef CLUB_TABLE_CLIENT_H
#define CLUB_TABLE_CLIENT_H

#include "club/club.h"
#include "game/clocks.h"

/* What a host chooses, beside the game's own options. */
typedef struct {
    char name[TABLE_NAME];
    int32_t side;          /* the host's */
    char guest[USER_NAME]; /* the user whom the seat is kept for, or "" */
    Millis allowance;
    bool rated; /* if it has clocks, and is between two members */
} TableTerms;

typedef enum {
    TABLE_NEW_STATE = 1,
    TABLE_NEW_GAME = 2, /* the session now holds a rematch */
    TABLE_REFUSAL = 4   /* `trouble` has words for the player */
} TableEvent;

/* The table as the referee last told it. */
typedef struct {
    Presence presence[2]; /* by Side */
    Request request;
    Side requester;
    int32_t watchers;
} TableState;

typedef struct {
    const Club *club;
    const GameType *const *types;
    bool is_player;
    bool connected;          /* it `has_entered`, and the referee's answers are not late */
    bool is_stalled;         /* its disk refuses the latest change, so the game stands still */
    bool own_referee_failed; /* to start, as `trouble` says */
    bool awaiting;           /* it has yet to answer our last order */
    Refusal ended;           /* why we have no place at the table any more, or REFUSAL_NONE */
    Error trouble;           /* the latest refusal or failure */
    TableState state;
    bool asked[REQUEST_COUNT]; /* by us, since the last move */
    Clocks absence;            /* runs for the player who is waited for */
    Chat chat;
    /* The rest is the client's own. */
    char host[USER_NAME]; /* as club_host_of() gives it */
    bool has_entered;     /* the referee has told the game on this link */
    bool has_ever_entered;
    bool should_reconnect;
    bool has_tried_own_referee; /* in this round of tries */
    size_t next_referee;        /* to try, of the host's */
    Millis next_try;
    Millis answer_due;
    Text unanswered; /* a move or a resignation, to send again on a new link */
    uint32_t events;
    Link link;
} TableClient;

/* `types` ends with NULL. */
TableClient *table_client_create(const Club *club, const GameType *const *types);
void table_client_destroy(TableClient *table);

/* Each of these two waits for the table's first state, which replaces `session`. To open one, that
 * holds the game's setup, and `start_file` is a file or "". */
bool table_open(TableClient *table, const TableTerms *terms, const char *start_file,
                Session *session, Error *error);
bool table_enter(TableClient *table, const Address *referee, const char *name, bool as_player,
                 Session *session, Error *error);

/* Goes back to the seat of a saved game. It waits only a moment, and then keeps trying. */
void table_return(TableClient *table, Session *session);

/* Takes in what has arrived, and returns a set of TableEvent. Call it when the link is readable,
 * and at table_deadline(). */
uint32_t table_update(TableClient *table, Session *session);
Millis table_deadline(const TableClient *table);

/* Whether both players are there, which is when moves are taken. */
static inline bool table_is_running(const TableClient *table) {
    return table->connected && !table->is_stalled &&
           table->state.presence[SIDE_BLACK] == SEAT_PRESENT &&
           table->state.presence[SIDE_WHITE] == SEAT_PRESENT;
}

static inline bool table_has_guest(const TableClient *table, const TableGame *game) {
    return table->state.presence[side_other(game->host_side)] != SEAT_FREE;
}

/* Whether the table waits for a guest, so that the host's save can go. Not while an order is
 * unanswered, since a move could still reach the next guest. */
static inline bool table_has_no_game(const TableClient *table, const Session *session) {
    return !table_has_guest(table, &session->table) && !table->awaiting;
}

/* Orders, for a client that is connected. The session changes only when the referee has told
 * the outcome. `ply` counts the moves so far. */
void table_move(TableClient *table, int32_t ply, const char *move);
void table_resign(TableClient *table);
void table_order(TableClient *table, const char *line); /* any that is not repeated if lost */
void table_ask(TableClient *table, Request request);
void table_answer(TableClient *table, int32_t ply, bool yes);
void table_say(TableClient *table, const char *text);

/* On leaving a game that has not started: aborts it, and waits. False unless it is surely gone. */
bool table_withdraw(TableClient *table, Session *session);

/* Says that someone is at this terminal. */
void table_send_heartbeat(TableClient *table, const Session *session);

/* Says that the result is on this player's disk, so the referee need not stay to tell it. */
void table_confirm_result(TableClient *table);

#endif
