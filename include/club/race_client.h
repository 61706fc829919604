/* A racer's or a watcher's connection to a race. A racer plays in a session of their own, without
 * waiting, and the client sends each step to the referee. If the connection is lost, the client
 * keeps trying to reconnect, and then sends again whatever the referee lacks. */
#ifndef CLUB_RACE_CLIENT_H
#define CLUB_RACE_CLIENT_H

#include "club/club.h"
#include "club/race.h"

/* Until the race is over, only the viewer's own points, time and moves are known. */
typedef struct {
    Racer racer;
    bool is_own;
    bool is_present;
    int32_t place; /* from 1, once the race is over; racers in a dead heat share one */
} Lane;

typedef struct {
    Lane lanes[MAX_RACERS]; /* by steps while the race runs, and then by place */
    int32_t count;
} Lanes;

/* The referee's latest state of the race. */
typedef struct {
    int32_t heat;
    RaceStage stage;
    RaceSettings settings;
    char organiser[PLAYER_NAME_SIZE];
    bool wants_to_race; /* in this heat or, if it is too late for that, in the next */
    bool leads;         /* the viewer may start the race, and run it again */
    bool may_end;
    Lanes field;
    void *setup; /* the board, or NULL while it is secret from the viewer */
} RaceState;

typedef enum {
    RACE_NEW_STATE = 1,
    RACE_NEW_WALK = 2, /* the racer's session has been replaced */
    RACE_NOTICE = 4    /* `last_error` has a message for the player */
} RaceEvent;

typedef struct {
    RaceState state;
    bool has_state;    /* one has arrived on this connection */
    bool is_stalled;   /* the referee cannot save, so the race is paused */
    bool is_dismissed; /* for good, as `last_error` explains */
    bool awaits_reply; /* to `start` or `again` */
    Error last_error;
    /* The remaining fields are private. */
    const Club *club;
    const GameType *const *types;
    int64_t id;
    Lanes arriving;    /* the racers of a state whose last line has not come yet */
    Millis elapsed;    /* the race's clock, as it stood at... */
    Millis read_at;    /* ...this time */
    int32_t walk_heat; /* the heat that the racer's session belongs to, or 0 */
    int32_t sent;      /* how many of that session's moves the referee has, or is about to */
    Millis retry_at;
    uint32_t events;
    Connection connection;
} RaceClient;

/* `types` ends with NULL. */
RaceClient *race_client_create(const Club *club, const GameType *const *types);
void race_client_destroy(RaceClient *race);

/* Joins the race `id`, and waits for its first state. With `settings`, it opens the race first.
 * Here and below, `walk` starts as {0} and becomes the racer's session at the start. */
bool race_client_join(RaceClient *race, int64_t id, const RaceSettings *settings,
                      bool wants_to_race, Session *walk, Error *error);

/* Handles what has arrived, sends the new moves in `walk`, and returns a set of RaceEvent bits.
 * Call it after each move, when the connection is readable, and at `retry_at`. */
uint32_t race_client_update(RaceClient *race, Session *walk);

static inline bool race_is_paused(const RaceClient *race) {
    return !race->has_state || race->is_stalled;
}

/* The time until the start during the countdown, and afterwards until the end. */
Millis race_time_left(const RaceClient *race);

/* Returns NULL for a watcher. */
const Lane *race_own_lane(const RaceState *state);

/* Whether the racer's session belongs to the present heat, and they have a lane in it. */
bool race_walk_is_current(const RaceClient *race);

/* The commands. Nothing changes until the referee sends a new state. */
void race_send_entry(RaceClient *race, bool wants_to_race);
void race_send_start(RaceClient *race);
void race_send_end(RaceClient *race);
void race_send_again(RaceClient *race, const RaceSettings *settings);

#endif
