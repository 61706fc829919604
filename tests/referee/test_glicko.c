/* The Glicko-2 formulas. */
#include "support/support.h"

#include "referee/glicko.h"

TEST(ratings_match_the_worked_example_in_glickmans_paper) {
    const GlickoGame games[] = {
        {{1400, 30, 0.06}, 1}, {{1550, 100, 0.06}, 0}, {{1700, 300, 0.06}, 0}};
    const Glicko after = glicko_after_games((Glicko){1500, 200, 0.06}, games, COUNT_OF(games));
    /* The paper rounds as it goes, and so has 1464.06 for 1464.05. */
    ck_assert_double_eq_tol(after.rating, 1464.06, 0.01);
    ck_assert_double_eq_tol(after.deviation, 151.52, 0.005);
    ck_assert_double_eq_tol(after.volatility, 0.05999, 0.00001);
}

TEST(an_upset_raises_the_volatility_and_inactivity_the_deviation) {
    const Glicko settled = {1500, 50, 0.06};
    ck_assert_double_gt(
        glicko_after_games(settled, &(GlickoGame){{2300, 50, 0.06}, 1}, 1).volatility, 0.06);
    ck_assert_double_eq_tol(glicko_after_inactivity(settled, 1).deviation, 51.075, 0.001);
    ck_assert_double_eq(glicko_after_inactivity(settled, 100000).deviation, 350);
}
