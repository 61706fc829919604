/* What is remembered: stars, tries, help, the calendar, and the file that holds them. */
#include "histories.h"

#include "base/date.h"
#include "base/signals.h"
#include "plusminus/history/history.h"

#include <sys/wait.h>

#define STATE ".local/state/tabuleiro"
#define DAILY "mais-ou-menos --daily"
#define CLEARS_DAILY "rvrsrevefddxvdssefrwxxdsexerwefrdws"
#define PUZZLE "mais-ou-menos --puzzle=1"
#define CLEARS_PUZZLE "fxwddffe"

static const Store store = {.folder = {STATE}};

static int stars_after(Terminal *terminal) {
    ck_assert(terminal_await_idle(terminal));
    const History history = stored_history(false);
    return history_stars(&history, 1);
}

static Terminal *start_today(const char *command) {
    set_time(TODAY);
    return start(command);
}

TEST(dates_know_their_weekdays_and_neighbours) {
    ck_assert(date_weekday(20261225) == 5 && date_weekday(20000229) == 2 &&
              date_weekday(21000301) == 1);
    ck_assert(date_after(20280301, -1) == 20280229 && date_after(20261228, 7) == 20270104);
    ck_assert(date_after_months(20270331, -1) == 20270228 &&
              date_after_months(20270115, -1) == 20261215);
}

TEST(the_stored_sample_opens_whole) {
    run("mkdir -p " STATE "; cp data/stored/1.progress " STATE "/progress");
    const History history = stored_history(false);
    const BoardRecord day = history_record(&history, (BoardId){TRACK_DAILY, 20261225});
    ck_assert(day.tries == 3 && day.best.try_number == 3 && day.best.helped && day.on_its_day);
    ck_assert(history_stars(&history, 1) == 3 && history_stars(&history, 2) == 2 &&
              history_stars(&history, 3) == 1 && history_stars(&history, 4) == 0);
    ck_assert(history_next_puzzle(&history) == 3 && history_next_range(&history) == 10);
    ck_assert(history_streak(&history, (DayStamp){.date = 20261225}) == 2 &&
              history_streak(&history, (DayStamp){.date = 20261226}) == 2 &&
              history_streak(&history, (DayStamp){.date = 20261227}) == 0);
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
               " 1. First steps, 3×3, grade 1: 3 of 3 stars\n");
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

TEST(the_menu_turns_to_the_new_board_at_midnight) {
    Terminal *terminal = start_today(DAILY);
    TYPE(terminal, CLEARS_DAILY, "Days in a row");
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
    const char *out = run("printf 'calendar\\n26 2027-01-01 32\\n' | tabuleiro").out;
    ASSERT_HAS(out, "Cleared on try 2.\nDays in a row: 1.");
    ck_assert_int_eq(count_of(out, "That day has not come yet."), 2);
    ASSERT_HAS(out, "Type a day from 1 to 31");
    run("printf '2026-11-03\\tmais-ou-menos\\t--daily\\tpoints\\t9\\t9\\t20261102\\thint\\t\\n' "
        ">>" STATE "/scores");
    ASSERT_HAS(run("printf 'calendar\\nearlier\\n' | tabuleiro").out,
               "2 November: Cleared in one try, with help.");
    terminal = start(DAILY "=2026-11-02");
    EXPECT(terminal, "try 2, with help");
}

static History history_of(const char *progress, const char *scores, const char *player) {
    run("mkdir -p " STATE "; printf 'tabuleiro-progress 1\n%s' >" STATE "/progress", progress);
    run("printf 'tabuleiro-scores 1\n%s' >" STATE "/scores", scores);
    return stored_history(player[0] != '\0');
}

#define THAT_DAY ((BoardId){TRACK_DAILY, 20261220})
#define LINE(date, rest) date "\t--daily=2026-12-20\t" rest "\n"
#define SCORE(player, id)                                                                          \
    "2026-12-20\tmais-ou-menos\t--daily\tpoints\t9\t9\t20261220\tclean\t" player "\t" id "\n"

