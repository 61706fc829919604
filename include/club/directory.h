/* The open tables of every account on this host, kept up to date with no polling: each referee
 * tells when a table changes, and a new referee rings a doorbell. It starts no referee. */
#ifndef CLUB_DIRECTORY_H
#define CLUB_DIRECTORY_H

#include "club/club.h"

enum { LISTING_OPTIONS = 160, DIRECTORY_SOCKETS = MOST_REFEREES + 1 };

typedef struct {
    Address referee;
    char user[USER_NAME]; /* the referee's */
    bool is_own;          /* the referee is this account's */
    char name[TABLE_NAME];
    const GameType *type;
    char options[LISTING_OPTIONS];
    Side host_side;
    char host[PLAYER_NAME];
    char guest[PLAYER_NAME];
    Presence hosts_seat;
    Presence guests_seat;
    Access access;
    bool over;
    bool rated; /* or would be, with this viewer in the free seat */
} Listing;

typedef struct RefereeLink RefereeLink;

typedef struct {
    Listing *listings; /* by user and name; they last until the next update */
    size_t count;
    Error trouble; /* why one referee's tables are missing, or "" */
    /* The rest is the directory's own. */
    const Club *club;
    const GameType *const *types;
    Doorbell bell;
    RefereeLink *referees[MOST_REFEREES];
    size_t referee_count;
} Directory;

/* Waits a moment for the referees to answer. `types` ends with NULL. */
Directory *directory_open(const Club *club, const GameType *const *types);
void directory_close(Directory *directory);

/* Takes in what has arrived, and returns whether anything has changed. Call it when any of
 * directory_sockets() is readable. */
bool directory_update(Directory *directory);
size_t directory_sockets(const Directory *directory, int sockets[DIRECTORY_SOCKETS]);

/* Finds the table that `wanted` names, as NAME or USER/NAME. `type` may be NULL, for any game.
 * Fails if there is no such table, or if several users have one. */
const Listing *directory_lookup(const Directory *directory, const GameType *type,
                                const char *wanted, Error *error);

/* Calls directory_lookup() on a directory that it opens and closes itself. */
bool directory_find(const Club *club, const GameType *const *types, const GameType *type,
                    const char *wanted, Listing *found, Error *error);

#endif
