/* What the handlers of the visitors' requests and of the administrator's have in common. */
#ifndef REFEREE_KIOSK_PROTOCOL_H
#define REFEREE_KIOSK_PROTOCOL_H

#include "server.h"

/* Who may make a request. All of them belong to the referee's own account. */
typedef enum {
    FROM_LOGIN = 1, /* a client that has no member yet */
    FROM_MEMBER = 2,
    FROM_ADMIN = 4 /* a client that has no member, and is not a confined guest */
} Sender;

/* A table of these ends with a NULL verb. The handler's changes are committed after it returns. */
typedef struct {
    const char *verb;
    uint32_t senders; /* Sender bits */
    Refusal (*handle)(Referee *referee, Peer *peer, Message *line);
} KioskRequest;

extern const KioskRequest admin_requests[];

/* Queues a `row` line for each row of the query, with tabs between the columns. */
void kiosk_send_rows(Referee *referee, Peer *peer, const char *sql, const SqlValue *values);

bool kiosk_is_online(const Referee *referee, int64_t member);

/* Tells the member's programs, apart from `sender`, to save and exit. */
void kiosk_kick(const Referee *referee, int64_t member, const Peer *sender, Refusal reason);

/* Ends the member's logins, apart from `sender`, after their code has been replaced. A confined one
 * is not relied on to leave, and is disconnected. */
void kiosk_revoke(const Referee *referee, int64_t member, const Peer *sender, Refusal reason);

/* Reads a new code. Anything else marks the line as bad. */
void kiosk_parse_code(Message *line, char code[VISITOR_CODE_SIZE]);

#endif
