/* Lines of text over a socket, never blocking, and the reading of their fields. */
#ifndef CLUB_LINK_H
#define CLUB_LINK_H

#include "base/clock.h"
#include "base/text.h"

enum { LINK_LINE_LIMIT = 8192 };

typedef struct {
    int fd;      /* -1 when closed */
    bool broken; /* it ended, failed, or sent what is not a line of text */
    Text unsent;
    size_t taken;
    size_t count;
    char received[LINK_LINE_LIMIT];
} Link;

/* `fd` may be -1, for a link that is closed. */
void link_open(Link *link, int fd);
void link_close(Link *link);

/* Reads once. Lines already received can still be taken from a broken link. */
void link_receive(Link *link);

/* Sends what is queued, and waits for something to read. False once `deadline` has passed. */
bool link_await(Link *link, Millis deadline);

/* Adds to what link_flush() will send. */
void link_queue(Link *link, const char *format, ...) PRINTF_LIKE(2, 3);
void link_flush(Link *link);

/* What is left of a line. A word or a number ends at a space or a tab, and a text at a tab. A field
 * that is missing or out of range sets `is_bad`, and gives the first value that is allowed. */
typedef struct {
    char *rest;
    bool is_bad;
} Message;

/* The next whole line, which lasts until the next receive. */
bool link_next(Link *link, Message *message);

const char *message_word(Message *message);
char *message_text(Message *message);
int64_t message_number(Message *message, int64_t low, int64_t high);
int32_t message_int32(Message *message, int32_t low, int32_t high);

/* An index into `words`, which ends with NULL. */
int32_t message_choice(Message *message, const char *const *words);

/* A rate limit: `burst` at once, and then one in each `interval`. */
typedef struct {
    int32_t burst;
    Millis interval;
} RateLimit;

/* `*busy_until` starts as 0. Returns whether one more is allowed now, and counts it if so. */
bool rate_allows(RateLimit limit, Millis *busy_until, Millis now);

#endif
