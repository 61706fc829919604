/* An event is a tournament or a race. It belongs to a club, whose lobby lists it above the tables.
 */
#ifndef CLUB_EVENTS_H
#define CLUB_EVENTS_H

#include "club/protocol.h"
#include "tournament/tournament.h"

typedef enum { EVENT_TOURNAMENT, EVENT_RACE } ClubEventKind;
typedef enum { EVENT_OPEN, EVENT_UNDER_WAY, EVENT_OVER } ClubEventStage;

/* What the person in the lobby has to do with an event. */
typedef enum {
    PART_NONE,
    PART_ORGANISER,
    PART_ENTERED,
    PART_CALLED, /* their game or their board is waiting for them */
    PART_NO_SHOW /* they are out of a tournament that goes on, because they missed a game */
} EventPart;

/* One event, as the lobby shows it. */
typedef struct {
    ClubEventKind kind;
    int64_t id;
    const GameType *type;
    ClubEventStage stage;
    EventPart part;
    int32_t players;
    int32_t round;          /* 0 for a race */
    char title[TITLE_SIZE]; /* "" for a race */
    char organiser[PLAYER_NAME_SIZE];
    char options[LISTING_OPTIONS_SIZE]; /* of its game, with no seed */
} EventListing;

/* Queues the protocol's `event` line. */
void event_listing_send(const EventListing *event, Connection *connection);

/* Parses the rest of that line. Returns false if it is malformed, or names an unknown game. */
bool event_listing_parse(Message *line, const GameType *const *types, EventListing *event);

#endif
