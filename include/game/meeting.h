/* What is kept of a game between two logins, beside its moves: who met, when, and on what terms. */
#ifndef GAME_MEETING_H
#define GAME_MEETING_H

#include "base/clock.h"
#include "base/text.h"

enum { MEETING_NAME = 64, NO_MEMBER = 0, MOST_GAMES_AT_A_TABLE = 1000000000 };

typedef struct {
    char name[MEETING_NAME];
    int64_t member; /* a visitor's place on the ladder, or NO_MEMBER */
    Millis away;    /* how long the other player has waited for this one */
} Contestant;

/* {0} for any other game. Moments are in milliseconds since 1970. */
typedef struct {
    int64_t table;  /* the same for both players, and for every game of a sitting */
    int32_t number; /* of the game at that table, from 1 */
    int32_t side;   /* of the player whose copy this is */
    Contestant players[2];
    Millis began;
    Millis in_touch;  /* when the guest was last known to be at the table */
    Millis allowance; /* for being away, or NEVER */
    bool unseen;      /* it ended while this player was away, so it is still to be resumed */
    bool offered;     /* a rematch that may never have begun */
} Meeting;

static inline bool meeting_is_known(const Meeting *meeting) {
    return meeting->number > 0;
}

static inline const Contestant *meeting_self(const Meeting *meeting) {
    return &meeting->players[meeting->side];
}

static inline const Contestant *meeting_opponent(const Meeting *meeting) {
    return &meeting->players[1 - meeting->side];
}

/* What both players know the game by, and what this one alone does. */
typedef struct {
    char text[48];
} MeetingName;
MeetingName meeting_name(const Meeting *meeting);
MeetingName meeting_own_name(const Meeting *meeting);

/* The values of a save's `table` line, and of each of its `player` lines. Parsing cuts `text` up in
 * place. */
void meeting_format(const Meeting *meeting, Text *out);
bool meeting_parse(char *text, Meeting *meeting);
void contestant_format(const Contestant *player, Text *out);
bool contestant_parse(char *text, Contestant *player);

/* An allowance as a number, in which -1 stands for none. `word` may be NULL. */
int64_t allowance_written(Millis allowance);
bool allowance_parse(const char *word, Millis *allowance);

/* A span or a moment, small enough to add to. `word` may be NULL. */
bool millis_parse(const char *word, Millis *value);

#endif
