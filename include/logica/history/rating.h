/* A player's rating, estimated from their results against opponents whose ratings are known. It is
 * on Elo's scale, where a lead of 400 points wins ten games for each one that it loses. */
#ifndef LOGICA_HISTORY_RATING_H
#define LOGICA_HISTORY_RATING_H

#include "game/game.h"

enum { RATING_STEP = 40, RATING_STEPS = 128 };

/* The probability that the player's true rating is each multiple of RATING_STEP. */
typedef struct {
    double chances[RATING_STEPS];
} RatingEstimate;

/* The estimate for a player who has no results. Low ratings are the likeliest. */
RatingEstimate rating_initial(void);

void rating_add_result(RatingEstimate *estimate, int32_t opponent, Outcome outcome);

int32_t rating_value(const RatingEstimate *estimate);

/* Returns the distance from that value within which the true rating lies, two times in three. */
int32_t rating_margin(const RatingEstimate *estimate);

#endif
