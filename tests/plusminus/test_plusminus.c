#include "support/support.h"

#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"
#include "plusminus/solver/solver.h"

static PlusMinus *deal(const char *options, int seed) {
    PlusSetup setup = plus_defaults;
    PlusMinus *game = allocate(1, sizeof *game);
    setup.seed = seed;
    ck_assert(options_parse_line(plus_type.options, &setup, strdup(options), NULL));
    plus_deal(game, &setup);
    return game;
}

static void press(PlusMinus *game, const char *keys) {
    for (; *keys != '\0'; keys++) {
        plus_step(game, step_from_text((char[]){*keys, 0}), NULL);
    }
}

TEST(the_generator_is_splitmix64) {
    Rng rng = rng_stream(0, 0);
    ck_assert_uint_eq(rng_next(&rng), 0xe220a8397b1dcdafULL);
}

TEST(the_worked_games_end_on_their_screens) {
    static const char *const endings[] = {"playing",  "overflow", "cleared",
                                          "enclosed", "stranded", NULL};
    int cases = 0;
    for (char *at = read_file("data/plus-minus-games.txt");
         (at = strstr(at, "\noptions: ")) != NULL; cases++) {
        at += strlen("\noptions: ");
        const char *options = next_field(&at, '\n');
        const char *keys = next_field(&at, '\n') + strlen("keys: ");
        const char *ending = next_field(&at, '\n') + strlen("end: ");
        char *screen = strndup(at, strchr(strstr(at, "*Round"), '\n') + 1 - at);
        const char *last = strstr(run("printf %s | mais-ou-menos %s", keys, options).out, screen);
        ck_assert_msg(last != NULL && count_of(last, "*Round") <= 2, "%s", options);
        PlusMinus *game = deal(options, 0);
        press(game, keys);
        ck_assert_int_eq(game->ending, word_index(endings, ending));
    }
    ck_assert_int_eq(cases, 19);
}

TEST(a_board_is_read_as_pasted_or_as_bare_rows) {
    static const char *const spellings[] = {
        "1 2\n3- 4\n", "\n1,2\r\n3-,4", "1\t2\n-3\t4\n",
        "seed 5\n +--V------+\n |  1   2  |\n >  3-  4  <\n +--A------+\n*Round: 1\n"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        write_file("board", spellings[i]);
        const char *out = run("echo e | mais-ou-menos -a --board board").out;
        ASSERT_HAS(out, " |  1   2  |\n >  3-  4  <\n");
        ASSERT_HAS(out, " >  2+  2  <\n");
    }
}

