#include "backlog.h"

#include <string.h>

enum { FIRST_ANSWER_WAIT = 300, LAST_ANSWER_WAIT = 2 * SECOND };
enum { SLOW_LAG = 120, LAG_MEMORY = 4 /* frames, roughly */ };

Backlog terminal_backlog;

bool backlog_ask(Backlog *backlog, Millis now) {
    if (backlog->count == BACKLOG_QUERIES || (backlog->count > 0 && !backlog->answers)) {
        return false;
    }
    backlog->asked[backlog->count++] = now;
    return true;
}

void backlog_answered(Backlog *backlog, Millis now) {
    if (backlog->count == 0) {
        return;
    }
    const Millis took = now - backlog->asked[0];
    backlog->quickest = backlog->answers ? min64(backlog->quickest, took) : took;
    /* It fades, so that one hitch is forgotten but a small frame between large ones is no proof. */
    const Millis faded = backlog->lag - backlog->lag / LAG_MEMORY;
    backlog->lag = took - backlog->quickest > faded ? took - backlog->quickest : faded;
    backlog->answers = true;
    backlog->count--;
    memmove(backlog->asked, backlog->asked + 1, backlog->count * sizeof backlog->asked[0]);
}

Millis backlog_clear_at(Backlog *backlog, Millis now) {
    if (!backlog->answers || backlog->count == 0) {
        return now;
    }
    const Millis due = backlog->asked[0] + backlog->quickest + BACKLOG_SLACK;
    if (now <= due) {
        return now;
    }
    if (now < due + BACKLOG_PATIENCE) {
        return due + BACKLOG_PATIENCE;
    }
    /* It must show afresh that it answers, or each frame would wait as long. */
    *backlog = (Backlog){0};
    return now;
}

bool backlog_is_slow(const Backlog *backlog) {
    return backlog->lag > SLOW_LAG;
}

Millis backlog_worth_waiting_until(const Backlog *backlog, Millis now) {
    if (backlog->count == 0) {
        return now;
    }
    return backlog->answers ? now + LAST_ANSWER_WAIT : backlog->asked[0] + FIRST_ANSWER_WAIT;
}
