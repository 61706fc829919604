/* The journey's map, the calendar, and the entries of +- on the front page. */
#include "plusminus/histories.h"

#include "base/clock.h"
#include "plusminus/rules/deal.h"

TEST(dates_know_their_weekdays_and_neighbours) {
    ck_assert(date_weekday(20261225) == 5 && date_weekday(20000229) == 2 &&
              date_weekday(21000301) == 1);
    ck_assert(date_add_days(20280301, -1) == 20280229 && date_add_days(20261228, 7) == 20270104);
    ck_assert(date_add_months(20270331, -1) == 20270228 &&
              date_add_months(20270115, -1) == 20261215);
}

TEST(the_menu_turns_to_the_new_board_at_midnight) {
    Terminal *terminal = start_today(DAILY);
    TYPE(terminal, CLEARS_DAILY, "Daily streak");
    set_time("2026-12-25 23:59:57");
    terminal = start("tabuleiro");
    EXPECT(terminal, "next in 24 h");
    EXPECT(terminal, ", new");
}

TEST(old_daily_scores_are_in_the_calendar_once) {
    run("mkdir -p " STATE "; cp data/release-1.0.0/state/scores " STATE);
    set_time(TODAY);
    ASSERT_HAS(run("echo calendar | tabuleiro").out,
               "25 December, grade 5: Your best: 11 of 178.\n");
    Terminal *terminal = start(DAILY);
    TYPE(terminal, CLEARS_DAILY, "100%, try 2");
    TYPE(terminal, "t:stop\r", "0%, try 3");
    ck_assert(terminal_await_idle(terminal));
    const char *out = run("printf 'calendar\\n26\\n2027-01-01\\n32\\n' | tabuleiro").out;
    ASSERT_HAS(out, "Cleared on try 2.\nDaily streak: 1.");
    ck_assert_int_eq(count_of(out, "That day has not come yet."), 2);
    ASSERT_HAS(out, "Type a day from 1 to 31");
    run("printf '2026-11-03\\tmais-ou-menos\\t--daily\\tpoints\\t9\\t9\\t20261102\\thint\\t\\n' "
        ">>" STATE "/scores");
    ASSERT_HAS(run("printf 'calendar\\nearlier\\n' | tabuleiro").out,
               "2 November: Cleared in one try, with help.");
    terminal = start(DAILY "=2026-11-02");
    EXPECT(terminal, "try 2, with help");
}

TEST(the_map_lists_each_puzzle_under_its_own_number) {
    const char *out = run("echo mais ou menos | tabuleiro").out;
    for (int number = 1; number <= PUZZLE_COUNT; number++) {
        char line[64];
        snprintf(line, sizeof line, "\n%2d. Puzzle %d: ", number, number);
        ASSERT_HAS(out, line);
    }
}

TEST(a_puzzle_is_chosen_by_its_name_or_its_number) {
    static const char *const cases[][2] = {
        {"puzzle 1", "\nPuzzle 1: First steps\n"},
        {"Puzzle 10", "\nPuzzle 10: Keep to the middle\n"},
        {"Puzzle 7: Keep to the middle", "\nPuzzle 7: Keep to the middle\n"},
        {"60", "\nPuzzle 60: Large boards\n"},
        {"puzzle 61", "No entry is called"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ASSERT_HAS(run("printf 'mais ou menos\\n%s\\n' | tabuleiro", cases[i][0]).out, cases[i][1]);
    }
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":mais ou menos\r:puzzle 7\r", "Round: 1");
}

TEST(a_day_is_chosen_by_its_number_or_its_date) {
    static const char *const cases[][2] = {{"5", "\n2026-12-05\n"},
                                           {"2026-11-03", "\n2026-11-03\n"},
                                           {"earlier earlier 3", "\n2026-10-03\n"},
                                           {"32", "Type a day from 1 to 31"}};
    set_time(TODAY);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *out = run("printf 'calendar\\n%s\\n' | tabuleiro", cases[i][0]).out;
        ASSERT_HAS(out, cases[i][1]);
        ASSERT_LACKS(out, "*Round:  2");
    }
}
