/* Hints for +-. Each clue is checked by playing on with the rules. */
#include "plusminus/deals.h"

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

static const char *const variants[] = {
    "-t3 -a --solvable",   "-t4 -a --solvable +d", "-t3 -a --solvable -o",
    "-t4 -a -. --reverse", "-t3 -a +d -r",         "-t4 --solvable",
    "-t4 -o -c",           "-t4 -a -m20"};

static PlusMinus *after(const PlusMinus *game, Step step) {
    PlusMinus *next = duplicate(game, sizeof *game);
    ck_assert(plus_step(next, step, NULL));
    return next;
}

static bool can_be_cleared(const PlusMinus *game) {
    bool cleared = game->ending == END_CLEARED;
    for (Step step = STEP_UP; step < STEP_COUNT && !cleared && game->ending == END_NONE; step++) {
        const int cell = plus_destination(game, step);
        if (cell >= 0 && plus_penalty_onto(game, cell, game->sign) == 0) {
            PlusMinus *next = after(game, step);
            cleared = can_be_cleared(next);
            free(next);
        }
    }
    return cleared;
}

/* Removes all the numbers that are connected to `cell`, and counts them. */
static int flood(PlusMinus *game, int cell) {
    if (cell < 0 || game->cells[cell] == DOT) {
        return 0;
    }
    int count = 1;
    game->cells[cell] = DOT;
    for (Step step = STEP_UP; step < plus_direction_count(&game->setup); step++) {
        count += flood(game, plus_neighbour(&game->setup, cell, step));
    }
    return count;
}

static int count_groups(PlusMinus game) {
    int groups = 0;
    for (int cell = 0; cell < plus_cell_count(&game.setup); cell++) {
        groups += flood(&game, cell) > 0;
    }
    return groups;
}

static int count_ways_on(const PlusMinus *game) {
    int ways = 0;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        ways += plus_destination(game, step) >= 0;
    }
    return ways;
}

static void check_cut_off(PlusMinus game, int cell) {
    game.cells[game.at] = 1;
    flood(&game, game.at);
    ck_assert_int_ne(game.cells[cell], DOT);
}

static void check_needs(const PlusMinus *game, PlusHint hint) {
    PlusMinus *next = after(game, hint.step);
    ck_assert(plus_is_safe(next, plus_step_between(&next->setup, next->at, hint.cell)));
    ck_assert(hint.low == 0 || hint.high == game->setup.max + 1);
    ck_assert_int_le(2 * (hint.high - hint.low), game->setup.max);
    for (next->value = 0; next->value <= game->setup.max + 1; next->value++) {
        ck_assert_int_eq(plus_penalty_onto(next, hint.cell, next->sign) == 0,
                         next->value >= hint.low && next->value <= hint.high);
    }
}

static void check_safe_numbers(PlusMinus game, PlusHint hint) {
    const int cell = plus_destination(&game, hint.step);
    for (int number = 1; number <= game.setup.max; number++) {
        game.cells[cell] = number;
        ck_assert_int_eq(plus_penalty_onto(&game, cell, game.sign) == 0,
                         number >= hint.low && number <= hint.high);
    }
}

static void check_best_of_its_kind(const PlusMinus *game, PlusHint hint) {
    const int top = game->setup.max + 1;
    const PlusMinus *hinted = after(game, hint.step);
    ck_assert(hint.clue == CLUE_FEWEST_NEIGHBOURS ||
              game->setup.alternate == (hint.clue == CLUE_ROOM));
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const PlusMinus *other = plus_is_safe(game, step) ? after(game, step) : hinted;
        if (hint.clue == CLUE_FEWEST_NEIGHBOURS) {
            ck_assert_int_ge(count_ways_on(other), count_ways_on(hinted));
        } else if (hint.clue == CLUE_MIDDLE) {
            ck_assert_int_ge(abs(2 * other->value - top), abs(2 * hinted->value - top));
        } else {
            ck_assert(hinted->sign == OPERATOR_MINUS ? other->value <= hinted->value
                                                     : other->value >= hinted->value);
        }
    }
}

