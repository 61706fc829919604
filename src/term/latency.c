/* Times the terminal's replies to status queries, and decides when frames must wait. */
#include "latency.h"

#include <string.h>

enum { FIRST_REPLY_TIMEOUT = 300, LAST_REPLY_TIMEOUT = 2 * SECOND };
enum { SLOW_LAG = 120, LAG_MEMORY = 4 /* roughly how many frames a lag is remembered for */ };

Latency terminal_latency;

bool latency_start_query(Latency *latency, Millis now) {
    if (latency->count == LATENCY_MAX_QUERIES || (latency->count > 0 && !latency->replies)) {
        return false;
    }
    latency->sent[latency->count++] = now;
    return true;
}

void latency_record_reply(Latency *latency, Millis now) {
    if (latency->count == 0) {
        return;
    }
    const Millis round_trip = now - latency->sent[0];
    latency->quickest = latency->replies ? min64(latency->quickest, round_trip) : round_trip;
    /* The lag decays gradually, so that one delay is forgotten but one quick reply does not clear
     * it. */
    const Millis decayed = latency->lag - latency->lag / LAG_MEMORY;
    latency->lag =
        round_trip - latency->quickest > decayed ? round_trip - latency->quickest : decayed;
    latency->replies = true;
    latency->count--;
    memmove(latency->sent, latency->sent + 1, latency->count * sizeof latency->sent[0]);
}

Millis latency_next_frame_time(Latency *latency, Millis now) {
    if (!latency->replies || latency->count == 0) {
        return now;
    }
    const Millis due = latency->sent[0] + latency->quickest + LATENCY_TOLERANCE;
    if (now <= due) {
        return now;
    }
    if (now < due + LATENCY_TIMEOUT) {
        return due + LATENCY_TIMEOUT;
    }
    /* The query is lost. Start again as if the terminal had never replied, or every frame would
     * wait as long. */
    *latency = (Latency){0};
    return now;
}

bool latency_is_slow(const Latency *latency) {
    return latency->lag > SLOW_LAG;
}

Millis latency_drain_deadline(const Latency *latency, Millis now) {
    if (latency->count == 0) {
        return now;
    }
    return latency->replies ? now + LAST_REPLY_TIMEOUT : latency->sent[0] + FIRST_REPLY_TIMEOUT;
}
