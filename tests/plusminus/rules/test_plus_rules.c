/* The rules of +-: worked games, boards read from text, solvable deals and first sums. */
#include "plusminus/deals.h"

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

static const char *const ranges[] = {"--sums=5", "--sums=10", "--sums=20"};

TEST_LOOP(right_sums_always_win, COUNT_OF(ranges)) {
    int highest = 0;
    for (int seed = 0; seed < 500; seed++) {
        PlusMinus *game = deal(ranges[_i], seed);
        Rng rng = {seed};
        while (game->ending == END_NONE) {
            ck_assert_int_gt(plus_count_safe(game), 0);
            plus_step(game, rng_below(&rng, STEP_COUNT), NULL);
            highest = max32(highest, game->value);
        }
        ck_assert(game->ending == END_CLEARED && game->sum_count == SUMS_GOAL);
        free(game);
    }
    ck_assert_int_eq(highest, SUMS_LOWEST << _i);
}
