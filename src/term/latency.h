/* Measures how far the terminal is behind the frames that were sent to it. The host cannot see
 * that, because sshd accepts all output at once. So a status query follows each frame, and the
 * terminal replies when it reaches the query. A reply that is slower than the quickest so far means
 * that frames are queueing. */
#ifndef TERM_LATENCY_H
#define TERM_LATENCY_H

#include "base/clock.h"

enum {
    LATENCY_MAX_QUERIES = 64,
    LATENCY_MAX_LATE_FRAMES = 3, /* with this many in a row, the link is too slow for pictures */
    LATENCY_TOLERANCE =
        50, /* how much slower than the quickest a reply may be before frames wait */
    LATENCY_TIMEOUT = 5 * SECOND /* after this long, a query counts as lost */
};

typedef struct {
    Millis sent;
    int64_t picture_bytes; /* in its frame */
    /* Those and any others that had not arrived yet. Their transfer does not count as lag. */
    int64_t queued_bytes;
} Query;

/* Initialise with {0}. */
typedef struct {
    Query queries[LATENCY_MAX_QUERIES]; /* those that are outstanding, oldest first */
    size_t count;
    bool replies; /* until the terminal has replied, it gets two queries and is never waited for */
    Millis quickest;     /* the shortest round trip */
    Millis lag;          /* how much longer than that the recent round trips took, at worst */
    int32_t late_frames; /* how many frames with large pictures have arrived late in a row */
} Latency;

extern Latency terminal_latency;

/* Returns whether to send a query now. If so, it records the query as sent. */
bool latency_start_query(Latency *latency, Millis now, int64_t picture_bytes);
void latency_record_reply(Latency *latency, Millis now);

/* Sends a query to the real terminal, if latency_start_query() allows one. */
void latency_send_query(int64_t picture_bytes);

/* Returns when the next frame may be sent if no reply comes first. That is `now` unless frames are
 * queueing. */
Millis latency_next_frame_time(Latency *latency, Millis now);

/* Returns whether recent frames have been queueing. A long but steady round trip does not count. */
bool latency_is_slow(const Latency *latency);

/* Returns until when a program that is exiting should wait for the outstanding replies. */
Millis latency_drain_deadline(const Latency *latency, Millis now);

#endif
