/* The two ways to choose a round's games. */
#ifndef TOURNAMENT_SYSTEMS_H
#define TOURNAMENT_SYSTEMS_H

#include "tournament/tournament.h"

/* A round's boards, in no order. */
typedef struct {
    int32_t players[MAX_ENTRANTS / 2 + 1][2]; /* by Side; a bye's White is NO_ENTRANT */
    int32_t count;
} Boards;

static inline void boards_add(Boards *boards, int32_t black, int32_t white) {
    boards->players[boards->count][SIDE_BLACK] = black;
    boards->players[boards->count][SIDE_WHITE] = white;
    boards->count++;
}

/* These functions choose the next round, which has no boards if there can be none. */
Boards swiss_next_round(const Tournament *tournament);
Boards round_robin_next_round(const Tournament *tournament);

#endif
