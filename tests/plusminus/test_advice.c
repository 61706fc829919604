/* The first part of a hint. Each notice is checked by playing on with the rules. */
#include "deals.h"

#include "plusminus/solver/advice.h"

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
        if (cell >= 0 && plus_risk(game, cell, game->sign) == 0) {
            PlusMinus *next = after(game, step);
            cleared = can_be_cleared(next);
            free(next);
        }
    }
    return cleared;
}

/* Takes away all the numbers that hang together with `cell`, and counts them. */
static int flood(PlusMinus *game, int cell) {
    if (cell < 0 || game->cells[cell] == DOT) {
        return 0;
    }
    int count = 1;
    game->cells[cell] = DOT;
    for (Step step = STEP_UP; step < plus_steps(&game->setup); step++) {
        count += flood(game, plus_neighbour(&game->setup, cell, step));
    }
    return count;
}

static int count_groups(PlusMinus game) {
    int groups = 0;
    for (int cell = 0; cell < plus_cells(&game.setup); cell++) {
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

static void check_needs(const PlusMinus *game, Advice advice) {
    PlusMinus *next = after(game, advice.step);
    ck_assert(plus_is_safe(next, plus_step_towards(next, advice.cell)));
    ck_assert(advice.low == 0 || advice.high == game->setup.max + 1);
    ck_assert_int_le(2 * (advice.high - advice.low), game->setup.max);
    for (next->value = 0; next->value <= game->setup.max + 1; next->value++) {
        ck_assert_int_eq(plus_risk(next, advice.cell, next->sign) == 0,
                         next->value >= advice.low && next->value <= advice.high);
    }
}

static void check_fits(PlusMinus game, Advice advice) {
    const int cell = plus_destination(&game, advice.step);
    for (int number = 1; number <= game.setup.max; number++) {
        game.cells[cell] = number;
        ck_assert_int_eq(plus_risk(&game, cell, game.sign) == 0,
                         number >= advice.low && number <= advice.high);
    }
}

static void check_best_of_its_kind(const PlusMinus *game, Advice advice) {
    const int top = game->setup.max + 1;
    const PlusMinus *advised = after(game, advice.step);
    ck_assert(advice.notice == NOTICE_FEWEST ||
              game->setup.alternate == (advice.notice == NOTICE_ROOM));
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const PlusMinus *other = plus_is_safe(game, step) ? after(game, step) : advised;
        if (advice.notice == NOTICE_FEWEST) {
            ck_assert_int_ge(count_ways_on(other), count_ways_on(advised));
        } else if (advice.notice == NOTICE_MIDDLE) {
            ck_assert_int_ge(abs(2 * other->value - top), abs(2 * advised->value - top));
        } else {
            ck_assert(advised->sign == OPERATOR_MINUS ? other->value <= advised->value
                                                      : other->value >= advised->value);
        }
    }
}

static void check_notice(const PlusMinus *game, Advice advice) {
    const Step towards = plus_step_towards(game, advice.cell);
    ck_assert(advice.cell == NO_CELL || plus_known(game, advice.cell));
    switch (advice.notice) {
    case NOTICE_CUT_OFF:
        ck_assert(game->setup.solvable);
        check_cut_off(*game, advice.cell);
        break;
    case NOTICE_HOPELESS:
        ck_assert(game->setup.solvable && !can_be_cleared(game));
        break;
    case NOTICE_WAIT:
        ck_assert_int_eq(after(game, advice.step)->numbers_left, game->numbers_left);
        break;
    case NOTICE_LONELY:
        ck_assert(towards == advice.step && count_ways_on(after(game, towards)) == 1);
        ck_assert_int_gt(game->numbers_left, 2);
        break;
    case NOTICE_NEEDS:
        check_needs(game, advice);
        break;
    case NOTICE_TRAP:
        ck_assert(towards != advice.step && after(game, towards)->ending != END_OVERFLOW);
        ck_assert(!plus_has_success(after(game, towards), after(game, towards)->sign));
        break;
    case NOTICE_SPLITS:
        ck_assert(towards != advice.step && plus_is_safe(game, towards));
        ck_assert_int_gt(count_groups(*after(game, towards)), count_groups(*game));
        break;
    case NOTICE_FEWEST:
    case NOTICE_ROOM:
    case NOTICE_MIDDLE:
        check_best_of_its_kind(game, advice);
        break;
    case NOTICE_FITS:
        check_fits(*game, advice);
        break;
    }
}

TEST(every_notice_is_true_and_uses_nothing_hidden) {
    int seen[NOTICE_FITS + 1] = {0};
    for (int seed = 0; seed < 12 * (int)COUNT_OF(variants); seed++) {
        PlusMinus *game = deal(variants[seed % COUNT_OF(variants)], seed);
        const int rounds = game->setup.alternate && game->setup.dots ? 12 : 3;
        Rng rng = {seed};
        for (Step step; game->round <= rounds && (step = any_safe_step(game, &rng)) != STEP_COUNT;
             plus_step(game, step, NULL)) {
            const PlusMinus other = lookalike(game);
            const Advice advice = plus_advise(game);
            const Advice others = plus_advise(&other);
            ck_assert_mem_eq(&advice, &others, sizeof advice);
            ck_assert(plus_is_safe(game, advice.step));
            check_notice(game, advice);
            seen[advice.notice]++;
        }
    }
    for (size_t notice = 0; notice < COUNT_OF(seen); notice++) {
        ck_assert_msg(seen[notice] > 0, "notice %zu was never given", notice);
    }
}

TEST(the_first_hint_says_what_to_notice_and_the_second_the_step) {
    const char *out = run("printf rvh | mais-ou-menos --daily=2026-12-25").out;
    ASSERT_HAS(out, "The 1 above you is a trap: it leaves you with 1, and no safe step.");
    ASSERT_LACKS(out, "Hint: ");
    ASSERT_HAS(run("printf rvhh | mais-ou-menos --daily=2026-12-25").out, "Hint: ");
    ASSERT_LACKS(run("printf rhvh | mais-ou-menos --daily=2026-12-25").out, "Hint: ");
}

TEST(hints_follow_a_chapters_habit_to_a_cleared_board) {
    for (int puzzle = 7; puzzle <= 18; puzzle++) {
        char option[32];
        snprintf(option, sizeof option, "--puzzle=%d", puzzle);
        PlusMinus *game = deal(option, SEED_UNSET);
        int reminders = 0;
        while (game->ending == END_NONE) {
            const Advice advice = plus_advise(game);
            reminders += advice.notice == (puzzle <= 12 ? NOTICE_MIDDLE : NOTICE_FEWEST);
            ck_assert(plus_step(game, advice.step, NULL));
        }
        ck_assert(game->ending == END_CLEARED && reminders > 0);
    }
    ASSERT_HAS(run("printf shh | mais-ou-menos --puzzle=7").out, "7 - 1 = 6");
}
