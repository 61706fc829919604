/* How people open the standard game: the named openings, and the lines that tournament players
 * choose, with how often they choose them. A position is known in any orientation, and by any order
 * of moves. */
#ifndef LOGICA_ENGINE_POPULAR_H
#define LOGICA_ENGINE_POPULAR_H

#include "base/rng.h"
#include "logica/rules/board.h"

enum { POPULAR_PLIES = 20 }; /* how far the tournament games were counted */

/* Returns the squares that people play on `board`. There are none once it has left their lines. */
Squares popular_squares(Board board);

/* Draws one of `squares`, each as often as people play it. They must be among popular_squares(),
 * and there must be at least one. */
Move popular_draw(Board board, Squares squares, Rng *rng);

#endif
