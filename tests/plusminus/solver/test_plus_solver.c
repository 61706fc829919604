/* The solver and the review of +-, checked against known scores and exhaustive search. */
#include "plusminus/deals.h"

TEST(the_solver_proves_the_known_best_scores) {
    char *rest = strchr(read_file("data/plus-minus-best.txt"), '\n') + 1;
    int cases = 0;
    for (char *line; (line = next_field(&rest, '\n')) != NULL && line[0] != '\0'; cases++) {
        const int best = (int)strtol(line, &line, 10);
        const int target = (int)strtol(line, &line, 10);
        PlusMinus *game = deal(line, 0);
        Solution solution;
        plus_solve(game, (SolveLimits){.effort = 50000000}, &solution);
        follow(game, &solution);
        ck_assert_msg(solution.proven && game->points == best && game->target == target &&
                          game->ending != END_NONE,
                      "%s", line);
    }
    ck_assert_int_eq(cases, 27);
    ASSERT_HAS(run("mais-ou-menos -t5 -a -. -s2 --solve").out, "139/141 proven ");
}

/* Tries every way to play on. Under -r it crosses at most three dots in a row, which is enough for
 * these boards. */
static int best_by_brute_force(const PlusMinus *game, int idle) {
    int best = game->ending != END_NONE ? game->points : INT32_MIN;
    for (Step step = STEP_UP; step < STEP_COUNT && game->ending == END_NONE && best < game->target;
         step++) {
        const int cell = plus_destination(game, step);
        if (cell >= 0 && (game->cells[cell] != DOT || idle < 3)) {
            PlusMinus next = *game;
            plus_step(&next, step, NULL);
            best = max32(best, best_by_brute_force(&next, game->cells[cell] == DOT ? idle + 1 : 0));
        }
    }
    return best;
}

static const char *const small_variants[] = {"-t3 -.",
                                             "-t3 -. --fair",
                                             "-t3 -a -. -m49",
                                             "-t3 -a -. --reverse",
                                             "-t4 -a +d -. -p",
                                             "-t3 -. -m2 --fair --reverse",
                                             "-t2 -a -r",
                                             "-t2 -a +d -r",
                                             "-t2 -a +d -r -p -m4",
                                             "-t2 -a -r --reverse"};

TEST_LOOP(the_solver_agrees_with_exhaustive_search, COUNT_OF(small_variants)) {
    for (int seed = 1; seed <= 25; seed++) {
        const PlusMinus *game = deal(small_variants[_i], seed);
        Solution solution;
        plus_solve(game, (SolveLimits){.effort = 1000000}, &solution);
        ck_assert_msg(solution.proven && solution.score == best_by_brute_force(game, 0), "%s -s%d",
                      small_variants[_i], seed);
    }
}

TEST(two_dead_ends_prove_that_one_is_lost) {
    Solution solution;
    plus_solve(deal("-t8 -a -.", 17), (SolveLimits){.effort = 1000000}, &solution);
    ck_assert(solution.proven && solution.score == 340);
}

TEST(a_search_cut_short_ends_the_game_but_claims_no_proof) {
    PlusMinus *game = deal("-t30 -m49 -a -.", 1);
    Solution solution;
    plus_solve(game, (SolveLimits){.effort = 10}, &solution);
    ck_assert(!solution.proven);
    follow(game, &solution);
    ck_assert_int_ne(game->ending, END_NONE);
}

TEST(a_review_finds_the_first_mistake) {
    const PlusMinus *game = deal("-t3 -a -.", 6);
    PlusReview review;
    plus_review(game, "drwsdd", (SolveLimits){.effort = 1000000}, &review);
    ck_assert(review.score == 30 && review.best.score == best_by_brute_force(game, 0) &&
              !review.hindsight);
    PlusMinus played = *game;
    press(&played, strndup("drwsdd", review.first_mistake - 1));
    ck_assert_int_eq(best_by_brute_force(&played, 0), review.best.score);
    press(&played, strndup(&"drwsdd"[review.first_mistake - 1], 1));
    ck_assert_int_lt(best_by_brute_force(&played, 0), review.best.score);
    plus_review(game, review.best.keys.data, (SolveLimits){.effort = 1000000}, &review);
    ck_assert_int_eq(review.first_mistake, 0);
}
