/* What playing +- records: stars, tries and help, and the games that are resumed. */
#include "plusminus/histories.h"

#include "base/async.h"
#include "plusminus/rules/deal.h"

static const Store store = {.folder = {STATE}};

static int stars_after(Terminal *terminal) {
    ck_assert(terminal_await_idle(terminal));
    const History history = stored_history(false);
    return history_stars(&history, 1);
}

TEST(stars_are_for_points_for_clearing_and_for_no_help_and_are_never_lost) {
    Terminal *terminal = start_today(PUZZLE);
    TYPE(terminal, "fx:stop\r", "A star takes 18 points.");
    ck_assert_int_eq(stars_after(terminal), 0);
    TYPE(terminal, "tfxwddff:stop\r", "Clear the board for a");
    ck_assert_int_eq(stars_after(terminal), 1);
    TYPE(terminal, "tfu" CLEARS_PUZZLE, "For the third star");
    ck_assert_int_eq(stars_after(terminal), 2);
    TYPE(terminal, "t", "must be");
    TYPE(terminal, CLEARS_PUZZLE, "Every number");
    ck_assert_int_eq(stars_after(terminal), 3);
    TYPE(terminal, "t:stop\r", "You keep the stars");
    ck_assert_int_eq(stars_after(terminal), 3);
    terminal = start("tabuleiro");
    EXPECT(terminal, "★ 3/180");
    TYPE(terminal, ":mais ou menos\r", "Puzzle 2: ");
    ASSERT_HAS(run("echo mais ou menos | tabuleiro").out,
               " 1. Puzzle 1: First steps, 3×3, grade 1: 3 of 3 stars\n");
    ASSERT_HAS(run("tabuleiro --scores").out, "No scores yet");
}

TEST(a_puzzle_remembers_a_hint_until_the_next_day) {
    Terminal *terminal = start_today(PUZZLE);
    TYPE(terminal, "h", "helped");
    terminal = start(PUZZLE);
    TYPE(terminal, CLEARS_PUZZLE, "with no help");
    ck_assert_int_eq(stars_after(terminal), 2);
    set_time("2026-12-26 09:00");
    terminal = start(PUZZLE);
    TYPE(terminal, CLEARS_PUZZLE, "Board cleared!");
    ck_assert_int_eq(stars_after(terminal), 3);
}

TEST(the_best_path_marks_every_later_try_at_that_day) {
    Terminal *terminal = start_today(DAILY);
    TYPE(terminal, "rv:stop\r", "[▇...........] 10/178 5%, first try");
    TYPE(terminal, "a", "best path, step");
    TYPE(terminal, "q", "5%, first try  ");
    set_time("2026-12-27 09:00");
    terminal = start(DAILY "=2026-12-25");
    TYPE(terminal, CLEARS_DAILY, "178/178 100%, try 2 (with help)");
    EXPECT(terminal, "no record");
    ASSERT_NOT_SHOWN(terminal, "A new record");
    terminal = start(DAILY);
    TYPE(terminal, ":stop\r", "0%, first try  ");
}

TEST(the_best_path_takes_nothing_from_a_clean_win) {
    Terminal *terminal = start_today(DAILY);
    TYPE(terminal, CLEARS_DAILY, "100%, first try  ");
    TYPE(terminal, "a", "best path, step");
    TYPE(terminal, "q", "100%, first try  ");
    TYPE(terminal, "t" CLEARS_DAILY, "100%, try 2 (with help)");
    ck_assert(terminal_await_idle(terminal));
    terminal = start("tabuleiro");
    EXPECT(terminal, "grade 5, done");
    EXPECT(terminal, "streak 1, next in 7 h");
    TYPE(terminal, ":calendar\r", "Cleared in one try.");
}

TEST(help_at_another_login_marks_a_try_that_is_under_way) {
    Terminal *first = start_today(DAILY);
    Terminal *second = start(DAILY);
    TYPE(first, "r", "Round: 2");
    TYPE(second, "h", "with help");
    TYPE(first, &CLEARS_DAILY[1], "100%, first try (with help)");
}

TEST(the_shape_tells_tries_apart_and_has_no_step_in_it) {
    ASSERT_HAS(run("printf " CLEARS_DAILY " | " DAILY "=2026-12-25").out,
               "\n+- 2026-12-25 [##=-##_--_=_] 178/178 100%\n");
    ASSERT_HAS(run("printf vrsxcff | " DAILY "=2026-12-25").out, "[#-x.........]");
}

