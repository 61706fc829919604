/* A game between two logins. The host's program forks a referee, which checks every move, owns the
 * clocks and saves the game. Both players and all watchers are its clients, so a stopped or frozen
 * terminal, even the host's, holds nothing up. */
#ifndef LOGICA_TABLE_TABLE_H
#define LOGICA_TABLE_TABLE_H

#include "game/store.h"
#include "logica/rules/game.h"
#include "logica/table/address.h"
#include "logica/table/link.h"

typedef enum { ROLE_HOST, ROLE_GUEST, ROLE_WATCHER } Role;
typedef enum { SEAT_FREE, SEAT_AWAY, SEAT_PRESENT } Presence;
typedef enum { REQUEST_NONE, REQUEST_UNDO, REQUEST_REMATCH } Request;

/* The protocol's words for the two above, and for a Side; each ends with NULL. */
extern const char *const presence_names[];
extern const char *const request_names[];
extern const char *const side_words[];

typedef struct {
    const char *name;
    Side side;
    const char *invite; /* a user, or NULL */
} Invitation;

typedef struct {
    Link link;
    Role role;
    pid_t referee;
    TableAddress address;
    char token[TOKEN_SIZE];
    char nickname[USER_NAME]; /* a kiosk visitor's name, or "" */
    bool welcomed;
    bool dismissed; /* for good; `farewell` says why */
    Error farewell;
    Millis next_try; /* to find the host again */
    /* The table as last told. */
    int32_t game_number;
    Side side;
    Side host_side;
    char names[2][USER_NAME];
    Presence presence[2];
    bool running;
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

/* Each of these three waits for the table's first word, which replaces `session`. On failure the
 * table needs no closing. `nickname` is "" outside a kiosk. */
bool table_host(Table *table, const Invitation *invitation, Session *session, SaveSlot *slot,
                const char *nickname, Error *error);
bool table_join(Table *table, const char *wanted, Role role, Session *session, const char *nickname,
                Error *error);

/* Back to the seat that `session` names. A guest whose host is away succeeds, and keeps trying. */
bool table_return(Table *table, Session *session, SaveSlot *slot, const char *nickname,
                  Error *error);

/* Takes in what has arrived, and returns the News. Call it when table->link.fd is readable, and at
 * table_deadline(). */
uint32_t table_update(Table *table, Session *session);
Millis table_deadline(const Table *table);
void table_close(Table *table);

#endif
