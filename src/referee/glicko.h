/* Glicko-2 ratings, as in Mark Glickman's "Example of the Glicko-2 system". */
#ifndef REFEREE_GLICKO_H
#define REFEREE_GLICKO_H

#include "base/common.h"

typedef struct {
    double rating;
    double deviation; /* the true rating is likely to be within two deviations */
    double volatility;
} Glicko;

#define GLICKO_UNRATED ((Glicko){.rating = 1500, .deviation = 350, .volatility = 0.06})

typedef struct {
    Glicko opponent;
    double score; /* 1, 0.5 or 0 */
} GlickoGame;

/* Returns the rating after one rating period with these games. There must be at least one. */
Glicko glicko_after_games(Glicko player, const GlickoGame *games, size_t count);

/* Returns the rating after `periods` with no games. Its deviation grows, up to that of an unrated
 * player. */
Glicko glicko_after_inactivity(Glicko player, int32_t periods);

#endif
