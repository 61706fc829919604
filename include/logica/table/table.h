/* A game between two logins. The host's program forks a referee, which checks every move, owns the
 * clocks and saves the game. Both players and all watchers are its clients, so a stopped or frozen
 * terminal, even the host's, is only a player who is away. This is the client; the protocol's text
 * is private to this folder. */
#ifndef LOGICA_TABLE_TABLE_H
#define LOGICA_TABLE_TABLE_H

#include "game/store.h"
#include "logica/table/absence.h"
#include "logica/table/seating.h"
#include "logica/table/talk.h"

typedef enum { REQUEST_NONE, REQUEST_UNDO, REQUEST_REMATCH, REQUEST_DRAW } Request;

/* A set of them. */
typedef uint32_t Requests;

static inline Requests request_bit(Request request) {
    return 1U << request;
}

static inline bool requests_have(Requests requests, Request request) {
    return (requests & request_bit(request)) != 0;
}

typedef struct {
    const char *name;
    Side side;
    const char *invite; /* a user, or NULL */
    Millis allowance;
} Invitation;

/* What a referee does for its host. A slot with no store keeps nothing. */
typedef struct {
    SaveSlot *slot;
    const char *openings; /* a file for --xot, or "" */
    /* Counts a finished game, in the referee's process. It is called again if it fails. */
    bool (*score)(const void *context, const Session *finished);
    const void *context;
} HostDuties;

typedef enum {
    NEWS_STATE = 1,
    NEWS_GAME = 2,       /* the session now holds a rematch */
    NEWS_NO_REMATCH = 4, /* it held one that was only offered, and now the game before */
    NEWS_DECLINED = 8,
    NEWS_UNSAVED = 16,
    NEWS_REFUSED = 32,
    NEWS_HUSHED = 64, /* a remark came too soon after the last */
    NEWS_UNSCORED = 128
} News;

/* Why a client has no referee for good. */
typedef enum {
    FAREWELL_NONE,
    FAREWELL_VERSION,
    FAREWELL_TAKEN,
    FAREWELL_UNINVITED,
    FAREWELL_FULL,
    FAREWELL_REPLACED,
    FAREWELL_UNKNOWN,
    FAREWELL_RUBBISH,
    FAREWELL_DIED /* the host's own */
} Farewell;

/* What only this folder reads of a client. */
typedef struct Connection Connection;

typedef struct {
    Connection *connection;
    Role role;
    TableAddress address;
    bool connected; /* a referee has told it the game, and still answers */
    Farewell farewell;
    bool awaiting;  /* the referee has yet to answer our last line */
    Requests asked; /* what we have asked for since the last move */
    Clocks absence; /* these run on from the last state */
    Talk talk;
    /* The table as last told. The players' names are in the session's Meeting. */
    Side side;
    Side host_side;
    Presence presence[2];
    Request request;
    Side requester;
    Protocol shared; /* the latest that both players speak */
    int32_t watchers;
} Table;

/* Each of these three waits for the table's first word, which replaces `session`, and returns NULL
 * on failure. */
Table *table_host(const Invitation *invitation, Session *session, const HostDuties *duties,
                  const Identity *identity, Error *error);
Table *table_join(const TableAddress *address, Role role, Session *session,
                  const Identity *identity, Error *error);

/* Back to the seat that `session` names. A guest whose host is away succeeds, and keeps trying. */
Table *table_return(Session *session, const HostDuties *duties, const Identity *identity,
                    Error *error);

/* The one open table that NAME or USER/NAME stands for. */
bool table_find(const char *wanted, TableAddress *address, Error *error);

/* Hangs up, and takes in the referee's last words. Returns the News. */
uint32_t table_leave(Table *table, Session *session);
void table_close(Table *table);

/* Takes in what has arrived, and returns the News. Call it when table_fd() is readable, at
 * table_deadline(), and after a signal. */
uint32_t table_update(Table *table, Session *session);
Millis table_deadline(const Table *table);

/* -1 while there is nothing to listen to. */
int table_fd(const Table *table);

/* Why, as a sentence. */
const char *table_farewell(const Table *table);

static inline bool table_is_player(const Table *table) {
    return table->role == ROLE_HOST || table->role == ROLE_GUEST;
}

static inline Presence table_other_seat(const Table *table) {
    return table->presence[side_other(table->side)];
}

/* Whether both players are there, which is when clocks run and moves are taken. */
static inline bool table_running(const Table *table) {
    return table->connected && table->presence[SIDE_BLACK] == SEAT_PRESENT &&
           table->presence[SIDE_WHITE] == SEAT_PRESENT;
}

/* Whether the other player awaits our yes or no. */
static inline bool table_is_asked(const Table *table) {
    return table_is_player(table) && table->request != REQUEST_NONE &&
           table->requester != table->side;
}

/* Checks a move against the rules, and sends it. `session` changes only when the referee has told
 * the move back. */
bool table_move(Table *table, Session *session, const char *move, Error *error);
void table_ask(Table *table, Request request);
void table_answer(Table *table, bool yes);
void table_say(Table *table, const char *text);

/* With no referee, a guest ends the game alone, and leaves the host a note. False if the note
 * cannot be written. */
bool table_resign(Table *table, Session *session, Error *error);
bool table_claim(Table *table, Session *session, Error *error);

/* A player says this often that someone is at their terminal, or is taken to be away. NEVER while
 * nothing depends on it. */
Millis table_beat_interval(const Table *table, const Session *session);
void table_beat(Table *table, Session *session);

/* A guest's word that the finished game is on their disk, so that no note need wait for them. */
void table_confirm_result(Table *table, const Session *session);

/* What a guest saves before offering or accepting a rematch, to have a way back to it. */
Session table_offered_rematch(const Table *table, const Session *finished);

#endif
