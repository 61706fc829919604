/* Swiss rounds, against a search of every pairing with penalties that are worked out afresh. */
#include "support/support.h"
#include "support/tournament_model.h"

enum { MOST = 12, BYE = MOST };
#define BARRED INT64_C(1000000000000)

typedef struct {
    int points[MOST];
    int balance[MOST];
    int last_colour[MOST];
    int games[MOST];
    bool had_bye[MOST];
    bool played[MOST][MOST];
    bool failed_to_play[MOST][MOST];
    int rounds;
    int lowest;
    unsigned field; /* a bit for each player who is in it, and for the bye */
} History;

static void add_to_history(History *history, const Pairing *pairing) {
    const int black = pairing->players[0];
    const int white = pairing->players[1];
    if (pairing->state == PAIRING_BYE) {
        history->had_bye[black] = true;
        history->points[black] += 2;
    } else if (pairing->state == PAIRING_PLAYED) {
        history->played[black][white] = true;
        for (int side = 0; side < 2; side++) {
            const int player = pairing->players[side];
            const int colour = 1 - 2 * side;
            history->points[player] += (pairing->discs[side] > 32) + (pairing->discs[side] >= 32);
            history->balance[player] += colour;
            history->last_colour[player] = pairing->round == history->rounds ? colour : 0;
            history->games[player]++;
        }
    } else {
        history->failed_to_play[black][white] = history->failed_to_play[white][black] = true;
        history->points[black] += pairing->state == PAIRING_WHITE_ABSENT ? 2 : 0;
        history->points[white] += pairing->state == PAIRING_BLACK_ABSENT ? 2 : 0;
    }
}

static History history_of(const Tournament *tournament) {
    History history = {.rounds = tournament_round(tournament), .lowest = 1000};
    for (int i = 0; i < tournament->pairing_count; i++) {
        add_to_history(&history, &tournament->pairings[i]);
    }
    for (int i = 0; i < tournament->entrant_count; i++) {
        if (!tournament->entrants[i].has_withdrawn) {
            history.field = (history.field | 1U << i) ^ 1U << BYE;
            history.lowest = min32(history.lowest, history.points[i]);
        }
    }
    return history;
}

static int64_t for_gap(int gap) {
    static const int penalties[] = {0,      20000,   40588,   62785,   87119,   114041,
                                    143998, 177453,  214908,  256910,  304062,  357037,
                                    416582, 483534,  558828,  643514,  738767,  845906,
                                    966413, 1101949, 1254381, 1425805, 1618578, 1835345};
    return abs(gap) < 24 ? penalties[abs(gap)] : 2079081;
}

static int64_t for_colour(const History *history, int player, int colour) {
    static const int penalties[] = {0, 20, 105, 225, 530};
    const int after = abs(history->balance[player] + colour);
    return (after < 5 ? penalties[after] : 1075) + 15 * (colour * history->last_colour[player] > 0);
}

static int64_t penalty(const History *history, int black, int white) {
    if (black == BYE) {
        return BARRED;
    }
    if (white == BYE) {
        return history->had_bye[black] ? BARRED
                                       : for_gap(history->points[black] - (history->lowest - 1)) +
                                             for_colour(history, black, 0) +
                                             (history->games[black] < history->rounds) * 2500000;
    }
    const int64_t again = history->played[black][white]           ? BARRED
                          : history->played[white][black]         ? 5000000
                          : history->failed_to_play[black][white] ? 2500000
                                                                  : 0;
    return again + for_gap(history->points[black] - history->points[white]) +
           for_colour(history, black, 1) + for_colour(history, white, -1);
}

/* `known` holds one more than the answer for each set of players, or 0. */
static int64_t least_penalty(const History *history, unsigned left, int64_t *known) {
    if (left == 0 || known[left] > 0) {
        return left == 0 ? 0 : known[left] - 1;
    }
    const int a = __builtin_ctz(left);
    int64_t least = BARRED;
    for (int b = a + 1; b <= BYE; b++) {
        if (left >> b & 1) {
            const int64_t rest = least_penalty(history, left & ~(1U << a | 1U << b), known);
            least = min64(least, rest + min64(penalty(history, a, b), penalty(history, b, a)));
        }
    }
    known[left] = least + 1;
    return least;
}