TEST(the_menu_carries_on_with_todays_board_and_a_try_keeps_its_number) {
    Terminal *terminal = start_today(DAILY);
    TYPE(terminal, "r:retry\rrvr", "Round: 4");
    EXPECT(terminal, "try 2");
    Terminal *other = start("mais-ou-menos -s1");
    TYPE(other, "x", "Round: 2");
    ck_assert(terminal_await_idle(terminal) && terminal_await_idle(other));
    ASSERT_HAS(run(DAILY).out, "*Round:  1");
    Terminal *menu = start("tabuleiro");
    EXPECT(menu, "grade 5, begun");
    TYPE(menu, ":the daily board\r", "Round: 4");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    TYPE(menu, ":stop\r", "try 2  ");
}

TEST(the_next_puzzle_is_carried_on_too) {
    Terminal *terminal = start("mais-ou-menos --puzzle=2");
    terminal_send(terminal, strndup(strrchr(run("+- --puzzle=2 --solve").out, ' ') + 1, 2));
    EXPECT(terminal, "Round: 3");
    TYPE(terminal, "qy", "The game is saved");
    terminal = start(PUZZLE);
    TYPE(terminal, CLEARS_PUZZLE, "Board cleared!");
    TYPE(terminal, "n", "Puzzle 2");
    EXPECT(terminal, "Round: 3");
}

TEST(yesterdays_hint_marks_the_try_that_is_carried_on_but_not_the_next) {
    Terminal *terminal = start_today(PUZZLE);
    TYPE(terminal, "hf", "Round: 2");
    TYPE(terminal, "qy", "The game is saved");
    set_time("2026-12-26 09:00");
    terminal = start(PUZZLE);
    EXPECT(terminal, "helped");
    TYPE(terminal, ":retry\r" CLEARS_PUZZLE, "Board cleared!");
    ck_assert_int_eq(stars_after(terminal), 3);
}

TEST(a_hint_helps_the_next_try_at_any_board_even_after_resuming) {
    Terminal *terminal = start("mais-ou-menos -t3 -a --solvable -s1");
    terminal_send(terminal, "h");
    terminal_send(terminal,
                  strndup(strrchr(run("+- -t3 -a --solvable -s1 --solve").out, ' '), 2) + 1);
    TYPE(terminal, "qy", "The game is saved");
    terminal = start("mais-ou-menos --resume");
    TYPE(terminal, ":retry\r", "Round: 1");
    TYPE(terminal, ":stop\r", "You stopped");
    ck_assert(terminal_await_idle(terminal));
    ck_assert_int_eq(count_of(read_file(STATE "/scores"), "hint"), 2);
}

TEST(help_that_the_disk_refused_is_stored_on_leaving) {
    run("mkdir -p " STATE "/progress");
    Terminal *terminal = start_today(DAILY);
    TYPE(terminal, "h", "Not saving your progress");
    run("rmdir " STATE "/progress");
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    EXPECT(start(DAILY), "with help");
}

TEST(a_beginning_that_the_disk_refused_is_stored_with_the_next_step) {
    run("mkdir -p " STATE "/progress");
    Terminal *terminal = start_today(DAILY);
    TYPE(terminal, "r", "Not saving your progress");
    run("rmdir " STATE "/progress");
    TYPE(terminal, "v", "Round: 3");
    ck_assert(terminal_await_idle(terminal));
    ASSERT_HAS(read_file(STATE "/progress"), "began");
}

TEST(a_game_that_ended_while_its_save_failed_is_not_carried_on) {
    set_time(TODAY);
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":the daily board\rr", "Round: 2");
    ck_assert(terminal_await_idle(terminal));
    run("touch " STATE "/finished");
    TYPE(terminal, ":stop\r", "Not saving");
    TYPE(terminal, "q", "Free play");
    TYPE(terminal, ":the daily board\r", "Round: 1");
}

/* Acts as another login that finishes its game just as it is asked to hand it over. */
static void hold_then_remove(const char *id, int ready) {
    SaveSlot slot = slot_new(&store);
    sigset_t takeover;
    int caught;
    sigemptyset(&takeover);
    sigaddset(&takeover, SIGNAL_TAKEOVER);
    sigprocmask(SIG_BLOCK, &takeover, NULL);
    slot_claim(&slot, id, NULL);
    close(ready);
    sigwait(&takeover, &caught);
    run("rm " STATE "/games/*.save");
    _exit(0);
}

TEST(a_game_whose_save_goes_as_it_is_taken_over_starts_afresh) {
    Terminal *terminal = start_today(DAILY);
    TYPE(terminal, "r", "Round: 2");
    TYPE(terminal, "qy", "The game is saved");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    SaveEntry *entries;
    int ready[2];
    ck_assert(store_list(&store, SAVE_DIR_UNFINISHED, &entries) == 1 && pipe(ready) == 0);
    if (fork() == 0) {
        hold_then_remove(entries[0].id, ready[1]);
    }
    close(ready[1]);
    ck_assert_int_eq(read(ready[0], &(char){0}, 1), 0);
    terminal = start(DAILY);
    EXPECT(terminal, "try 2");
    EXPECT(terminal, "Round: 1");
}

