/* Where the game in play stands among the player's tries at its board. Help that was given outside
 * this try, earlier or at another login, marks it too. */
#ifndef PLUSMINUS_PLAY_ATTEMPT_H
#define PLUSMINUS_PLAY_ATTEMPT_H

#include "app/play.h"
#include "plusminus/history/history.h"

typedef struct {
    int32_t number; /* from 1; 0 for a script, or on a board that is not remembered */
    int32_t stars;  /* that a puzzle already had */
    bool was_shown; /* a hint or the best path has been seen, so the next try is helped too */
    int32_t help_recorded_on; /* the latest day with help in the progress file, or 0 */
    Millis help_ends; /* of help on this screen, by the monotonic clock, which cannot jump */
} Attempt;

/* Reads the history, and marks the game if help is remembered. Call it when the game opens, and
 * again when it has just ended, before it is scored. */
void attempt_update(Attempt *attempt, App *app, Play *play);

/* Before a hint or the best path is shown. A game that is over keeps the marks that it earned. */
void attempt_note_help(Attempt *attempt, App *app, Play *play);

/* What the next try at the same board starts from. */
Attempt attempt_following(const Attempt *attempt, const Session *session);

/* Of a game that is over. */
TryResult attempt_result(const Attempt *attempt, const Session *session);

#endif
