/* The words that the referee and its clients share. docs/tables.md describes the protocol. */
#ifndef LOGICA_TABLE_PROTOCOL_H
#define LOGICA_TABLE_PROTOCOL_H

#include "link.h"
#include "logica/table/table.h"

enum { PROTOCOL_VERSION = 1 };

#define NO_TOKEN "-"
#define NO_USER ((uid_t)-1)

/* By Presence and by Request; each ends with NULL. */
extern const char *const presence_names[];
extern const char *const request_names[];

/* What the host's save keeps about the table. */
typedef struct {
    char name[TABLE_NAME];
    Side host_side;
    char token[TOKEN_SIZE]; /* the guest's proof of the seat */
    uid_t guest;
    uid_t invited;
} Seating;

void seating_format(const Seating *seating, char out[SEAT_TEXT]);

/* False for anything but a host's seat. */
bool seating_parse(const char *text, Seating *seating);

#endif