TEST(yesterdays_board_says_that_it_is_yesterdays) {
    Terminal *terminal = start_today(DAILY);
    TYPE(terminal, "rv:stop\r", "first try");
    TYPE(terminal, "tr", "Round: 2");
    ASSERT_NOT_SHOWN(terminal, "earlier day");
    TYPE(terminal, "qy", "The game is saved");
    set_time("2026-12-26 09:00");
    terminal = start("tabuleiro");
    EXPECT(terminal, "board of 2026-12-25, round 2");
    TYPE(terminal, "\r", "This is an earlier day's board");
    EXPECT(terminal, "still counts");
    TYPE(terminal, ":retry\r", "Only today's");
    EXPECT(terminal, "2026-12-25");
}

TEST(the_range_is_never_cut_off_in_portuguese) {
    EXPECT(start("LANGUAGE=pt_BR " PUZZLE), "4 + ?  de 0 a 5");
}

TEST(clearing_the_screen_makes_no_other_board) {
    Terminal *terminal = start_today(DAILY " -c");
    TYPE(terminal, "r", "Round: 2");
    TYPE(terminal, "qy", "The game is saved");
    EXPECT(start(DAILY), "Round: 2");
}

TEST(visitors_of_a_kiosk_have_each_their_own) {
    set_time(TODAY);
    Terminal *first = start("tabuleiro --kiosk");
    TYPE(first, "\rAna\r:the daily board\r" CLEARS_DAILY, "first try");
    TYPE(first, "q:mais ou menos\r:puzzle 1\r" CLEARS_PUZZLE, "The next puzzle");
    TYPE(first, "qq", "★ 3/180");
    Terminal *second = start("tabuleiro --kiosk");
    TYPE(second, "\rAna\r\r", "grade 5, new");
    EXPECT(second, "60 puzzles");
    run("rm " STATE "/kiosk/*/progress");
    TYPE(first, ":calendar\r", "Cleared in one try");
    ck_assert_int_ne(access(STATE "/progress", F_OK), 0);
}

TEST(a_script_earns_nothing) {
    ASSERT_HAS(run("printf " CLEARS_PUZZLE " | " PUZZLE).out, "Stars: 3 of 3.");
    run("printf h | " PUZZLE);
    ck_assert_int_ne(access(STATE "/progress", F_OK), 0);
}

/* Records every puzzle from 2 to `last` as cleared. */
static void clear_puzzles_up_to(int32_t last) {
    run("mkdir -p " STATE);
    for (int32_t number = 2; number <= last; number++) {
        const ProgressLine line = {.date = 20261224,
                                   .board = {BOARD_PUZZLE, number},
                                   .points = 1,
                                   .target = 1,
                                   .event = PROGRESS_ENDED_CLEAN};
        ck_assert(progress_add(&store, &line, NULL));
    }
}

TEST_LOOP(the_puzzle_that_completes_a_chapter_or_the_journey_is_celebrated_once, 3) {
    static const int32_t cleared[] = {CHAPTER_LENGTH - 1, CHAPTER_LENGTH, PUZZLE_COUNT};
    static const char *const headlines[] = {"Board cleared!", "Chapter complete!",
                                            "Journey complete!"};
    clear_puzzles_up_to(cleared[_i]);
    Terminal *terminal = start_today(PUZZLE);
    TYPE(terminal, CLEARS_PUZZLE, headlines[_i]);
    EXPECT(terminal, "Enter The next puzzle");
    TYPE(terminal, "t", "h hint");
    TYPE(terminal, CLEARS_PUZZLE, "Board cleared!");
}

TEST(the_daily_board_says_its_goal_until_one_is_cleared) {
    Terminal *terminal = terminal_start(DAILY "=2026-12-25 --plain", 200, 60);
    EXPECT(terminal, "Take every tile, and keep each result from 0 to 10.");
    TYPE(terminal, CLEARS_DAILY, "Every number");
    ck_assert(terminal_await_idle(terminal));
    terminal = terminal_start(DAILY "=2026-12-24 --plain", 200, 60);
    EXPECT(terminal, "You have");
    ASSERT_NOT_SHOWN(terminal, "Take every tile");
}

TEST(a_cleared_puzzle_does_not_hide_the_goal_of_the_daily_board) {
    clear_puzzles_up_to(2);
    EXPECT(start_today(DAILY), "Take every tile");
}

TEST(a_chapter_is_not_celebrated_by_a_try_that_fails) {
    clear_puzzles_up_to(CHAPTER_LENGTH);
    Terminal *terminal = start_today(PUZZLE);
    TYPE(terminal, "f:stop\r", "Enter same board");
    ASSERT_NOT_SHOWN(terminal, "You have cleared");
}