TEST(a_board_played_late_is_no_part_of_a_streak_and_the_earliest_best_stands) {
    const History history = history_of(
        LINE("2026-12-21", "a\t9\t9\tclean") LINE("2026-12-21", "b\t9\t9\tclean"), "", "");
    ck_assert_int_eq(history_streak(&history, (DayStamp){.date = 20261221}), 0);
    ck_assert_int_eq(history_record(&history, THAT_DAY).best.try_number, 1);
}

TEST(a_score_ends_a_try_that_the_file_only_saw_begin) {
    const History history =
        history_of(LINE("2026-12-20", "a\t1\t9\tclean") LINE("2026-12-20", "b\t1\t9\tbegan"),
                   SCORE("", "b"), "");
    const BoardRecord record = history_record(&history, THAT_DAY);
    ck_assert(record.tries == 2 && record.best.try_number == 2 && try_cleared(record.best));
}

TEST(a_visitors_old_score_counts_as_a_try) {
    const History history = history_of("", SCORE("Ana", ""), "Ana");
    ck_assert_int_eq(history_record(&history, THAT_DAY).tries, 1);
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

/* As a login would that ends its game just as it is asked for it. */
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
    ck_assert(store_list(&store, SHELF_UNFINISHED, &entries) == 1 && pipe(ready) == 0);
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
    TYPE(first, "q:mais ou menos\r\r" CLEARS_PUZZLE, "The next puzzle");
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

TEST(many_logins_at_once_lose_no_line) {
    enum { LOGINS = 6 };
    for (int login = 0; login < LOGINS; login++) {
        if (fork() == 0) {
            for (int puzzle = 1 + login; puzzle <= 60; puzzle += LOGINS) {
                progress_add(&store,
                             &(ProgressLine){
                                 20261225, {TRACK_PUZZLE, puzzle}, "", 9, 9, HAPPENED_ENDED_CLEAN},
                             NULL);
            }
            _exit(0);
        }
    }
    while (wait(NULL) > 0) {
    }
    const History history = stored_history(false);
    ck_assert_int_eq(history_all_stars(&history), 180);
}

TEST(a_line_that_was_cut_short_is_named_and_the_rest_count) {
    run("mkdir -p " STATE);
    write_file(STATE "/progress",
               "tabuleiro-progress 1\r\n2026-12-20\t--puzzle=2\ta\t9\t9\tclean \r\n"
               "2026-12-20\t--puzzle=3\tb\t9\t9\tcle");
    Terminal *terminal = start(PUZZLE);
    TYPE(terminal, CLEARS_PUZZLE, "Board cleared!");
    ck_assert(terminal_await_idle(terminal));
    const char *out = run("echo mais ou menos | tabuleiro").out;
    ASSERT_HAS(out, "progress:3: a damaged line was passed over");
    ASSERT_HAS(out, "6 of 180 stars. Next: puzzle 3.");
}

TEST(a_line_must_name_a_board_and_a_possible_score) {
    static const char *const bad[] = {"--puzzle=61\ta\t9\t9", "--daily\ta\t9\t9",
                                      "--size=3\ta\t9\t9", "--puzzle=1\ta\t10\t9",
                                      "--puzzle=1\ta\t0\t0"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        Text text = {0};
        text_printf(&text, "2026-12-20\t%s\tclean", bad[i]);
        ck_assert_msg(!progress_line_parse(text.data, &(ProgressLine){0}), "%s", bad[i]);
    }
}

TEST(a_newer_file_is_left_alone_and_the_stars_wait_for_the_disk) {
    run("mkdir -p " STATE);
    write_file(STATE "/progress", "tabuleiro-progress 2\n");
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":mais ou menos\r\r" CLEARS_PUZZLE, "Board cleared!");
    EXPECT(terminal, "Not saving your progress: written by a newer Tabuleiro");
    TYPE(terminal, "q", "0 of 180");
    ck_assert_str_eq(read_file(STATE "/progress"), "tabuleiro-progress 2\n");
    run("rm " STATE "/progress");
    TYPE(terminal, "q", "★ 3/180");
}
