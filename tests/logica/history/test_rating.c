/* The player's rating. */
#include "support/support.h"

#include "logica/history/rating.h"

#include <math.h>

static int32_t after(RatingEstimate estimate, int32_t opponent, Outcome outcome) {
    rating_add_result(&estimate, opponent, outcome);
    return rating_value(&estimate);
}

static Outcome play(Rng *rng, int32_t player, int32_t opponent) {
    const double expected = 1 / (1 + pow(10, (opponent - player) / 400.0));
    return (double)rng_below(rng, 10000) < expected * 10000 ? OUTCOME_WIN : OUTCOME_LOSS;
}

TEST(a_win_is_worth_more_than_a_draw_and_more_against_a_stronger_opponent) {
    RatingEstimate estimate = rating_initial();
    rating_add_result(&estimate, 1500, OUTCOME_DRAW);
    const int32_t now = rating_value(&estimate);
    ck_assert_int_gt(after(estimate, 1500, OUTCOME_WIN), after(estimate, 1500, OUTCOME_DRAW));
    ck_assert_int_gt(after(estimate, 1500, OUTCOME_DRAW), after(estimate, 1500, OUTCOME_LOSS));
    ck_assert_int_gt(after(estimate, 2000, OUTCOME_WIN), after(estimate, 1500, OUTCOME_WIN));
    ck_assert_int_ge(after(estimate, 400, OUTCOME_WIN), now);
    ck_assert_int_le(after(estimate, 2500, OUTCOME_LOSS), now);
}

TEST(three_wins_in_four_are_a_lead_of_about_190) {
    RatingEstimate estimate = rating_initial();
    for (int game = 0; game < 202; game++) {
        rating_add_result(&estimate, 1000, game % 4 == 3 ? OUTCOME_LOSS : OUTCOME_WIN);
    }
    ck_assert_int_le(abs(rating_value(&estimate) - 1191), 25);
}

TEST(a_dozen_even_games_find_a_player_and_the_margin_holds_two_times_in_three) {
    enum { PLAYERS = 200 };
    Rng rng = {7};
    int within = 0;
    int error = 0;
    for (int player = 0; player < PLAYERS; player++) {
        const int32_t truth = 300 + 8 * player;
        RatingEstimate estimate = rating_initial();
        for (int game = 0; game < 12; game++) {
            const int32_t opponent = max32((rating_value(&estimate) + 200) / 400, 1) * 400;
            rating_add_result(&estimate, opponent, play(&rng, truth, opponent));
        }
        error += abs(rating_value(&estimate) - truth);
        within += abs(rating_value(&estimate) - truth) <= rating_margin(&estimate);
    }
    ck_assert_int_lt(error / PLAYERS, 130);
    ck_assert_int_gt(within, PLAYERS * 55 / 100);
    ck_assert_int_lt(within, PLAYERS * 80 / 100);
}

TEST(old_results_fade) {
    RatingEstimate estimate = rating_initial();
    for (int game = 0; game < 300; game++) {
        rating_add_result(&estimate, game < 260 ? 800 : 1400, OUTCOME_DRAW);
    }
    ck_assert_int_gt(rating_value(&estimate), 1350);
}
