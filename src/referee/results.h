/* The members' results: their scores, and the ladders that rated games make. Each game is a rating
 * period for its two players, and each UTC day that passes is an empty one. */
#ifndef REFEREE_RESULTS_H
#define REFEREE_RESULTS_H

#include "club/link.h"
#include "database.h"
#include "game/scores.h"
#include "game/table_game.h"

typedef struct {
    const char *game;   /* its table_game_key() */
    Millis ended;       /* since 1970 */
    const char *ladder; /* NULL for an unrated game */
    int64_t members[2]; /* by Side; NO_MEMBER for a login */
    const char *login;  /* the name of such a player, or NULL */
    Outcome outcome;    /* for Black */
} GameResult;

/* Stores it, and moves both ratings if it is rated. */
void results_add(Database *database, const GameResult *result);
bool results_have(Database *database, const char *game);

/* Whether these two have played fewer rated games in the last 24 hours than a pair may. */
bool results_may_rate(Database *database, int64_t member, int64_t other);

/* A side's rating after that game, and by how much the game moved it. Both are 0 if it did not. */
void results_rating_after(Database *database, const char *game, Side side, int32_t *rating,
                          int32_t *change);

/* Takes a result out of the scores, and works its ladder out again without it. False if there is
 * no result with that id. */
bool results_void(Database *database, int64_t id);

/* Queues a `row` line for each of the `most` highest on a ladder, and then for `viewer` if they are
 * lower. Those whose ratings round alike share a place. */
void results_send_ladder(Database *database, const char *ladder, int32_t most, int64_t viewer,
                         Link *link);

/* `opponent` is a member, whose name then makes the variant, or NO_MEMBER. False if the member
 * already has a score for the game of that `name`, which may be "". */
bool results_add_score(Database *database, int64_t member, int64_t opponent, const Score *score,
                       const char *name);

/* A member's first try stands, so a later one changes nothing. */
void results_add_first_try(Database *database, int32_t date, int64_t member, int32_t points,
                           int32_t target, bool helped);

#endif
