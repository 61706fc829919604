/* How long a tournament's rounds take to pair. */
#include "bench.h"

#include "tournament/tournament.h"

static void play_round(Tournament *tournament, Rng *rng) {
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        Pairing *pairing = &tournament->pairings[i];
        if (pairing->state == PAIRING_PENDING) {
            pairing->state = PAIRING_PLAYED;
            pairing->discs[SIDE_BLACK] = 16 + rng_below(rng, 33);
            pairing->discs[SIDE_WHITE] = TOTAL_DISCS - pairing->discs[SIDE_BLACK];
        }
    }
}

static void enter(Tournament *tournament, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        tournament_add_entrant(tournament, &(Entrant){.number = tournament->entrant_count + 1});
    }
}

static void time_swiss(int32_t players, int32_t rounds) {
    Rng rng = rng_stream(1, 0);
    Tournament tournament = {0};
    int64_t times[MAX_ROUNDS] = {0};
    enter(&tournament, players);
    for (int32_t round = 0; round < rounds; round++) {
        const int64_t started = clock_micros();
        tournament_pair_round(&tournament);
        times[round] = clock_micros() - started;
        play_round(&tournament, &rng);
    }
    printf("Swiss, %d players, %d rounds: median %.1f ms, slowest %.1f ms\n", players,
           tournament_round(&tournament), median(times, (size_t)rounds) / 1000,
           maximum(times, (size_t)rounds) / 1000);
    tournament_free(&tournament);
}

/* Withdrawals and an entry spoil the circle, so that rounds must be found by matching. */
static void time_round_robin_length(int32_t players) {
    Rng rng = rng_stream(1, 0);
    Tournament tournament = {.system = SYSTEM_ROUND_ROBIN};
    enter(&tournament, players);
    tournament_pair_round(&tournament);
    play_round(&tournament, &rng);
    tournament.entrants[0].has_withdrawn = true;
    tournament.entrants[1].has_withdrawn = true;
    tournament.entrants[2].has_withdrawn = true;
    enter(&tournament, 1);
    const int64_t started = clock_micros();
    const int32_t rounds = tournament_round_robin_length(&tournament);
    printf("Round robin, %d players with changes: %d rounds, all planned in %.1f ms\n", players,
           rounds, seconds_since(started) * 1000);
    tournament_free(&tournament);
}

void bench_pairing(void) {
    time_swiss(24, 13);
    time_swiss(200, 13);
    time_swiss(MAX_ENTRANTS, 13);
    time_swiss(MAX_ENTRANTS, MAX_ROUNDS);
    time_round_robin_length(62);
}
