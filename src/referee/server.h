/* The referee's state, its event loop, and the handlers to which the loop passes each line. */
#ifndef REFEREE_SERVER_H
#define REFEREE_SERVER_H

#include "club/club.h"
#include "database.h"

#include <poll.h>

/* Who is at the other end of a connection, or in a seat. */
typedef struct {
    uid_t uid;      /* from the kernel */
    bool is_own;    /* they belong to the referee's own account */
    int64_t member; /* their id in their own account's kiosk, or NO_MEMBER */
} Identity;

/* Their id in this referee's members table, or NO_MEMBER. */
static inline int64_t identity_member(Identity identity) {
    return identity.is_own ? identity.member : NO_MEMBER;
}

typedef enum {
    ROLE_NEW,     /* it has not sent `hello` */
    ROLE_GREETED, /* it may make kiosk requests, or take one of the roles below */
    ROLE_LOBBY,
    ROLE_AT_RACE, /* a racer, or someone who watches a race */
    ROLE_PLAYER,
    ROLE_WATCHER
} Role;

typedef struct Race Race;
typedef struct Table Table;
typedef struct Timetable Timetable;

/* A connected client. */
typedef struct {
    Identity identity;
    bool is_confined; /* it serves a guest of the SSH server, and is not trusted */
    bool is_server;   /* it is that server */
    Origin origin;
    Role role;
    Table *table;          /* where it plays or watches, or NULL */
    Race *race;            /* where it races or watches, or NULL */
    bool wants_to_race;    /* in that race, or else in its next heat */
    bool needs_state;      /* it has not been sent the table's latest state */
    bool awaits_reply;     /* to a command, so its next state is sent as `done` */
    int64_t chat_sent[2];  /* the next message to send it, from players and from watchers */
    Millis since;          /* when it connected, or last had nothing waiting to be sent */
    Millis line_rate;      /* the state of its rate limit on lines */
    Millis chat_rate;      /* the state of its rate limit on chat */
    Millis challenge_rate; /* the state of the rate limit on the challenges that it is told of */
    Millis change_rate;    /* the state of the rate limit on its changes to tournaments */
    bool follows_changes;  /* see server_announce_change() */
    int64_t tournament;    /* whose next change it is to be told of, or 0 */
    Text queued_login;     /* a `try` or `enrol` line that is waiting its turn */
    Connection connection;
} Peer;

static inline bool peer_is_trusted(const Peer *peer) {
    return peer->identity.is_own && !peer->is_confined;
}

/* Every time here but `real_time` is on the referee's own clock, `now`. */
typedef struct {
    Database database;
    const GameType *const *types; /* ends with NULL */
    Path folder;                  /* the account's state folder */
    Millis now;              /* the time since it started, less any time suspended or held up */
    Millis real_time;        /* clock_now() when `now` was last advanced */
    Millis next_publish;     /* when to call table_protocol_publish(), or NEVER */
    Millis next_login;       /* no code is checked before this time */
    Millis next_save;        /* when to retry a save that failed, or NEVER */
    Millis next_checkpoint;  /* or NEVER */
    bool has_had_own_client; /* such as the program that started the referee */
    bool must_resend_all;    /* every table's state must be sent again, as after a renaming */
    bool must_relist_events; /* a change that lobbies show has been saved */
    bool must_exit;          /* so that a newer version can take over */
    bool must_stay_down;     /* until the command that is restoring a backup starts another */
    char last_guesser[IP_ADDRESS_SIZE]; /* the network from which the last wrong code came */
    Error logged_failure;               /* of the database, so that a retry does not log it again */
    Peer **peers;                       /* oldest first */
    size_t peer_count;
    Race *races;               /* a linked list, oldest first */
    Table *tables[MAX_TABLES]; /* those that are open, or have unsaved changes */
    size_t table_count;
    Timetable *timetables; /* of the tournaments that need attention, now or later */
    size_t timetable_count;
} Referee;

/* Opens the database. If it is new, migrates the text files that are in `folder`. `types` ends with
 * NULL. Returns NULL on failure. */
Referee *server_create(const char *folder, const char *database_path, const GameType *const *types,
                       Error *error);
void server_destroy(Referee *referee);

/* Takes ownership of `fd`, which is connected to a program of user `uid`. */
void server_add_peer(Referee *referee, int fd, uid_t uid);

/* Call this when the socket is replaced. The lobbies connect to the new socket, and would otherwise
 * list each table twice. */
void server_drop_lobbies(const Referee *referee);

/* One iteration of the event loop: waits, handles what peers have sent, and publishes the changes.
 * The wait also ends after `timeout`, which may be NEVER, or when one of `others` is ready. */
void server_poll(Referee *referee, struct pollfd *others, size_t other_count, Millis timeout);

/* How much longer the referee should keep running: NEVER while it has a client, and 0 to exit. */
Millis server_needed_for(Referee *referee);

/* Whether anyone but `besides`, and the lobbies, is connected. */
bool server_has_other_clients(const Referee *referee, const Peer *besides);

/* Whether the SSH server is running, so that its guests can come. */
bool server_is_serving(const Referee *referee);

/* Tells the peers that have asked `online` that a member has come or gone, or a setting changed. */
void server_announce_change(const Referee *referee);

/* Queues the list of the club's events, if the lobby is one of the club's own. */
void server_list_events(Referee *referee, Peer *lobby);

/* Calls database_commit(), and logs any failure. */
int server_commit(Referee *referee);

/* Queues a line that gives a reason. `verb` is "refused" or "notice". */
void peer_send_reason(Peer *peer, const char *verb, Refusal reason, int32_t detail);

/* Queues `bye` with a reason, and marks the connection to be closed. */
void peer_disconnect(Peer *peer, Refusal reason, int32_t detail);

/* The two handlers of lines from a peer that has greeted. Each returns false, having done nothing,
 * if it has no `verb` that this peer may send. A malformed line is marked as bad. */
bool table_protocol_handle(Referee *referee, Peer *peer, const char *verb, Message *line);
bool kiosk_protocol_handle(Referee *referee, Peer *peer, const char *verb, Message *line);

/* Lists a table that nobody is at yet, under a name that is free. The caller has checked that there
 * is room. */
void table_protocol_add(Referee *referee, Table *table);

/* The open table that has this game, or NULL. A `number` of 0 matches any game with that id. */
Table *table_of_game(const Referee *referee, int64_t id, int32_t number);

/* Removes a peer from its table, before the peer is freed. */
void table_protocol_drop_peer(Referee *referee, Peer *peer);

/* Saves every changed table in one transaction, and only then sends the changes to the peers.
 * Returns when to call it again if nothing else happens. */
Millis table_protocol_publish(Referee *referee);

/* Imports an older release's files into a new database, and leaves the caller to commit. It fails
 * if a kiosk's file is unreadable or too new, or while an older release is running. A damaged line
 * or save is logged and skipped. */
bool migrate(Referee *referee, Error *error);

#endif