/* Pairs a round, and holds it to the search. */
static bool pair_checked(Tournament *tournament) {
    static int64_t known[2 << BYE];
    memset(known, 0, sizeof known);
    const History history = history_of(tournament);
    const int64_t least = least_penalty(&history, history.field, known);
    const bool is_possible = least < BARRED && __builtin_popcount(history.field & ~(1U << BYE)) > 1;
    const int first = tournament->pairing_count;
    ck_assert_int_eq(tournament_pair_round(tournament), is_possible);
    int64_t total = 0;
    unsigned seated = 0;
    for (int i = first; i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        const int white = pairing->state == PAIRING_BYE ? BYE : pairing->players[1];
        total += penalty(&history, pairing->players[0], white);
        seated += (1U << pairing->players[0]) + (1U << white);
    }
    ck_assert_msg(seated == (is_possible ? history.field : 0), "not everyone is paired once");
    ck_assert_int_eq(total, is_possible ? least : 0);
    return is_possible;
}

TEST(every_round_has_the_least_penalty) {
    int rounds = 0;
    int dead_ends = 0;
    for (uint32_t seed = 0; seed < 220; seed++) {
        Rng rng = rng_stream(seed, 0);
        Tournament tournament = model_tournament(SYSTEM_SWISS, 2 + seed % (MOST - 1));
        const bool is_eventful = seed % 2 == 1;
        for (int round = 0; round < 14; round++, rounds++) {
            if (!pair_checked(&tournament)) {
                dead_ends++;
                break;
            }
            model_play_round(&tournament, &rng, is_eventful);
            if (is_eventful) {
                model_change_field(&tournament, &rng, MOST);
            }
        }
        tournament_free(&tournament);
    }
    ck_assert_int_gt(rounds, 1500);
    ck_assert_int_gt(dead_ends, 20);
}

static int first_opponent(const char *title, int32_t date) {
    Tournament tournament = model_tournament(SYSTEM_SWISS, 8);
    snprintf(tournament.title, sizeof tournament.title, "%s", title);
    tournament.date = date;
    ck_assert(tournament_pair_round(&tournament));
    const int32_t *players = tournament_pairing_of(&tournament, 0, 1)->players;
    const int opponent = players[0] + players[1];
    tournament_free(&tournament);
    return opponent;
}

TEST(the_first_round_is_drawn_from_the_title_and_date) {
    unsigned by_date = 0;
    unsigned by_title = 0;
    for (int day = 0; day < 60; day++) {
        char title[32];
        snprintf(title, sizeof title, "Open %d", day);
        by_date |= 1U << first_opponent("Open", date_add_days(20260101, day));
        by_title |= 1U << first_opponent(title, 20260101);
        ck_assert_int_eq(first_opponent(title, 20260101), first_opponent(title, 20260101));
    }
    ck_assert_uint_eq(by_date, 0xfe);
    ck_assert_uint_eq(by_title, 0xfe);
}

TEST(a_large_field_has_its_leaders_first_and_its_bye_last) {
    Rng rng = rng_stream(3, 0);
    Tournament tournament = model_tournament(SYSTEM_SWISS, 101);
    for (int round = 1; round <= 5; round++) {
        const int first = tournament.pairing_count;
        Standing *standings = tournament_standings(&tournament);
        ck_assert(tournament_pair_round(&tournament));
        ck_assert_int_eq(tournament_round(&tournament), round);
        ck_assert_int_eq(tournament_pending_count(&tournament), 50);
        ck_assert_int_eq(tournament.pairings[first + 50].state, PAIRING_BYE);
        const Pairing *leader = tournament_pairing_of(&tournament, standings[0].entrant, round);
        ck_assert(leader == &tournament.pairings[first] || round == 1);
        free(standings);
        model_play_round(&tournament, &rng, false);
    }
    tournament_free(&tournament);
}

TEST(there_is_no_round_without_players_or_after_the_last) {
    Tournament tournament = {0};
    ck_assert(!tournament_pair_round(&tournament));
    tournament = model_tournament(SYSTEM_SWISS, 4);
    model_game(&tournament, MAX_ROUNDS - 1, 0, 40, 1);
    ck_assert(tournament_pair_round(&tournament));
    Rng rng = rng_stream(4, 0);
    model_play_round(&tournament, &rng, false);
    ck_assert(!tournament_pair_round(&tournament));
    tournament_free(&tournament);
}