static void check_clue(const PlusMinus *game, PlusHint hint) {
    const Step towards = plus_step_between(&game->setup, game->at, hint.cell);
    ck_assert(hint.cell == NO_CELL || plus_is_known(game, hint.cell));
    switch (hint.clue) {
    case CLUE_CUT_OFF:
        ck_assert(game->setup.solvable);
        check_cut_off(*game, hint.cell);
        break;
    case CLUE_UNCLEARABLE:
        ck_assert(game->setup.solvable && !can_be_cleared(game));
        break;
    case CLUE_WAIT:
        ck_assert_int_eq(after(game, hint.step)->numbers_left, game->numbers_left);
        break;
    case CLUE_DEAD_END:
        ck_assert(towards == hint.step && count_ways_on(after(game, towards)) == 1);
        ck_assert_int_gt(game->numbers_left, 2);
        break;
    case CLUE_NEEDS_VALUE:
        check_needs(game, hint);
        break;
    case CLUE_TRAP:
        ck_assert(towards != hint.step && after(game, towards)->ending != END_OVERFLOW);
        ck_assert(!plus_can_succeed(after(game, towards), after(game, towards)->sign));
        break;
    case CLUE_SPLITS:
        ck_assert(towards != hint.step && plus_is_safe(game, towards));
        ck_assert_int_gt(count_groups(*after(game, towards)), count_groups(*game));
        break;
    case CLUE_FEWEST_NEIGHBOURS:
    case CLUE_ROOM:
    case CLUE_MIDDLE:
        check_best_of_its_kind(game, hint);
        break;
    case CLUE_SAFE_NUMBERS:
        check_safe_numbers(*game, hint);
        break;
    }
}

TEST(every_clue_is_true_and_uses_nothing_hidden) {
    int seen[CLUE_SAFE_NUMBERS + 1] = {0};
    for (int seed = 0; seed < 12 * (int)COUNT_OF(variants); seed++) {
        PlusMinus *game = deal(variants[seed % COUNT_OF(variants)], seed);
        const int rounds = game->setup.alternate && game->setup.dots ? 12 : 3;
        Rng rng = {seed};
        for (Step step; game->round <= rounds && (step = any_safe_step(game, &rng)) != STEP_COUNT;
             plus_step(game, step, NULL)) {
            const PlusMinus other = lookalike(game);
            const PlusHint hint = plus_full_hint(game);
            const PlusHint others = plus_full_hint(&other);
            ck_assert_mem_eq(&hint, &others, sizeof hint);
            ck_assert(plus_is_safe(game, hint.step));
            check_clue(game, hint);
            seen[hint.clue]++;
        }
    }
    for (size_t clue = 0; clue < COUNT_OF(seen); clue++) {
        ck_assert_msg(seen[clue] > 0, "clue %zu was never given", clue);
    }
}

TEST(the_first_hint_gives_a_clue_and_the_second_the_step) {
    const char *out = run("printf rvh | mais-ou-menos --daily=2026-12-25").out;
    ASSERT_HAS(out, "The 1 above you is a trap: it leaves you with 1, and no safe step.");
    ASSERT_LACKS(out, "Hint: ");
    ASSERT_HAS(run("printf rvhh | mais-ou-menos --daily=2026-12-25").out, "Hint: ");
    ASSERT_LACKS(run("printf rhvh | mais-ou-menos --daily=2026-12-25").out, "Hint: ");
}

TEST(hints_follow_a_chapters_strategy_to_a_cleared_board) {
    for (int puzzle = 7; puzzle <= 18; puzzle++) {
        char option[32];
        snprintf(option, sizeof option, "--puzzle=%d", puzzle);
        PlusMinus *game = deal(option, SEED_UNSET);
        int reminders = 0;
        while (game->ending == END_NONE) {
            const PlusHint hint = plus_full_hint(game);
            reminders += hint.clue == (puzzle <= 12 ? CLUE_MIDDLE : CLUE_FEWEST_NEIGHBOURS);
            ck_assert(plus_step(game, hint.step, NULL));
        }
        ck_assert(game->ending == END_CLEARED && reminders > 0);
    }
    ASSERT_HAS(run("printf shh | mais-ou-menos --puzzle=7").out, "7 - 1 = 6");
}
