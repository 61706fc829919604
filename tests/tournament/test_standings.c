/* Points, discs and the Brightwell quotient, in cases that are small enough to work out. */
#include "base/text.h"
#include "support/support.h"
#include "support/tournament_model.h"

/* Each player is "RANK:ENTRANT HALF-POINTS QUOTIENT DISCS". */
static void check(const Tournament *tournament, const char *expected) {
    Standing *standings = tournament_standings(tournament);
    Text text = {0};
    for (int i = 0; i < tournament->entrant_count; i++) {
        const Standing *row = &standings[i];
        text_printf(&text, "%s%d:%d %d %d %d", i > 0 ? ", " : "", row->rank, row->entrant,
                    row->half_points, row->brightwell, row->discs);
    }
    ck_assert_str_eq(text_string(&text), expected);
    text_free(&text);
    free(standings);
}

static void add(Tournament *tournament, int round, int black, int white, PairingState state) {
    tournament_add_pairing(tournament,
                           &(Pairing){.round = round, .players = {black, white}, .state = state});
}

TEST(a_bye_is_a_win_and_a_draw_with_oneself) {
    Tournament tournament = model_tournament(SYSTEM_SWISS, 3);
    model_game(&tournament, 1, 0, 33, 1);
    add(&tournament, 1, 2, NO_ENTRANT, PAIRING_BYE);
    model_game(&tournament, 2, 1, 50, 2);
    add(&tournament, 2, 0, NO_ENTRANT, PAIRING_BYE);
    check(&tournament, "1:0 4 83 73, 2:1 2 99 81, 3:2 2 58 54");
    tournament.entrants[1].has_withdrawn = true;
    check(&tournament, "1:0 4 88 73, 2:1 2 99 81, 3:2 2 76 54");
    tournament_free(&tournament);
}

TEST(a_missed_round_scores_only_in_the_quotient) {
    Tournament tournament = model_tournament(SYSTEM_SWISS, 4);
    model_game(&tournament, 1, 0, 32, 1);
    model_game(&tournament, 2, 2, 64, 0);
    check(&tournament, "1:2 2 105 64, 2:1 1 70 32, 3:0 1 41 32, 4:3 0 64 0");
    tournament_free(&tournament);
}

TEST(whoever_comes_to_a_no_show_has_a_bye) {
    Tournament tournament = model_tournament(SYSTEM_SWISS, 6);
    add(&tournament, 1, 0, 1, PAIRING_BLACK_ABSENT);
    add(&tournament, 1, 2, 3, PAIRING_WHITE_ABSENT);
    add(&tournament, 1, 4, 5, PAIRING_BOTH_ABSENT);
    check(&tournament, "1:1 2 38 40, 1:2 2 38 40, 3:0 0 32 0, 3:3 0 32 0, 3:4 0 32 0, 3:5 0 32 0");
    tournament_free(&tournament);
}

TEST(a_game_in_play_holds_nobody_back) {
    Tournament tournament = model_tournament(SYSTEM_SWISS, 4);
    check(&tournament, "1:0 0 0 0, 1:1 0 0 0, 1:2 0 0 0, 1:3 0 0 0");
    model_game(&tournament, 1, 0, 40, 1);
    model_game(&tournament, 1, 2, 36, 3);
    add(&tournament, 2, 2, 1, PAIRING_PENDING);
    add(&tournament, 2, 3, 0, PAIRING_PENDING);
    check(&tournament, "1:0 2 40 40, 2:2 2 36 36, 3:3 0 34 28, 4:1 0 30 24");
    tournament.pairing_count--;
    model_game(&tournament, 2, 3, 60, 0);
    check(&tournament, "1:3 2 100 88, 2:2 2 80 36, 3:0 2 50 44, 4:1 0 62 24");
    tournament_free(&tournament);
}
