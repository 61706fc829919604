/* How far the terminal is behind what has been sent to it. The host cannot tell, since sshd takes
 * all output at once. So a status query follows each frame: the terminal answers when it gets
 * there, and an answer later than the quickest so far means that frames are queueing. */
#ifndef TERM_BACKLOG_H
#define TERM_BACKLOG_H

#include "base/clock.h"

enum {
    BACKLOG_QUERIES = 64,
    BACKLOG_SLACK = 50,           /* on top of the quickest answer */
    BACKLOG_PATIENCE = 5 * SECOND /* after which a query is taken to be lost */
};

/* Starts as {0}. */
typedef struct {
    Millis asked[BACKLOG_QUERIES]; /* the queries with no answer yet, oldest first */
    size_t count;
    bool answers; /* until it has, the terminal is asked only once and never waited for */
    Millis quickest;
    Millis lag; /* how much longer than that the latest frames took, at worst */
} Backlog;

/* That of the one terminal. */
extern Backlog terminal_backlog;

/* Whether to send a query now. If so, it is counted as sent. */
bool backlog_ask(Backlog *backlog, Millis now);
void backlog_answered(Backlog *backlog, Millis now);

/* When a frame may be sent if no answer comes first: `now`, unless the link is behind. */
Millis backlog_clear_at(Backlog *backlog, Millis now);

/* Whether frames have lately been slow to get through. Mere distance is not slowness. */
bool backlog_is_slow(const Backlog *backlog);

/* How long a program that is leaving should wait for the answers. */
Millis backlog_worth_waiting_until(const Backlog *backlog, Millis now);

#endif