TEST(a_bad_board_names_its_fault) {
    static const char *const cases[][2] = {{"1 2 3\n4+ 5\n6 7 8\n", "row 2 has 2"},
                                           {"1 2\n3 4\n", "mark the start"},
                                           {"1+ 2\n3 4-\n", "mark the start"},
                                           {"1+ 2\n3 40\n", "-m"},
                                           {"1+ ?\n3 4\n", "'?'"},
                                           {"", "0 rows"},
                                           {"1+ 2 3\n4 5 6\n", "2 rows of 3"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("board", cases[i][0]);
        const Run result = run("mais-ou-menos --board board");
        ck_assert(result.status == 1 && count_of(result.err, "\n") == 1);
        ASSERT_HAS(result.err, cases[i][1]);
    }
}

TEST(the_solver_proves_the_known_best_scores) {
    char *rest = strchr(read_file("data/plus-minus-best.txt"), '\n') + 1;
    int cases = 0;
    for (char *line; (line = next_field(&rest, '\n')) != NULL && line[0] != '\0'; cases++) {
        const int best = (int)strtol(line, &line, 10);
        const int target = (int)strtol(line, &line, 10);
        PlusMinus *game = deal(line, 0);
        Solution solution;
        plus_solve(game, (SolveLimits){.effort = 50000000}, &solution);
        press(game, solution.keys.data);
        ck_assert_msg(solution.proven && game->points == best && game->target == target &&
                          game->ending != END_NONE,
                      "%s", line);
    }
    ck_assert_int_eq(cases, 27);
    ASSERT_HAS(run("mais-ou-menos -t5 -a -. -s2 --solve").out, "139/141 proven ");
}

/* Every way to play on. Under -r a walk over dots is cut short where no board needs it longer. */
static int exhaust(const PlusMinus *game, int idle) {
    int best = game->ending != END_NONE ? game->points : INT32_MIN;
    for (Step step = STEP_UP; step < STEP_COUNT && game->ending == END_NONE && best < game->target;
         step++) {
        const int cell = plus_destination(game, step);
        if (cell >= 0 && (game->cells[cell] != DOT || idle < 3)) {
            PlusMinus next = *game;
            plus_step(&next, step, NULL);
            best = max32(best, exhaust(&next, game->cells[cell] == DOT ? idle + 1 : 0));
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
        ck_assert_msg(solution.proven && solution.score == exhaust(game, 0), "%s -s%d",
                      small_variants[_i], seed);
    }
}

TEST(two_dead_ends_prove_that_one_is_lost) {
    Solution solution;
    plus_solve(deal("-t8 -a -.", 17), (SolveLimits){.effort = 1000000}, &solution);
    ck_assert(solution.proven && solution.score == 340);
}

TEST(a_search_cut_short_claims_no_proof) {
    Solution solution;
    plus_solve(deal("-t30 -m49 -a -.", 1), (SolveLimits){.effort = 10}, &solution);
    ck_assert(!solution.proven && solution.keys.length > 0);
}

TEST(solvable_boards_can_be_cleared_under_every_option) {
    static const int sizes[] = {2, 3, 4, 7, 12};
    static const int largest[] = {1, 2, 9, 998};
    for (int variant = 0; variant < 32 * 20; variant++) {
        char options[128];
        snprintf(options, sizeof options, "--solvable -t%d -m%d %s %s %s %s %s",
                 sizes[variant / 32 % 5], largest[variant / 160], variant & 1 ? "-a" : "",
                 variant & 2 ? "+d" : "", variant & 4 ? "--reverse" : "",
                 variant & 8 ? "--fair -p" : "", variant & 16 ? "-r -o" : "");
        if (variant < 160 && (variant & 5) == 5) {
            continue;
        }
        PlusMinus *game = deal(options, variant);
        Solution solution;
        ck_assert(game->value >= 1 && game->value <= game->setup.max &&
                  game->numbers_left == plus_cells(&game->setup) - 1);
        plus_solve(game, (SolveLimits){.effort = 1}, &solution);
        press(game, solution.keys.data);
        ck_assert_msg(game->ending == END_CLEARED, "%s -s%d", options, variant);
        free(game);
    }
}

TEST(solvable_boards_hold_every_number_about_as_often) {
    int counts[10] = {0};
    for (int seed = 0; seed < 200; seed++) {
        PlusMinus *game = deal("-t6 -a --solvable", seed);
        for (int cell = 0; cell < 36; cell++) {
            counts[game->cells[cell]]++;
        }
        free(game);
    }
    for (int number = 1; number <= 9; number++) {
        ck_assert_msg(abs(counts[number] - 200 * 35 / 9) < 200 * 35 / 9 / 5, "%d: %d", number,
                      counts[number]);
    }
}

TEST(solvable_and_daily_deals_never_change) {
    ck_assert_str_eq(
        run("for options in --daily=2026-12-25 '-t5 --solvable -s1' '-t9 -m30 +d --reverse "
            "--solvable -s7'; do "
            "mais-ou-menos $options | grep '^[ *]'; mais-ou-menos $options --solve; done")
            .out,
        read_file("data/solvable.expected"));
}

static const char *const hint_variants[] = {
    "", "-o -c", "-a -. -o", "-. --fair", "-r -o -c -t5", "-r -t4", "-a -t6 -.", "--solvable -o"};

TEST_LOOP(a_hint_uses_nothing_hidden, COUNT_OF(hint_variants)) {
    for (int seed = 1; seed <= 3; seed++) {
        PlusMinus *game = deal(hint_variants[_i], seed);
        for (int round = 0; round < 6 && game->ending == END_NONE; round++) {
            PlusMinus other = *game;
            for (int cell = 0; cell < plus_cells(&game->setup); cell++) {
                other.cells[cell] = plus_known(game, cell)
                                        ? game->cells[cell]
                                        : game->cells[cell] % game->setup.max + 1;
            }
            other.refills.state++;
            memset(other.overruled, 1, sizeof other.overruled);
            other.setup.seed += !game->setup.hide;
            const Step hint = plus_hint(game);
            ck_assert_int_eq(plus_hint(&other), hint);
            const bool safe_exists = !game->setup.hide && plus_has_success(game, game->sign);
            ck_assert(plus_step(game, hint, NULL) &&
                      (game->ending != END_OVERFLOW || !safe_exists));
        }
    }
}

TEST_LOOP(following_hints_reaches_the_best_score, 3) {
    PlusMinus *game = deal((const char *[]){"-t4 -a -.", "-t4 -a +d -r", "-t4 -r"}[_i], 2);
    Solution best;
    plus_solve(game, (SolveLimits){.effort = 1000000}, &best);
    while (game->ending == END_NONE && game->round < 500) {
        plus_step(game, plus_hint(game), NULL);
    }
    ck_assert_int_eq(game->points, best.score);
}

TEST(a_review_finds_the_first_slip) {
    const PlusMinus *game = deal("-t3 -a -.", 6);
    PlusReview review;
    plus_review(game, "drwsdd", (SolveLimits){.effort = 1000000}, &review);
    ck_assert(review.score == 30 && review.best.score == exhaust(game, 0) && !review.hindsight);
    PlusMinus played = *game;
    press(&played, strndup("drwsdd", review.first_slip - 1));
    ck_assert_int_eq(exhaust(&played, 0), review.best.score);
    press(&played, strndup(&"drwsdd"[review.first_slip - 1], 1));
    ck_assert_int_lt(exhaust(&played, 0), review.best.score);
    plus_review(game, review.best.keys.data, (SolveLimits){.effort = 1000000}, &review);
    ck_assert_int_eq(review.first_slip, 0);
}
