/* A plain alpha-beta player with a person's rules of thumb. The lower levels are made of it. */
#ifndef LOGICA_ENGINE_CLASSIC_H
#define LOGICA_ENGINE_CLASSIC_H

#include "base/rng.h"
#include "logica/rules/board.h"

/* What the player cares about, each as a weight on its own count less the enemy's, and
 * how far it looks. */
typedef struct {
    int32_t army;
    int32_t corner;
    int32_t edge;
    int32_t beside_corner; /* next to an empty corner */
    int32_t mobility;
    int32_t noise; /* the most by which it misjudges a move */
    int32_t depth;
    int32_t solve; /* empty squares from which it counts to the end */
} Judgement;

/* `board` must have a legal move. */
Move classic_choose(Board board, Rule rule, const Judgement *judgement, Rng *rng);

#endif
