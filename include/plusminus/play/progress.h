/* Connects +- to the player's stored History: loads it, adds to it, and follows the try in play. */
#ifndef PLUSMINUS_PLAY_PROGRESS_H
#define PLUSMINUS_PLAY_PROGRESS_H

#include "app/play.h"
#include "plusminus/history/history.h"

/* Loads what is needed for boards of one kind. Only BOARD_DAILY needs the scores, which may be
 * many. The caller frees the History, which has all that could be read. */
History progress_load(const App *app, BoardKind kind);

/* Loads as progress_load() does, and tells the player, once, if the progress file is damaged. */
History progress_load_or_alert(App *app, BoardKind kind);

/* The round that an unfinished try at the board has reached, or 0 if there is no such try. */
int32_t progress_round_under_way(const App *app, BoardId board);

/* The line that records the try in play as it stands. */
ProgressLine progress_line_for(const Play *play);

/* Records that help was shown today on the board in play. */
bool progress_save_help(const App *app, const Play *play, Error *error);

/* Whether clearing a puzzle would finish its chapter, or the whole journey. */
typedef enum { MILESTONE_NONE, MILESTONE_CHAPTER, MILESTONE_JOURNEY } Milestone;

/* The game in play, as one of the player's tries at its board. */
typedef struct {
    int32_t number;  /* from 1; 0 for a script, or on a board whose tries are not recorded */
    int32_t stars;   /* the stars that the puzzle already had */
    bool help_shown; /* a hint or the best path has been seen, so the next try is helped too */
    bool knows_goal; /* the player has cleared a board of this kind */
    Milestone milestone;
    int32_t help_recorded_on; /* the latest day with help in the progress file, or 0 */
    Millis help_ends;         /* when help on this screen stops counting, by the monotonic clock */
} Attempt;

/* Reads the history, and marks the game as helped if recorded help counts for it, even help from
 * another login. Call it when the game opens, and again when it ends, before it is scored. */
void attempt_update(Attempt *attempt, App *app, Play *play);

/* Call this before showing a hint or the best path. It does not mark a game that is over. */
void attempt_note_help(Attempt *attempt, App *app, Play *play);

/* The state in which the next try at the same board starts. */
Attempt attempt_following(const Attempt *attempt, const Session *session);

/* The result of a game that is over. */
TryResult attempt_result(const Attempt *attempt, const Session *session);

#endif
