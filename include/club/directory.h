/* The live list of open tables, from every account on this host. It needs no polling, because each
 * referee sends its changes and a new referee notifies the lobbies. It starts no referee, except to
 * replace the account's own if that was killed. */
#ifndef CLUB_DIRECTORY_H
#define CLUB_DIRECTORY_H

#include "club/club.h"
#include "club/events.h"
#include "club/notices.h"

enum { DIRECTORY_SOCKETS = MAX_REFEREES + 1 };

/* One open table, as the lobby shows it. */
typedef struct {
    Address referee;
    char user[USER_NAME_SIZE]; /* who runs the referee */
    bool is_own;               /* the referee is this account's */
    char name[TABLE_NAME_SIZE];
    const GameType *type;
    char options[LISTING_OPTIONS_SIZE];
    Side host_side;
    char host[PLAYER_NAME_SIZE];
    char guest[PLAYER_NAME_SIZE]; /* with a free seat: whom this user has challenged, or "" */
    Presence host_presence;
    Presence guest_presence;
    Access access;
    Side seat; /* the one that `access` is about */
    bool over;
    bool rated;         /* with a free seat: whether it would be rated if this user sat down */
    int32_t days;       /* for each move of a slow game, or 0 */
    bool is_our_move;   /* in a slow game of this user's */
    int64_t tournament; /* that the game belongs to, or 0 */
} Listing;

/* In a table that has a seat of this user's own, the name of their opponent. */
static inline const char *listing_opponent(const Listing *listing) {
    return listing->seat == listing->host_side ? listing->guest : listing->host;
}

typedef struct Subscription Subscription;

typedef struct {
    Listing *listings; /* the most pressing first; valid until the next update */
    size_t count;
    EventListing *events; /* of the account's own club; valid until the next update */
    size_t event_count;
    Notice notices[MAX_NOTICES_SENT]; /* for the member, from that club */
    size_t notice_count;
    Error error;          /* why some referee's tables are missing, or "" */
    Millis waiting_since; /* when the wait for the own referee's list began, or NEVER */
    /* The remaining fields are private. */
    const Club *club;
    const GameType *const *types;
    NotifySocket notify;
    Subscription *referees[MAX_REFEREES];
    size_t referee_count;
    bool has_given_up; /* the own referee has refused us or cannot start, so is not retried */
    Millis retry_at;   /* that referee is not tried again before this */
} TableDirectory;

/* Whether the club's own tables and events are missing, as while its referee restarts. */
static inline bool directory_is_waiting(const TableDirectory *directory) {
    return directory->waiting_since != NEVER;
}

/* Subscribes to every referee, and waits briefly for their lists. `types` ends with NULL. */
TableDirectory *directory_open(const Club *club, const GameType *const *types);
void directory_close(TableDirectory *directory);

/* Handles what has arrived, and returns whether anything has changed. Call it when any of
 * directory_sockets() is readable, and at directory_deadline(), which may be NEVER. */
bool directory_update(TableDirectory *directory);
size_t directory_sockets(const TableDirectory *directory, int sockets[DIRECTORY_SOCKETS]);
Millis directory_deadline(const TableDirectory *directory);

/* Declines the seat that a table keeps for this user, which closes the table. */
void directory_decline(TableDirectory *directory, const Listing *listing);

/* Tells the referee that the member has seen the directory's notices, so that it deletes them. */
void directory_confirm_notices(TableDirectory *directory);

/* Says why tables may be missing from the list, or returns NULL. */
const char *directory_problem(const TableDirectory *directory);

/* Finds the table that `wanted` names, as NAME or USER/NAME. `type` may be NULL, for any game.
 * Fails if there is no such table, or if several users have one. */
const Listing *directory_lookup(const TableDirectory *directory, const GameType *type,
                                const char *wanted, Error *error);

/* Calls directory_lookup() on a directory that it opens and closes itself. */
bool directory_find(const Club *club, const GameType *const *types, const GameType *type,
                    const char *wanted, Listing *found, Error *error);

#endif
