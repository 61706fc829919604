/* This account's referee, as its programs see it: starting it, and asking it things. */
#ifndef CLUB_CLUB_H
#define CLUB_CLUB_H

#include "club/names.h"
#include "club/protocol.h"
#include "club/sockets.h"

typedef struct {
    const char *command; /* by which this program was started; the referee is installed beside it */
    Path folder;         /* the account's; "" when there is no home */
    int64_t member;      /* the kiosk's visitor whom this program serves, or NO_MEMBER */
    Link link;           /* for requests. While it is open, the member counts as here */
    Refusal refusal;     /* of the latest request */
    Refusal dismissal;   /* why the visit has been ended, or REFUSAL_NONE */
    Millis next_try;     /* to make that link again */
} Club;

Club *club_create(const char *folder);
void club_destroy(Club *club);

/* False, with the reason, in a build that has no referee. */
bool club_has_referee(const Club *club, Error *error);

/* Each of these two opens `link`, and queues the greeting. The first starts the account's referee
 * if it is not running. The second goes to any account's, and never waits. */
bool club_connect(const Club *club, Link *link, Error *error);
bool club_connect_to(const Club *club, const Address *address, Link *link);

/* The user whose referee that is, or "" if it is this account's. */
void club_host_of(const Club *club, const Address *address, char host[USER_NAME]);

/* Starts the referee again if it was ended while it had work to do. */
void club_revive(const Club *club);

/* The rows of an answer. Starts as {0}; its text must be freed. */
typedef struct {
    Text text;
    size_t count;
    size_t next;
} Rows;

bool rows_next(Rows *rows, Message *row);

/* Sends a line and waits for the answer, whose rows replace `rows`, which may be NULL. If the
 * referee dies meanwhile, the line goes again to a new one, so it must be harmless to repeat. */
bool club_ask(Club *club, Rows *rows, Error *error, const char *format, ...) PRINTF_LIKE(4, 5);

/* Asks for a long list a page at a time, so that the referee's games never wait for it. Each row
 * starts with an id, and a page is asked for as `request`, the last id so far, and `arguments`. */
typedef void RowVisit(int64_t id, Message *row, void *context);
bool club_ask_pages(Club *club, const char *request, const char *arguments, RowVisit *visit,
                    void *context, Error *error);

typedef struct {
    int64_t id;
    char code[VISITOR_CODE]; /* "-" in a member's program */
    char folder[VISITOR_FOLDER_SIZE];
    char name[VISITOR_NAME];
    Millis last_seen; /* since 1970 */
    bool is_here;
} Member;

/* The caller frees `*members`, even on failure. */
bool club_list_members(Club *club, Member **members, size_t *count, Error *error);

/* Keeps a member's link open, and takes in what the referee says unasked. Call it when the link is
 * readable, and at the time that it returns. */
Millis club_update(Club *club);

/* How to show a name that the referee of `host` gave, where a login has ~ before it. Another
 * account's word for its visitors is not taken, and only a visitor needs to see the ~. */
void club_shown_name(const Club *club, const char *host, const char *given, char out[PLAYER_NAME]);

#endif
