/* Adding the next round to a tournament, with its boards in order. */
#include "systems.h"

#include <stdlib.h>

/* Only a round robin pairs someone who has withdrawn, and never two of them together. */
static PairingState first_state(const Tournament *tournament, const int32_t players[2]) {
    if (players[SIDE_WHITE] == NO_ENTRANT) {
        return PAIRING_BYE;
    }
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        if (tournament->entrants[players[side]].has_withdrawn) {
            return absence_of(side);
        }
    }
    return PAIRING_PENDING;
}

static void add_board(Tournament *tournament, int32_t round, const int32_t players[2]) {
    const Pairing pairing = {
        .round = round,
        .players = {players[SIDE_BLACK], players[SIDE_WHITE]},
        .state = first_state(tournament, players),
    };
    tournament_add_pairing(tournament, &pairing);
}

/* Each game takes the place of its better player in the standings. */
static void add_games(Tournament *tournament, int32_t round, const Boards *boards) {
    Standing *standings = tournament_standings(tournament);
    bool is_added[COUNT_OF(boards->players)] = {false};
    for (int32_t place = 0; place < tournament->entrant_count; place++) {
        const int32_t entrant = standings[place].entrant;
        for (int32_t i = 0; i < boards->count; i++) {
            const int32_t *players = boards->players[i];
            if (!is_added[i] && players[SIDE_WHITE] != NO_ENTRANT &&
                (players[SIDE_BLACK] == entrant || players[SIDE_WHITE] == entrant)) {
                add_board(tournament, round, players);
                is_added[i] = true;
            }
        }
    }
    free(standings);
}

bool tournament_pair_round(Tournament *tournament) {
    const int32_t round = tournament_round(tournament) + 1;
    if (round > MAX_ROUNDS) {
        return false;
    }
    const Boards boards = tournament->system == SYSTEM_SWISS ? swiss_next_round(tournament)
                                                             : round_robin_next_round(tournament);
    add_games(tournament, round, &boards);
    for (int32_t i = 0; i < boards.count; i++) {
        if (boards.players[i][SIDE_WHITE] == NO_ENTRANT) {
            add_board(tournament, round, boards.players[i]);
        }
    }
    return boards.count > 0;
}
