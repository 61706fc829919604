/* Glicko-2 ratings, as in Mark Glickman's "Example of the Glicko-2 system". */
#ifndef REFEREE_GLICKO_H
#define REFEREE_GLICKO_H

#include "base/common.h"

typedef struct {
    double rating;
    double deviation; /* the true rating is likely to lie within two of these */
    double volatility;
} Glicko;

#define GLICKO_UNRATED ((Glicko){.rating = 1500, .deviation = 350, .volatility = 0.06})

typedef struct {
    Glicko opponent;
    double score; /* 1, 0.5 or 0 */
} GlickoGame;

/* After a rating period with these games, of which there is at least one. */
Glicko glicko_after_games(Glicko player, const GlickoGame *games, size_t count);

/* After periods with no game. It is never less sure than of one who is unrated. */
Glicko glicko_after_rest(Glicko player, int32_t periods);

#endif
