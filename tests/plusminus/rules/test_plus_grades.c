/* The journey's puzzles and the grades, checked with the real rules instead of the grader's
 * model. */
#include "plusminus/deals.h"

#include "plusminus/rules/grade.h"

static PlusMinus *deal_puzzle(int number) {
    return deal_setup(puzzle_setup(journey_puzzle(number)));
}

/* The percentage of tries on which a player who picks any safe step clears the board. */
static double share_cleared(const PlusMinus *start, int tries) {
    static PlusMinus game;
    Rng rng = {99};
    int cleared = 0;
    for (int i = 0; i < tries; i++) {
        game = *start;
        for (Step step; (step = any_safe_step(&game, &rng)) != STEP_COUNT;) {
            plus_step(&game, step, NULL);
        }
        cleared += game.ending == END_CLEARED;
    }
    return 100.0 * cleared / tries;
}

/* Stars and saves name a puzzle by its number, so this sample is never edited. */
TEST(the_puzzles_never_change_and_are_what_their_flags_say) {
    char *list = run("+- --puzzles").out;
    ck_assert_str_eq(list, read_file("data/puzzles.expected"));
    for (int number = 1; number <= PUZZLE_COUNT; number++) {
        char option[32];
        char *flags = next_field(&list, '\n');
        ck_assert_int_eq(strtol(next_word(&flags), NULL, 10), number);
        const int grade = strtol(next_word(&flags), NULL, 10);
        snprintf(option, sizeof option, "--puzzle=%d", number);
        const PlusMinus *by_flags = deal(flags, SEED_UNSET);
        PlusMinus *by_number = deal(option, SEED_UNSET);
        by_number->setup.puzzle = 0;
        ck_assert(plus_same_game(&by_flags->setup, &by_number->setup));
        ck_assert_int_eq(plus_grade(&by_flags->setup), grade);
    }
}

TEST(hints_alone_clear_every_puzzle) {
    for (int number = 1; number <= PUZZLE_COUNT; number++) {
        PlusMinus *game = deal_puzzle(number);
        ck_assert(game->setup.alternate);
        while (game->ending == END_NONE && game->round < 300) {
            const Step step = plus_hint(game);
            ck_assert_msg(step != STEP_COUNT, "puzzle %d", number);
            plus_step(game, step, NULL);
        }
        ck_assert_msg(game->ending == END_CLEARED, "puzzle %d", number);
    }
}

static void check_no_safe_step_is_a_gamble(const PlusMinus *game) {
    if (plus_all_known(game)) {
        Solution best;
        plus_solve(game, (SolveLimits){.effort = 100000}, &best);
        ck_assert_int_eq(best.score, game->target);
        return;
    }
    ck_assert_int_gt(plus_count_safe(game), 0);
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        if (plus_is_safe(game, step)) {
            PlusMinus *next = duplicate(game, sizeof *game);
            plus_step(next, step, NULL);
            check_no_safe_step_is_a_gamble(next);
        }
    }
}

TEST(a_puzzle_that_hides_numbers_needs_no_luck) {
    int hiding = 0;
    for (int number = 1; number <= PUZZLE_COUNT; number++) {
        const PlusMinus *game = deal_puzzle(number);
        if (!plus_all_known(game)) {
            check_no_safe_step_is_a_gamble(game);
            hiding++;
        }
    }
    ck_assert_int_eq(hiding, CHAPTER_LENGTH);
}

/* The first run is over the journey's puzzles, and the second over boards dealt for each grade. */
TEST_LOOP(chance_clears_less_at_each_grade, 2) {
    enum { DEALS = 6, TRIES = 1500 };
    double shares[HARDEST_GRADE + 1] = {0};
    int boards[HARDEST_GRADE + 1] = {0};
    for (int i = 0; i < (_i == 0 ? PUZZLE_COUNT : DEALS * HARDEST_GRADE); i++) {
        const int grade = _i == 0 ? journey_puzzle(i + 1)->grade : 1 + i % HARDEST_GRADE;
        const PlusMinus *game =
            _i == 0 ? deal_puzzle(i + 1) : deal_setup(plus_deal_graded(grade, i * 1000));
        const double share = share_cleared(game, TRIES);
        ck_assert_msg(grade != 1 || share >= 30, "board %d: %f", i, share);
        ck_assert_msg(grade != 5 || share < 1, "board %d: %f", i, share);
        shares[grade] += share;
        boards[grade]++;
    }
    for (int grade = 2; grade <= HARDEST_GRADE; grade++) {
        ck_assert_msg(shares[grade] / boards[grade] < shares[grade - 1] / boards[grade - 1],
                      "grade %d", grade);
    }
}

TEST(a_board_that_chance_can_clear_is_never_of_the_hardest_grade) {
    const PlusMinus *game = deal("-t4 -a +d --solvable -s21", SEED_UNSET);
    ck_assert(share_cleared(game, 2000) > 1);
    ck_assert_int_eq(plus_grade(&game->setup), HARDEST_GRADE - 1);
}

TEST(a_board_that_no_plan_could_clear_has_no_grade) {
    static const char *const options[] = {"-a", "--solvable", "-t9 -a -.", "-a -. -o -c",
                                          "-a -r -o"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        ck_assert_int_eq(plus_grade(&deal(options[i], 1)->setup), NO_GRADE);
    }
}

TEST(a_board_is_named_only_by_the_grade_that_it_has) {
    int named = 0;
    for (int seed = 0; seed < 40; seed++) {
        const PlusMinus *game = deal("-t3 -a --solvable", seed);
        const int grade = plus_dealt_grade(&game->setup);
        ck_assert(grade == NO_GRADE || grade == plus_grade(&game->setup));
        named += grade != NO_GRADE;
    }
    ck_assert(named > 0 && named < 40);
}

TEST(a_graded_board_is_followed_by_another_of_its_grade) {
    Terminal *terminal = start("tabuleiro -s7");
    TYPE(terminal, ":free play\r:new boards\r:a board of grade 3\r", "A board of grade 3");
    EXPECT(terminal, "seed ");
    const char *seed = strndup(strstr(terminal_screen(terminal), "seed "), strlen("seed 7 "));
    ASSERT_HAS(run("mais-ou-menos --grade=3 -s7 | tr '\\n' ' '").out, seed);
    TYPE(terminal, ":stop\r", "You stopped");
    TYPE(terminal, "n", "must be");
    EXPECT(terminal, "A board of grade 3");
    ASSERT_NOT_SHOWN(terminal, seed);
}
