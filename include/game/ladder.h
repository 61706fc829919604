/* A kiosk's ladders. Only the results are stored, a line for each game, so that any number of games
 * can end at once. The ratings are worked out from them at each reading, with a digest as a short
 * cut. */
#ifndef GAME_LADDER_H
#define GAME_LADDER_H

#include "base/source.h"
#include "game/game.h"
#include "game/glicko.h"
#include "game/meeting.h"

enum { LADDER_VERSION = 1 };

/* Which one: a kiosk's folder, and the name that a game gives to one of its rule sets. */
typedef struct {
    const char *club;
    const char *name;
} LadderPlace;

/* Whether the game is between two different visitors of one kiosk. */
bool meeting_is_rated(const Meeting *meeting);

/* `outcome` is for the side whose Meeting it is. A game that has a line gets no second one. */
bool ladder_add(LadderPlace place, const Meeting *meeting, Outcome outcome, Error *error);

typedef struct {
    int64_t member;
    Glicko glicko;
    int32_t outcomes[OUTCOME_POINTS];
    int32_t last_day; /* as date_ordinal() counts */
    double change;    /* in the game that was asked about */
} Rung;

typedef struct {
    Rung *rungs; /* the highest first */
    size_t count;
} Ladder;

/* As it stands today. `asked_about` may be NULL. What could be read is there even on failure. */
bool ladder_load(LadderPlace place, const Meeting *asked_about, Ladder *ladder, Error *error);
bool ladder_parse(Source *source, Ladder *ladder, Error *error);
void ladder_free(Ladder *ladder);

#endif
