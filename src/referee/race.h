/* One race, and the rules that docs/races.md describes. This module neither saves the race nor
 * sends its state. It only marks the race as needing those. */
#ifndef REFEREE_RACE_H
#define REFEREE_RACE_H

#include "club/race.h"
#include "server.h"

/* NO_MEMBER stands for the account's owner, here and in Race.organiser. */
typedef struct {
    int64_t member;
    Racer racer;
} RaceSeat;

/* What lobbies are told of a race. It changes only when the race is saved. */
typedef struct {
    bool is_stored;
    RaceSettings settings;
    RaceStage stage;
    int32_t count;
    int64_t members[MAX_RACERS];
    bool has_finished[MAX_RACERS];
} RaceSummary;

struct Race {
    int64_t id;
    int32_t heat; /* 1, plus one each time that the race is run again */
    int64_t organiser;
    char organiser_name[PLAYER_NAME_SIZE];
    RaceSettings settings;
    RaceStage stage;
    void *setup;                /* NULL until the start */
    RaceSeat seats[MAX_RACERS]; /* in the order of entry, and of the results once it is over */
    int32_t count;
    Millis elapsed;        /* since the start; negative during the countdown */
    Millis charged_until;  /* when `elapsed` was last brought up to date */
    bool is_to_be_deleted; /* it has been called off, or is no longer wanted */
    bool is_unsaved;       /* it has changes that may not be sent until they are saved */
    int save_failure;      /* the errno of the last attempt to save it, or 0 */
    bool must_relist;      /* those changes show in a lobby */
    Millis saved_at;       /* or when that last failed */
    Millis broadcast_at;   /* when to send its peers the state, or NEVER */
    Millis broadcast_last;
    Millis attended_at; /* when it was last under way, or had someone connected to it */
    RaceSummary saved;
    Race *next;
};

Race *race_create(int64_t id, int64_t organiser, RaceSettings settings, Millis now);
void race_destroy(Race *race);

static inline bool race_is_under_way(const Race *race) {
    return race->stage == RACE_COUNTDOWN || race->stage == RACE_RUNNING;
}

/* The clock of a race that cannot be saved stands still. */
static inline bool race_is_stalled(const Race *race) {
    return race->save_failure != 0;
}

/* Marks a change that must be saved, and then sent to the race's peers and the lobbies at once. */
void race_changed(Race *race);

void race_mark_for_deletion(Race *race);

/* Returns NULL for someone who has not entered. */
RaceSeat *race_seat_of(Race *race, int64_t member);

/* The member's connection to the race, or NULL. Nobody has more than one. */
Peer *race_peer_of(const Referee *referee, const Race *race, int64_t member);

bool race_is_attended(const Referee *referee, const Race *race);

/* Enters someone in a race that is open. Returns false if it is full. */
bool race_enter(Referee *referee, Race *race, int64_t member);

/* Withdraws someone before the start. A countdown that is left with too few racers stops. */
void race_withdraw(Referee *referee, Race *race, int64_t member);

/* Who starts the race: its organiser or, while they are away, the first racer who is not. Once it
 * is over, someone who waits for the next heat comes after those. Returns NULL if there is nobody.
 */
const Peer *race_leader(const Referee *referee, const Race *race);

/* Whether the leader may end the race now. One who stands in for the organiser may not cut short
 * anyone who is still there to play. */
bool race_leader_may_end(const Referee *referee, const Race *race, const Peer *leader);

/* Begins the countdown. Returns false unless the race is open and has enough racers. */
bool race_start(Race *race);

/* Calls an open race off, or ends one that is under way with the scores as they stand. */
void race_end(Race *race);

/* Begins the next heat for those who are present and want to race. It stays open if they are too
 * few. */
void race_run_again(Referee *referee, Race *race, RaceSettings settings);

/* Plays a racer's move, or their stop. `ply` is the number of their moves before it, so that one
 * which is sent twice is played once. Returns false if it is not possible. */
bool race_step(Race *race, RaceSeat *seat, int32_t ply, const char *move);

/* Works out a racer's score from their moves. Returns false if those cannot be played. */
bool race_rescore(const Race *race, Racer *racer);

/* Rereads the names. Anyone who has been removed or banned is withdrawn, or their walk stopped. */
void race_refresh_members(Referee *referee, Race *race);

/* Charges the time that has passed, and ends the race if its time is up. */
void race_update_time(Race *race, Millis now);

/* Once the countdown is over, each call tries one seed. The first that suits starts the race. */
void race_try_to_deal(Race *race);

/* When to call those two again, or NEVER. */
Millis race_next_deadline(const Race *race);

#endif
