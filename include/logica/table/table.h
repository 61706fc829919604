/* A game between two logins. The host's program forks a referee, which checks every move, owns the
 * clocks and saves the game. Both players and all watchers are its clients, so a stopped or frozen
 * terminal, even the host's, holds nothing up. This is the client; the protocol's text is private
 * to this folder. */
#ifndef LOGICA_TABLE_TABLE_H
#define LOGICA_TABLE_TABLE_H

#include "game/store.h"
#include "logica/rules/game.h"
#include "logica/table/address.h"

enum { TOKEN_SIZE = 17 };

typedef enum { ROLE_HOST, ROLE_GUEST, ROLE_WATCHER } Role;
typedef enum { SEAT_FREE, SEAT_AWAY, SEAT_PRESENT } Presence;
typedef enum { REQUEST_NONE, REQUEST_UNDO, REQUEST_REMATCH } Request;

/* "black" and "white", by Side; ends with NULL. */
extern const char *const side_words[];

typedef struct {
    const char *name;
    Side side;
    const char *invite; /* a user, or NULL */
} Invitation;

typedef struct {
    struct Link *link;
    Role role;
    pid_t referee;
    TableAddress address;
    char token[TOKEN_SIZE];
    char nickname[USER_NAME]; /* a kiosk visitor's name, or "" */
    bool welcomed;
    bool has_state;
    bool dismissed; /* for good; `farewell` says why */
    Error farewell;
    Millis next_try; /* to find the host again */
    bool awaiting;   /* the referee has yet to answer our last line */
    Request asked;   /* what we have asked for since the last move */
    /* The table as last told. */
    Side side;
    Side host_side;
    char names[2][USER_NAME];
    Presence presence[2];
    Request request;
    Side requester;
    Text options;
    Text moves;
} Table;

typedef enum {
    NEWS_STATE = 1,
    NEWS_GAME = 2, /* the session now holds another game */
    NEWS_DECLINED = 4,
    NEWS_UNSAVED = 8,
    NEWS_REFUSED = 16
} News;

/* Each of these three waits for the table's first word, which replaces `session`, and returns NULL
 * on failure. `nickname` is "" outside a kiosk. A slot with no store saves nothing. */
Table *table_host(const Invitation *invitation, Session *session, SaveSlot *slot,
                  const char *nickname, Error *error);
Table *table_join(const char *wanted, Role role, Session *session, const char *nickname,
                  Error *error);

/* The side of the seat that a shared game was saved with. False if that is damaged. */
bool table_side_in(const Session *session, Side *side);

/* Back to the seat that `session` names. A guest whose host is away succeeds, and keeps trying. */
Table *table_return(Session *session, SaveSlot *slot, const char *nickname, Error *error);
void table_close(Table *table);

/* Takes in what has arrived, and returns the News. Call it when table_fd() is readable, and at
 * table_deadline(). */
uint32_t table_update(Table *table, Session *session);
Millis table_deadline(const Table *table);

/* -1 while there is no referee to talk to. */
int table_fd(const Table *table);

/* Whether both players are there, which is when clocks run and moves are taken. */
static inline bool table_running(const Table *table) {
    return table->presence[SIDE_BLACK] == SEAT_PRESENT &&
           table->presence[SIDE_WHITE] == SEAT_PRESENT;
}

/* Whether the other player awaits our yes or no. */
static inline bool table_is_asked(const Table *table) {
    return table->role != ROLE_WATCHER && table->request != REQUEST_NONE &&
           table->requester != table->side;
}

/* Checks a move against the rules, and sends it. `session` changes only when the referee has told
 * the move back. */
bool table_move(Table *table, Session *session, const char *move, Error *error);
void table_ask(Table *table, Request request);
void table_answer(Table *table, bool yes);
void table_resign(Table *table);

#endif
