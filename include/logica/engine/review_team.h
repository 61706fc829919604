/* Reviews a game on several threads, each of which judges one move at a time with an engine of its
 * own. Unless the review has a time limit, its verdicts are the same for any number of threads. */
#ifndef LOGICA_ENGINE_REVIEW_TEAM_H
#define LOGICA_ENGINE_REVIEW_TEAM_H

#include "logica/engine/review.h"

/* The reviewer that these functions take is a pattern for each thread's own, and must have no
 * engine. Its player's `threads` is the number to use in all. */

/* Receives the percentage that is done. It is called from any thread, but from one at a time. */
typedef void ReviewReport(int32_t percent, void *context);

/* Judges every ply that has no verdict, unless it is stopped. `report` may be NULL. */
void review_finish(Review *review, MoveReviewer reviewer, const atomic_bool *stop,
                   ReviewReport *report, void *context);

/* A review in the background. Its threads never touch the Review, so the caller may read it and add
 * to its cache. The game's moves must not change while the team exists. */
typedef struct ReviewTeam ReviewTeam;

ReviewTeam *review_team_create(MoveReviewer reviewer);

/* Adds what the threads have found to the review, and gives them more moves. Call it at first, and
 * after each SIGNALLED_WAKE. */
void review_team_update(ReviewTeam *team, Review *review);

/* Stops the threads and frees their engines. `team` may be NULL. */
void review_team_destroy(ReviewTeam *team);

#endif
