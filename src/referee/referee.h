/* The referee's state, and what all of its parts do with a peer: any program that has connected. */
#ifndef REFEREE_REFEREE_H
#define REFEREE_REFEREE_H

#include "base/files.h"
#include "club/protocol.h"
#include "database.h"

#include <netinet/in.h>

typedef struct {
    uid_t uid;      /* from the kernel */
    bool is_own;    /* they are of the referee's own account, and so are trusted */
    int64_t member; /* of the kiosk of their account, or NO_MEMBER */
} Person;

/* Their row in the members table, or NO_MEMBER. */
static inline int64_t person_member(Person person) {
    return person.is_own ? person.member : NO_MEMBER;
}

/* A stranger has yet to say hello. One who is greeted has gone to no table, and may make requests.
 */
typedef enum { ROLE_STRANGER, ROLE_GREETED, ROLE_LOBBY, ROLE_PLAYER, ROLE_WATCHER } Role;

typedef struct Table Table;

typedef struct {
    Person person;
    Role role;
    Table *table;         /* of a player or a watcher, until they are sent away */
    bool needs_state;     /* it has not been sent the table's latest state */
    bool awaits_answer;   /* so that state is sent as `done` */
    int64_t chat_sent[2]; /* how far it has been told what the players said, and the watchers */
    Millis since;         /* it connected, or last had nothing waiting to be sent */
    Millis line_rate;     /* these two for rate_allows() */
    Millis chat_rate;
    Text held_line; /* a try at a code, which waits its turn */
    Link link;
} Peer;

typedef struct {
    Database database;
    const GameType *const *types; /* ends with NULL */
    Path folder;                  /* the account's */
    Millis now;           /* since it started, less any time for which it was stopped or held up */
    Millis read_at;       /* the real time at which that was last brought up to date */
    Millis next_publish;  /* when a table next needs a turn, or NEVER */
    Millis next_code_try; /* no code is tried before this time */
    Millis next_save;     /* when to try again what the disk refused, or NEVER */
    Millis next_checkpoint;  /* or NEVER */
    bool has_had_own_client; /* a program of its own account, such as the one that started it */
    bool must_resend_all;    /* every table must be told afresh, as when a member is renamed */
    bool must_leave;         /* for a newer version to take over */
    char
        last_guesser[INET6_ADDRSTRLEN + 2]; /* the address of the last wrong code, between spaces */
    Peer **peers;                           /* the earliest first */
    size_t peer_count;
    Table *tables[MOST_TABLES]; /* those at which a player sits, or that are still to be saved */
    size_t table_count;
} Referee;

/* `verb` is refused or notice. `detail` goes with the reason, and is 0 for most. */
void peer_tell(Peer *peer, const char *verb, Refusal reason, int32_t detail);

/* Says why, and has the link closed. */
void peer_send_away(Peer *peer, Refusal reason, int32_t detail);

/* A member's name, ? for one who was removed, or ~ and a login. */
void person_name(Database *database, Person person, char out[PLAYER_NAME]);

const char *referee_log_path(const Referee *referee, Path *path);

/* Adds a dated line to that file. */
void referee_log(const Referee *referee, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
