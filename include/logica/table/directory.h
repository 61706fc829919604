/* The open tables, kept up to date with no polling. Each referee says when its seats change, its
 * link ends when it does, and a new one rings a doorbell. */
#ifndef LOGICA_TABLE_DIRECTORY_H
#define LOGICA_TABLE_DIRECTORY_H

#include "logica/table/absence.h"
#include "logica/table/address.h"

typedef struct {
    TableAddress address;
    bool answered; /* until then, nothing else is known */
    LogicaSetup setup;
    Side host_side;
    char host[USER_NAME];
    char guest[USER_NAME];
    Presence guests_seat;
    uid_t invited; /* or NO_USER */
    bool over;
} Listing;

enum { DIRECTORY_SOCKETS = TABLES_MAX + 1 };

typedef struct Directory Directory;

/* It waits a moment for the tables to answer. */
Directory *directory_open(const Identity *viewer);
void directory_close(Directory *directory);

/* Takes in what has arrived, and returns whether the listings have changed. Call it when any of
 * directory_sockets() is readable. */
bool directory_update(Directory *directory);
size_t directory_sockets(const Directory *directory, int sockets[DIRECTORY_SOCKETS]);

/* By user and name. A listing lasts until the next update. */
size_t directory_count(const Directory *directory);
const Listing *directory_listing(const Directory *directory, size_t index);

/* Whether this user may take its other seat; and whether it is kept for them. */
bool listing_has_seat(const Listing *listing);
bool listing_invites_us(const Listing *listing);

#endif
