/* A tournament's lists of entrants and pairings. */
#include "tournament/tournament.h"

#include <stdlib.h>

void tournament_free(Tournament *tournament) {
    free(tournament->entrants);
    free(tournament->pairings);
    *tournament = (Tournament){0};
}

/* Each item is copied before its list can move, because it may be one of that list. */
Entrant *tournament_add_entrant(Tournament *tournament, const Entrant *entrant) {
    const Entrant copy = *entrant;
    const int32_t index = tournament->entrant_count++;
    tournament->entrants = reallocate(tournament->entrants, (size_t)index + 1, sizeof copy);
    tournament->entrants[index] = copy;
    return &tournament->entrants[index];
}

Pairing *tournament_add_pairing(Tournament *tournament, const Pairing *pairing) {
    const Pairing copy = *pairing;
    const int32_t index = tournament->pairing_count++;
    tournament->pairings = reallocate(tournament->pairings, (size_t)index + 1, sizeof copy);
    tournament->pairings[index] = copy;
    return &tournament->pairings[index];
}

int32_t tournament_round(const Tournament *tournament) {
    const int32_t count = tournament->pairing_count;
    return count > 0 ? tournament->pairings[count - 1].round : 0;
}

int32_t tournament_pending_count(const Tournament *tournament) {
    int32_t count = 0;
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        count += tournament->pairings[i].state == PAIRING_PENDING;
    }
    return count;
}

const Pairing *tournament_pairing_of(const Tournament *tournament, int32_t entrant, int32_t round) {
    /* A crosstable asks this for every cell, so the round's start is found by bisection. */
    int32_t first = 0;
    for (int32_t end = tournament->pairing_count; first < end;) {
        const int32_t middle = (first + end) / 2;
        if (tournament->pairings[middle].round < round) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    for (int32_t i = first; i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        if (pairing->round != round) {
            break;
        }
        if (pairing->players[SIDE_BLACK] == entrant || pairing->players[SIDE_WHITE] == entrant) {
            return pairing;
        }
    }
    return NULL;
}

int32_t tournament_board_of(const Tournament *tournament, const Pairing *pairing) {
    const Pairing *first = pairing;
    while (first > tournament->pairings && first[-1].round == pairing->round) {
        first--;
    }
    return (int32_t)(pairing - first) + 1;
}
