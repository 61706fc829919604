/* Makes up tournaments, with everything that can befall one. */
#include "tournament_model.h"

#include <stdio.h>

void model_enter(Tournament *tournament) {
    Entrant entrant = {.number = tournament->entrant_count + 1};
    snprintf(entrant.name, sizeof entrant.name, "Player No%d", entrant.number);
    tournament_add_entrant(tournament, &entrant);
}

Tournament model_tournament(PairingSystem system, int32_t entrants) {
    Tournament tournament = {.title = "Open", .date = 20261225, .system = system};
    while (tournament.entrant_count < entrants) {
        model_enter(&tournament);
    }
    return tournament;
}

void model_game(Tournament *tournament, int32_t round, int32_t black, int32_t black_discs,
                int32_t white) {
    const Pairing game = {.round = round,
                          .players = {black, white},
                          .state = PAIRING_PLAYED,
                          .discs = {black_discs, TOTAL_DISCS - black_discs}};
    tournament_add_pairing(tournament, &game);
}

void model_play_round(Tournament *tournament, Rng *rng, bool has_no_shows) {
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        Pairing *pairing = &tournament->pairings[i];
        if (pairing->state != PAIRING_PENDING) {
            continue;
        }
        if (has_no_shows && rng_below(rng, 8) == 0) {
            pairing->state = (PairingState)(PAIRING_BLACK_ABSENT + rng_below(rng, 3));
        } else {
            pairing->state = PAIRING_PLAYED;
            pairing->discs[SIDE_BLACK] = rng_below(rng, 8) == 0 ? 32 : rng_below(rng, 65);
            pairing->discs[SIDE_WHITE] = TOTAL_DISCS - pairing->discs[SIDE_BLACK];
        }
    }
}

void model_change_field(Tournament *tournament, Rng *rng, int32_t most) {
    if (rng_below(rng, 3) == 0) {
        Entrant *entrant = &tournament->entrants[rng_below(rng, tournament->entrant_count)];
        entrant->has_withdrawn = !entrant->has_withdrawn;
    }
    if (rng_below(rng, 5) == 0 && tournament->entrant_count < most) {
        model_enter(tournament);
    }
}
