/* Scoring: points, discs, the Brightwell quotient, and the order that they give. */
#include "tournament/tournament.h"

#include <stdlib.h>

enum { BRIGHTWELL_PER_HALF_POINT = 3 };

int32_t pairing_discs(const Pairing *pairing, Side side) {
    switch (pairing->state) {
    case PAIRING_PLAYED:
        return pairing->discs[side];
    case PAIRING_BYE:
    case PAIRING_WHITE_ABSENT:
        return side == SIDE_BLACK ? BYE_DISCS : 0;
    case PAIRING_BLACK_ABSENT:
        return side == SIDE_WHITE ? BYE_DISCS : 0;
    case PAIRING_PENDING:
    case PAIRING_BOTH_ABSENT:
        break;
    }
    return 0;
}

int32_t pairing_half_points(const Pairing *pairing, Side side) {
    return 1 + compare64(pairing_discs(pairing, side), TOTAL_DISCS / 2);
}

static void add_points_and_discs(const Tournament *tournament, Standing *standings) {
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
            if (pairing->players[side] != NO_ENTRANT) {
                Standing *standing = &standings[pairing->players[side]];
                standing->half_points += pairing_half_points(pairing, side);
                standing->discs += pairing_discs(pairing, side);
            }
        }
    }
}

/* A round enters the quotients with its first result, so that pairing it changes little. */
static int32_t latest_round_with_result(const Tournament *tournament) {
    for (int32_t i = tournament->pairing_count - 1; i >= 0; i--) {
        const Pairing *pairing = &tournament->pairings[i];
        if (pairing->state != PAIRING_PENDING && pairing->state != PAIRING_BYE) {
            return pairing->round;
        }
    }
    return 0;
}

static int32_t draw_with_oneself(const Standing *standing) {
    return TOTAL_DISCS / 2 + BRIGHTWELL_PER_HALF_POINT * standing->half_points;
}

/* Every round counts as a draw with oneself, until a game against someone who is still in the
 * tournament replaces it. So nobody's quotient is ahead just because their game ended early. */
static void add_quotients(const Tournament *tournament, Standing *standings) {
    const int32_t rounds = latest_round_with_result(tournament);
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        standings[i].brightwell = rounds * draw_with_oneself(&standings[i]);
    }
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        if (pairing->state != PAIRING_PLAYED) {
            continue;
        }
        for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
            Standing *own = &standings[pairing->players[side]];
            const int32_t opponent = pairing->players[side_other(side)];
            if (!tournament->entrants[opponent].has_withdrawn) {
                own->brightwell += pairing->discs[side] - draw_with_oneself(own) +
                                   BRIGHTWELL_PER_HALF_POINT * standings[opponent].half_points;
            }
        }
    }
}

static int compare_figures(const Standing *a, const Standing *b) {
    if (a->half_points != b->half_points) {
        return compare64(b->half_points, a->half_points);
    }
    if (a->brightwell != b->brightwell) {
        return compare64(b->brightwell, a->brightwell);
    }
    return compare64(b->discs, a->discs);
}

static int compare_standings(const void *first, const void *second) {
    const Standing *a = first;
    const Standing *b = second;
    const int order = compare_figures(a, b);
    return order != 0 ? order : compare64(a->entrant, b->entrant);
}

Standing *tournament_standings(const Tournament *tournament) {
    const int32_t count = tournament->entrant_count;
    Standing *standings = allocate((size_t)count + 1, sizeof *standings);
    for (int32_t i = 0; i < count; i++) {
        standings[i].entrant = i;
    }
    add_points_and_discs(tournament, standings);
    add_quotients(tournament, standings);
    qsort(standings, (size_t)count, sizeof *standings, compare_standings);
    for (int32_t i = 0; i < count; i++) {
        const bool is_tied = i > 0 && compare_figures(&standings[i - 1], &standings[i]) == 0;
        standings[i].rank = is_tied ? standings[i - 1].rank : i + 1;
    }
    return standings;
}
