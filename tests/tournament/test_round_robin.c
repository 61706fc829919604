/* Round robins: who meets whom, with which colours, and in how many rounds. */
#include "support/support.h"
#include "support/tournament_model.h"

enum { MOST = 65 };

static bool is_seated(const Tournament *tournament, int entrant) {
    bool was_paired = false;
    for (int round = 1; round <= tournament_round(tournament); round++) {
        was_paired |= tournament_pairing_of(tournament, entrant, round) != NULL;
    }
    return was_paired || !tournament->entrants[entrant].has_withdrawn;
}

static void play_out(Tournament *tournament, Rng *rng, bool has_no_shows) {
    const int32_t length = tournament_round_robin_length(tournament);
    while (tournament_pair_round(tournament)) {
        model_play_round(tournament, rng, has_no_shows);
    }
    ck_assert_int_eq(tournament_round(tournament), length);
}

/* Also checks that nobody plays twice in a round, and that no two meet twice. */
static int most_games_left(const Tournament *tournament) {
    bool has_met[MOST][MOST] = {{false}};
    int last_round[MOST] = {0};
    for (int i = 0; i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        for (int side = 0; side < 2; side++) {
            const int own = pairing->players[side];
            const int other = pairing->players[1 - side];
            if (other == NO_ENTRANT || has_met[own][other] || last_round[own] >= pairing->round) {
                ck_abort_msg("%d plays %d in round %d", own, other, pairing->round);
            }
            has_met[own][other] = true;
            last_round[own] = pairing->round;
        }
    }
    int most = 0;
    for (int a = 0; a < tournament->entrant_count; a++) {
        int left = 0;
        for (int b = 0; b < tournament->entrant_count; b++) {
            left +=
                a != b && !has_met[a][b] && is_seated(tournament, a) && is_seated(tournament, b) &&
                !(tournament->entrants[a].has_withdrawn && tournament->entrants[b].has_withdrawn);
        }
        most = max32(most, left);
    }
    return most;
}

static void check_colours(const Tournament *tournament, int entrant) {
    int balance = 0;
    int run = 0;
    int last = 0;
    for (int round = 1; round <= tournament_round(tournament); round++) {
        const Pairing *pairing = tournament_pairing_of(tournament, entrant, round);
        if (pairing != NULL) {
            const int colour = pairing->players[SIDE_BLACK] == entrant ? 1 : -1;
            run = colour == last ? run + 1 : 1;
            last = colour;
            balance += colour;
        }
        if (run > 2) {
            ck_abort_msg("%d has one colour three times running", entrant);
        }
    }
    ck_assert_int_le(abs(balance), 1);
}

TEST(everyone_meets_once_in_the_fewest_rounds_with_even_colours) {
    static const int counts[] = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 21, 63, 64};
    Rng rng = rng_stream(1, 0);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        Tournament tournament = model_tournament(SYSTEM_ROUND_ROBIN, counts[i]);
        play_out(&tournament, &rng, true);
        ck_assert_int_eq(tournament_round(&tournament), counts[i] - 1 + counts[i] % 2);
        ck_assert_int_eq(most_games_left(&tournament), 0);
        for (int entrant = 0; entrant < counts[i]; entrant++) {
            check_colours(&tournament, entrant);
        }
        tournament_free(&tournament);
    }
}

/* Some sets of games cannot be played in fewer than one round more than anyone has games. */
TEST(entries_and_withdrawals_waste_hardly_a_round) {
    for (uint32_t seed = 0; seed < 600; seed++) {
        Rng rng = rng_stream(seed, 0);
        Tournament tournament = model_tournament(SYSTEM_ROUND_ROBIN, 2 + seed % 13);
        for (int rounds = 1 + rng_below(&rng, tournament.entrant_count); rounds > 0; rounds--) {
            tournament_pair_round(&tournament);
            model_play_round(&tournament, &rng, true);
            model_change_field(&tournament, &rng, MOST);
        }
        const int fewest = tournament_round(&tournament) + most_games_left(&tournament);
        play_out(&tournament, &rng, true);
        ck_assert_int_eq(most_games_left(&tournament), 0);
        ck_assert_int_le(tournament_round(&tournament), fewest + 1);
        tournament_free(&tournament);
    }
}

/* If every game is drawn, any difference could come only from sitting out. */
TEST(sitting_out_favours_nobody) {
    Tournament tournament = model_tournament(SYSTEM_ROUND_ROBIN, 5);
    for (int round = 1; tournament_pair_round(&tournament); round++) {
        for (int i = 0; i < tournament.pairing_count; i++) {
            Pairing *pairing = &tournament.pairings[i];
            pairing->state = PAIRING_PLAYED;
            pairing->discs[SIDE_BLACK] = pairing->discs[SIDE_WHITE] = 32;
        }
        if (round == 2 || round == 4) {
            model_enter(&tournament);
        }
    }
    Standing *standings = tournament_standings(&tournament);
    ck_assert_int_eq(standings[6].half_points, 6);
    ck_assert_int_eq(standings[6].rank, 1);
    free(standings);
    tournament_free(&tournament);
}

TEST(too_many_players_need_more_rounds_than_there_can_be) {
    Tournament tournament = model_tournament(SYSTEM_ROUND_ROBIN, MOST);
    ck_assert_int_gt(tournament_round_robin_length(&tournament), MAX_ROUNDS);
    tournament_free(&tournament);
    tournament.system = SYSTEM_ROUND_ROBIN;
    ck_assert_int_eq(tournament_round_robin_length(&tournament), 0);
    ck_assert(!tournament_pair_round(&tournament));
}
