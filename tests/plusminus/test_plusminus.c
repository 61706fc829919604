#include "deals.h"

#include "plusminus/solver/solver.h"

static void press(PlusMinus *game, const char *keys) {
    for (; *keys != '\0'; keys++) {
        plus_step(game, step_from_key(*keys), NULL);
    }
}

/* Stricter than press(): the solver's keys are all allowed, and none comes after the end. */
static void follow(PlusMinus *game, const Solution *solution) {
    for (const char *key = solution->keys.data; *key != '\0'; key++) {
        ck_assert(plus_step(game, step_from_key(*key), NULL));
    }
    ck_assert_int_eq(game->points, solution->score);
}

TEST(the_generator_is_splitmix64) {
    Rng rng = rng_stream(0, 0);
    ck_assert_uint_eq(rng_next(&rng), 0xe220a8397b1dcdafULL);
}

TEST(the_worked_games_end_on_their_screens) {
    static const char *const endings[] = {
        [END_NONE] = "playing",      [END_OVERFLOW] = "overflow", [END_CLEARED] = "cleared",
        [END_ENCLOSED] = "enclosed", [END_STRANDED] = "stranded", [END_STOPPED] = "stopped"};
    int cases = 0;
    for (char *at = read_file("data/plus-minus-games.txt");
         (at = strstr(at, "\noptions: ")) != NULL; cases++) {
        at += strlen("\noptions: ");
        const char *options = next_field(&at, '\n');
        const char *keys = next_field(&at, '\n') + strlen("keys: ");
        const char *ending = next_field(&at, '\n') + strlen("end: ");
        char *screen = strndup(at, strchr(strstr(at, "*Round"), '\n') + 1 - at);
        const char *last = strstr(run("printf %s | mais-ou-menos %s", keys, options).out, screen);
        ck_assert_msg(last != NULL, "%s", options);
        ck_assert_msg(count_of(last + strlen(screen), "*Round") ==
                          count_of(last + strlen(screen), screen),
                      "%s: another screen follows", options);
        PlusMinus *game = deal(options, 0);
        press(game, keys);
        ck_assert_str_eq(endings[game->ending], ending);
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
                                           {"1+ 2\n3 40\n", "row 2: 40 is not from 1 to 9; -m"},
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
        follow(game, &solution);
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

TEST(a_search_cut_short_ends_the_game_but_claims_no_proof) {
    PlusMinus *game = deal("-t30 -m49 -a -.", 1);
    Solution solution;
    plus_solve(game, (SolveLimits){.effort = 10}, &solution);
    ck_assert(!solution.proven);
    follow(game, &solution);
    ck_assert_int_ne(game->ending, END_NONE);
}

enum { ALTERNATE = 1, STRAIGHT = 2, REVERSE = 4, FAIR = 8, REVISIT = 16, SWITCH_SETS = 32 };

static void check_clearable(int size, int max, int switches, int seed) {
    char options[128];
    snprintf(options, sizeof options, "--solvable -t%d -m%d %s %s %s %s %s", size, max,
             switches & ALTERNATE ? "-a" : "", switches & STRAIGHT ? "+d" : "",
             switches & REVERSE ? "--reverse" : "", switches & FAIR ? "--fair -p" : "",
             switches & REVISIT ? "-r -o" : "");
    PlusMinus *game = deal(options, seed);
    ck_assert(game->value >= 1 && game->value <= max);
    ck_assert_int_eq(game->numbers_left, size * size - 1);
    for (int cell = 0; cell < size * size; cell++) {
        ck_assert_int_le(game->cells[cell], max);
    }
    Solution solution;
    plus_solve(game, (SolveLimits){.effort = 1}, &solution);
    follow(game, &solution);
    ck_assert_msg(game->ending == END_CLEARED, "%s -s%d", options, seed);
    free(game);
}

TEST(solvable_boards_can_be_cleared_under_every_option) {
    static const int sizes[] = {2, 3, 4, 7, 12};
    static const int largest[] = {1, 2, 9, 998};
    int seed = 0;
    for (size_t m = 0; m < COUNT_OF(largest); m++) {
        for (size_t t = 0; t < COUNT_OF(sizes); t++) {
            for (int switches = 0; switches < SWITCH_SETS; switches++, seed++) {
                const bool refused =
                    largest[m] == 1 && (switches & ALTERNATE) && (switches & REVERSE);
                if (!refused) {
                    check_clearable(sizes[t], largest[m], switches, seed);
                }
            }
        }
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
            const PlusMinus other = lookalike(game);
            const Step hint = plus_hint(game);
            ck_assert_int_eq(plus_hint(&other), hint);
            ck_assert_int_eq(hint != STEP_COUNT, any_safe_step(game, &(Rng){1}) != STEP_COUNT);
            if (hint == STEP_COUNT) {
                break;
            }
            ck_assert(plus_step(game, hint, NULL));
            ck_assert_int_ne(game->ending, END_OVERFLOW);
        }
    }
}

/* The best whole game here takes the 9 at once, and loses 1. The 1 is safe, but then 6 is lost. */
TEST(a_hint_is_safe_even_where_the_best_whole_game_is_not) {
    PlusSetup setup = plus_defaults;
    PlusMinus *game = allocate(1, sizeof *game);
    setup.alternate = setup.dots = true;
    setup.diagonals = false;
    ck_assert(plus_read_board(game, &setup, "2+ 9/1 9", NULL));
    ck_assert_int_eq(plus_hint(game), STEP_DOWN);
}

TEST_LOOP(following_hints_reaches_the_best_score, 3) {
    PlusMinus *game = deal((const char *[]){"-t4 -a -.", "-t4 -a +d -r", "-t4 -r"}[_i], 2);
    Solution best;
    plus_solve(game, (SolveLimits){.effort = 1000000}, &best);
    while (game->ending == END_NONE && game->round < 500) {
        plus_step(game, plus_hint(game), NULL);
    }
    ck_assert(best.proven && game->ending != END_NONE);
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
