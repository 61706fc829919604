/* A program's client of its own account's referee: starting the referee, connecting to it, and
 * making requests. The club is all that a referee keeps: tables, and a kiosk's members. */
#ifndef CLUB_CLUB_H
#define CLUB_CLUB_H

#include "club/club_files.h"
#include "club/protocol.h"

typedef struct {
    const char *command;   /* this program's argv[0]; the referee is installed beside it */
    Path folder;           /* the account's state folder, or "" if there is no home */
    int64_t member;        /* the kiosk's visitor who is using this program, or NO_MEMBER */
    Connection connection; /* for requests; the member counts as online while it is open */
    Refusal refusal;       /* why the latest request was refused, or REFUSAL_NONE */
    Refusal kick_reason;   /* why the visitor must leave, or REFUSAL_NONE */
    Millis retry_at;       /* when to reconnect */
    Origin origin;         /* of the kiosk's visitor */
    bool is_confined; /* this is a guest's process, which reaches the referee through its broker */
    bool is_server;   /* this is the SSH server, without which its guests cannot come */
    char challenger[VISITOR_NAME_SIZE]; /* who has kept the member a seat, until that is shown */
    int32_t called_round;               /* of a tournament that calls the member, likewise; or 0 */
    char called_opponent[VISITOR_NAME_SIZE];
    bool has_news; /* the referee has sent `change`, or was lost; whoever acts on it clears it */
} Club;

Club *club_create(const char *folder);
void club_destroy(Club *club);

/* The kiosk's folder or, if `visitor` is not NULL, that visitor's folder inside it. */
const char *club_kiosk_folder(const Club *club, const char *visitor, Path *path);

/* Whether a kiosk has ever been run for this account, so that there may be members. */
bool club_has_members(const Club *club);

/* Fails, with an explanation, in a build that has no referee. */
bool club_has_referee(const Club *club, Error *error);

/* Finds the real path of this program, with `suffix` appended, such as "-referee". Returns whether
 * that can be run. */
bool club_find_program(const Club *club, const char *suffix, Path *path);

/* Has the referee's program carry out the `task` "backup" or "restore", on `file`. With NULL
 * for both, it starts the referee. */
bool club_run_task(const Club *club, const char *task, const char *file, Error *error);

/* Connects to the account's own referee, starting it if necessary, and queues the `hello`. */
bool club_connect(const Club *club, Connection *connection, Error *error);

/* For a broker: returns a socket on which the referee has been told that the other end is the
 * confined process of `club`'s visitor. Returns -1 on failure. */
int club_connect_confined(const Club *club);

/* Connects to any account's running referee without waiting, and queues the `hello`. */
bool club_connect_to(const Club *club, const Address *address, Connection *connection);

/* Sets `host` to the user who runs that referee, or to "" if it is this account's own. */
void club_host_of(const Club *club, const Address *address, char host[USER_NAME_SIZE]);

/* Whether the account's referee is running, or was killed while it was still needed. */
bool club_expects_referee(const Club *club);

/* Restarts the referee if it was killed while it was still needed. Fails if it cannot start. */
bool club_revive(const Club *club, Error *error);

/* The rows of a response. Starts as {0}, and the caller frees `text`. */
typedef struct {
    Text text;
    size_t count;
    size_t next;
} Rows;

bool rows_next(Rows *rows, Message *row);

/* Sends a request and waits for the response, whose rows replace `rows` unless that is NULL. If the
 * referee dies meanwhile, the request is resent to a new one, so it must be idempotent. */
bool club_request(Club *club, Rows *rows, Error *error, const char *format, ...) PRINTF_LIKE(4, 5);

/* Fetches a long list a page at a time, so that the referee's games are not held up. Each row
 * starts with an id. A page's request is `request`, the last id so far, and `arguments`. */
typedef void RowCallback(int64_t id, Message *row, void *context);
bool club_request_pages(Club *club, const char *request, const char *arguments, RowCallback *visit,
                        void *context, Error *error);

typedef enum {
    KEY_NONE,
    KEY_LOGS_IN,
    KEY_IS_SHARED /* several people use it, so it logs nobody in */
} KeyUse;

/* A member is a kiosk's visitor who is registered in the referee's database. Of other members, a
 * member is told only the id, the name and whether they are online. */
typedef struct {
    int64_t id;
    char name[VISITOR_NAME_SIZE];
    bool is_online;
    char code[VISITOR_CODE_SIZE];
    char folder[VISITOR_FOLDER_SIZE];
    Millis last_seen; /* since 1970 */
    bool is_banned;
    KeyUse key; /* of the client that asked */
} Member;

/* Makes a request whose answer is this visitor's own Member, such as `enrol`, `try` or `whoami`.
 * On success the club's `member` is set. If the name is taken, `member->name` gets a free one. */
bool club_request_member(Club *club, Member *member, Error *error, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Lists the members in order of name. The caller frees `*members`, even on failure. */
bool club_list_members(Club *club, Member **members, size_t *count, Error *error);

/* Two of the administrator's requests. The second puts the new code in `member`. */
bool club_ban(Club *club, const Member *member, bool is_banned, Error *error);
bool club_reset_code(Club *club, Member *member, Error *error);

/* Keeps the connection open, and handles the referee's notices. Call it when the connection
 * is readable, and at the time that it returns. */
Millis club_update(Club *club);

/* Converts a player's name as sent by `host`'s referee to the name to show. In the protocol, a Unix
 * login starts with ~, which only a kiosk's visitors need to see. Any other name from another
 * account's referee is not trusted, and is replaced by that account's login. */
void club_display_name(const Club *club, const char *host, const char *given,
                       char out[PLAYER_NAME_SIZE]);

#endif
