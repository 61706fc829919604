/* Times the terminal's replies to status queries, and decides when frames must wait. */
#include "latency.h"

#include "control.h"

#include <string.h>

enum { FIRST_REPLY_TIMEOUT = 300, LAST_REPLY_TIMEOUT = 2 * SECOND };
enum { FIRST_QUERIES = 2 /* one before the first frame, and one to time it */ };
enum { SLOW_LAG = 120, LAG_MEMORY = 4 /* roughly how many frames a lag is remembered for */ };

enum {
    MIN_BYTES_PER_MS = 64,  /* half a megabit a second */
    MIN_TIMED_BYTES = 1024, /* less than this takes no longer than text would */
    LATE_FRAME_LAG = 250
};

Latency terminal_latency;

bool latency_start_query(Latency *latency, Millis now, int64_t picture_bytes) {
    if (latency->count >= (latency->replies ? LATENCY_MAX_QUERIES : FIRST_QUERIES)) {
        return false;
    }
    Query query = {now, picture_bytes, picture_bytes};
    for (size_t i = 0; i < latency->count; i++) {
        query.queued_bytes += latency->queries[i].picture_bytes;
    }
    latency->queries[latency->count++] = query;
    return true;
}

void latency_send_query(int64_t picture_bytes) {
    if (latency_start_query(&terminal_latency, clock_now(), picture_bytes)) {
        control_printf("\033[5n");
    }
}

void latency_record_reply(Latency *latency, Millis now) {
    if (latency->count == 0) {
        return;
    }
    const Query query = latency->queries[0];
    const Millis round_trip = now - query.sent;
    latency->quickest = latency->replies ? min64(latency->quickest, round_trip) : round_trip;
    const Millis lag = round_trip - latency->quickest - query.queued_bytes / MIN_BYTES_PER_MS;
    /* The lag decays gradually, so that one delay is forgotten but one quick reply does not clear
     * it. */
    latency->lag = max64(lag, latency->lag - latency->lag / LAG_MEMORY);
    if (query.picture_bytes >= MIN_TIMED_BYTES) {
        latency->late_frames = lag > LATE_FRAME_LAG ? latency->late_frames + 1 : 0;
    }
    latency->replies = true;
    latency->count--;
    memmove(latency->queries, latency->queries + 1, latency->count * sizeof(Query));
}

Millis latency_next_frame_time(Latency *latency, Millis now) {
    if (!latency->replies || latency->count == 0) {
        return now;
    }
    const Millis due = latency->queries[0].sent + latency->quickest + LATENCY_TOLERANCE;
    if (now <= due) {
        return now;
    }
    if (now < due + LATENCY_TIMEOUT) {
        return due + LATENCY_TIMEOUT;
    }
    /* The query is lost. Start again as if the terminal had never replied, or every frame would
     * wait as long. If pictures held it up, the link is too slow for them. */
    const bool had_pictures = latency->queries[0].queued_bytes >= MIN_TIMED_BYTES;
    *latency = (Latency){.late_frames = had_pictures ? LATENCY_MAX_LATE_FRAMES : 0};
    return now;
}

bool latency_is_slow(const Latency *latency) {
    return latency->lag > SLOW_LAG;
}

Millis latency_drain_deadline(const Latency *latency, Millis now) {
    return latency->replies ? now + LAST_REPLY_TIMEOUT
                            : latency->queries[0].sent + FIRST_REPLY_TIMEOUT;
}
