/* Lines of text over a socket, never blocking. docs/tables.md describes what they say. */
#ifndef LOGICA_TABLE_LINK_H
#define LOGICA_TABLE_LINK_H

#include "base/text.h"

enum { LINK_LINE_LIMIT = 4096 };

typedef struct Link {
    int fd;      /* -1 when closed */
    bool broken; /* it ended, failed, or sent what is not a line of text */
    char received[LINK_LINE_LIMIT];
    size_t taken;
    size_t count;
    Text unsent;
} Link;

void link_open(Link *link, int fd);
void link_close(Link *link);

/* Reads once. Lines already received can still be taken from a broken link. */
void link_receive(Link *link);

/* The next whole line, valid until the next receive, or NULL. */
char *link_line(Link *link);

void link_send(Link *link, const char *format, ...) PRINTF_LIKE(2, 3);
void link_flush(Link *link);

#endif
