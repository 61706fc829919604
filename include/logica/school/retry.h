/* A mistake that a review has found, set as a puzzle. The trainer brings it back later. */
#ifndef LOGICA_SCHOOL_RETRY_H
#define LOGICA_SCHOOL_RETRY_H

#include "logica/engine/review.h"
#include "logica/play/match.h"

/* A deeper search comes first, and may correct the review. False only if it finds that the move was
 * no mistake after all; true too if the player gives up waiting. */
bool retry_run(App *app, LogicaSetup setup, Review *review, int32_t ply, OpenReview *open_review);

#endif
