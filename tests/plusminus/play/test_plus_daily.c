/* The daily board's streak and a puzzle's help across local days, time zones and clocks that
 * jump. */
#include "plusminus/histories.h"

#include "base/clock.h"

/* These zones are written out, so that none needs to be installed. Brazil's summer time began at
 * midnight on 4 November 2018, and ended at midnight on 17 February 2019. */
#define BRAZIL "<-03>3"
#define BRAZIL_2018 "<-03>3<-02>,M11.1.0/0,M2.3.0/0"
#define BRISBANE "<+10>-10"
#define UTC "UTC0"

static void set_zone_and_time(const char *zone, const char *moment_in_utc) {
    setenv("TZ", zone, 1);
    set_time(moment_in_utc);
}

static int number_after(const char *text, const char *label) {
    ASSERT_HAS(text, label);
    return (int)strtol(strstr(text, label) + strlen(label), NULL, 10);
}

/* Returns the streak, and checks that the calendar and the score table agree on it. */
static int streak(void) {
    const int days = number_after(run("echo calendar | tabuleiro").out, "Daily streak: ");
    ck_assert_int_eq(number_after(run("tabuleiro --scores").out, "streak "), days);
    return days;
}

static void play_today(void) {
    const char *path = strrchr(run(DAILY " --solve").out, ' ') + 1;
    Text keys = {0};
    text_printf(&keys, "%c:stop\r", path[0]);
    play_and_leave(DAILY, keys.data, "You stopped");
}

TEST(the_day_and_what_is_left_of_it_are_local) {
    static const struct {
        const char *zone, *moment;
        int32_t date, minutes_left;
    } cases[] = {
        {BRAZIL, "2026-12-26 00:00", 20261225, 3 * 60},
        {BRISBANE, "2026-12-31 22:00", 20270101, 16 * 60},
        {"<+0545>-5:45", "2026-12-25 18:00", 20261225, 15},
        {BRAZIL_2018, "2018-11-04 02:00", 20181103, 60},
        {BRAZIL_2018, "2018-11-04 03:01", 20181104, 23 * 60 - 1},
        {BRAZIL_2018, "2019-02-16 02:01", 20190216, 25 * 60 - 1},
        {BRAZIL_2018, "2019-02-17 01:30", 20190216, 90},
        {BRAZIL_2018, "2019-02-17 02:30", 20190216, 30},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_zone_and_time(cases[i].zone, cases[i].moment);
        ck_assert_int_eq(date_today(), cases[i].date);
        ck_assert_int_eq((date_time_left_today() + MINUTE / 2) / MINUTE, cases[i].minutes_left);
    }
}

TEST(a_stamp_is_read_from_new_and_old_ids) {
    static const char *const ids[][2] = {{"20261225-0330-2de5808828da", "20261225-0330"},
                                         {"20261225+0545", "20261225+0545"},
                                         {"20261225+0000-1", "20261225+0000"},
                                         {"20261225-030012345678", "20261225"},
                                         {"20261325-0300-1", "20000101"},
                                         {"202612251", "20000101"},
                                         {"", "20000101"}};
    char text[DATE_SIZE];
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        const ZonedDate stamp = zoned_date_parse(ids[i][0], (ZonedDate){.date = 20000101});
        ck_assert_str_eq(zoned_date_format(stamp, text), ids[i][1]);
    }
    ck_assert_int_eq(zoned_date_parse(ids[0][0], (ZonedDate){0}).utc_offset, -210);
}

TEST(in_brazil_the_board_stays_until_midnight) {
    set_zone_and_time(BRAZIL, "2026-12-26 00:30");
    Terminal *terminal = start("tabuleiro");
    EXPECT(terminal, "next board in 3 h");
    TYPE(terminal, ":the daily board\rrv:stop\r", "+- 2026-12-25 [▇...........] 10/178");
    EXPECT(terminal, "Daily streak: 1.");
    ASSERT_HAS(run("tabuleiro --scores").out, "seed 20261225, 2026-12-25;");
}

/* The test's own clock says when the program's midnight has come. */
TEST(a_board_opened_before_midnight_counts_though_its_first_step_comes_after) {
    Terminal *terminal;
    do {
        set_zone_and_time(BRAZIL, "2026-12-26 02:59:58");
        terminal = start(DAILY);
    } while (date_today() != 20261225);
    while (date_today() == 20261225) {
        clock_sleep(20);
    }
    TYPE(terminal, "rv:stop\r", "+- 2026-12-25 [");
    EXPECT(terminal, "Daily streak: 1.");
    ck_assert_int_eq(streak(), 1);
}

/* The second time, the game cannot be locked and goes on as a copy under a new name. */
TEST_LOOP(a_try_counts_for_the_day_on_which_it_began_when_it_is_resumed, 2) {
    set_zone_and_time(BRAZIL, "2026-12-26 02:50");
    play_and_leave(DAILY, "r", "Round: 2");
    set_zone_and_time(BRISBANE, "2026-12-26 09:00");
    if (_i == 1) {
        run("for save in " STATE "/games/*.save; do mkdir ${save%%save}lock; done");
    }
    play_and_leave("tabuleiro --resume", "v", "Round: 3");
    play_and_leave("tabuleiro --resume", ":stop\r", "Daily streak: 1.");
    ck_assert_int_eq(number_after(run("tabuleiro --scores").out, "20261225, 2026-12-"), 25);
}

TEST(a_try_with_no_successful_step_extends_no_streak) {
    set_time("2026-12-24 12:00");
    play_today();
    set_time(TODAY);
    play_and_leave(DAILY, ":stop\r", "Daily streak: 1.");
    play_and_leave(DAILY, "e", "Daily streak: 1.");
    ASSERT_HAS(run("echo calendar | tabuleiro").out, "Not in your streak.");
    ck_assert_int_eq(streak(), 1);
    run("mv " STATE "/progress .");
    ck_assert_int_eq(streak(), 1);
    run("mv progress " STATE);
    set_time("2026-12-26 12:00");
    ck_assert_int_eq(streak(), 0);
}

/* The second time, the first step fails and is undone. */
TEST_LOOP(a_successful_step_counts_though_the_points_are_then_lost, 2) {
    set_time(TODAY);
    Terminal *terminal = start(DAILY);
    if (_i == 1) {
        TYPE(terminal, "e", "Final score");
        TYPE(terminal, "u", "must be");
    }
    TYPE(terminal, "rfv", "Final score");
    ck_assert(terminal_await_idle(terminal));
    const History history = stored_history(false);
    ck_assert_int_le(history_record(&history, (BoardId){BOARD_DAILY, 20261225}).best.points, 0);
    ck_assert_int_eq(streak(), 1);
}

/* Stores three UTC days up to 24 December with no successful step, as releases before 2.0.0 did: in
 * the scores alone, or with ids and a progress file too. */
static void install_old_streak(bool has_progress) {
    Text scores = {0};
    Text progress = {0};
    text_add(&scores, "tabuleiro-scores 1\n");
    text_add(&progress, "tabuleiro-progress 1\n");
    for (int day = 22; day <= 24; day++) {
        char id[SAVE_ID_SIZE];
        snprintf(id, sizeof id, "202612%d-2de5808828da", day);
        text_printf(&scores,
                    "2026-12-%d\tmais-ou-menos\t--daily\tpoints\t0\t9\t202612%d\tclean\t\t%s\n",
                    day, day, has_progress ? id : "");
        text_printf(&progress, "2026-12-%d\t--daily=2026-12-%d\t%s\t0\t9\tclean\n", day, day, id);
    }
    run("mkdir -p " STATE);
    write_file(STATE "/scores", scores.data);
    if (has_progress) {
        write_file(STATE "/progress", progress.data);
    }
}

TEST_LOOP(west_of_utc_an_old_streak_may_end_on_tomorrows_board, 2) {
    install_old_streak(_i == 1);
    set_zone_and_time(BRAZIL, "2026-12-24 01:00");
    ck_assert_int_eq(streak(), 3);
    set_time("2026-12-26 01:00");
    ck_assert_int_eq(streak(), 3);
    play_today();
    ck_assert_int_eq(streak(), 4);
}

TEST_LOOP(east_of_utc_an_old_streak_goes_on_past_the_date_that_is_skipped, 2) {
    install_old_streak(_i == 1);
    set_zone_and_time(BRISBANE, "2026-12-25 22:00");
    ck_assert_int_eq(streak(), 3);
    play_today();
    ck_assert_int_eq(streak(), 4);
    set_zone_and_time(BRAZIL, "2026-12-27 12:00");
    ck_assert_int_eq(streak(), 4);
    set_zone_and_time(BRISBANE, "2026-12-27 22:00");
    ck_assert_int_eq(streak(), 0);
}

TEST(a_day_that_was_really_missed_still_ends_an_old_streak) {
    install_old_streak(true);
    set_zone_and_time(BRISBANE, "2026-12-26 22:00");
    ck_assert_int_eq(streak(), 0);
    set_zone_and_time(UTC, "2026-12-26 12:00");
    ck_assert_int_eq(streak(), 0);
    play_today();
    ck_assert_int_eq(streak(), 1);
}

TEST(an_older_releases_try_that_is_under_way_counts_for_its_utc_day) {
    install_old_streak(true);
    run("mkdir " STATE "/games");
    write_file(STATE "/games/20261225-2de5808828da.save",
               "tabuleiro-save 1\ngame mais-ou-menos\noptions --daily=2026-12-25\nmoves r\nend\n");
    set_zone_and_time(BRISBANE, "2026-12-26 22:00");
    play_and_leave("tabuleiro --resume", ":stop\r", "Daily streak: 4.");
}

static bool puzzle_is_helped(const char *zone, const char *moment) {
    set_zone_and_time(zone, moment);
    play_and_leave(PUZZLE, CLEARS_PUZZLE, "Board cleared!");
    return strstr(run("tail -n 1 " STATE "/progress").out, "helped") != NULL;
}

static void take_hint(const char *moment) {
    set_zone_and_time(UTC, moment);
    play_and_leave(PUZZLE, "h", "helped");
}

TEST(help_outlasts_a_change_of_zone_and_a_clock_that_is_set_back) {
    take_hint(TODAY);
    ck_assert(puzzle_is_helped(BRISBANE, TODAY));
    ck_assert(puzzle_is_helped(UTC, "2026-12-24 12:00"));
    ck_assert(puzzle_is_helped(UTC, "2001-01-01 12:00"));
    ck_assert(puzzle_is_helped(UTC, TODAY));
    ck_assert(!puzzle_is_helped(UTC, "2026-12-26 00:01"));
}

TEST(help_under_a_clock_that_was_ahead_lasts_one_more_day) {
    take_hint("2030-01-01 12:00");
    ck_assert(puzzle_is_helped(UTC, TODAY));
    ck_assert(!puzzle_is_helped(UTC, "2026-12-26 12:00"));
}

/* To the program, a hint that gets an earlier date is a clock that has jumped forwards. */
static void backdate_help(void) {
    run("sed -i '/shown/s/2026/2020/g' " STATE "/progress");
}

TEST(a_clock_that_jumps_forwards_does_not_clean_the_next_try_on_that_screen) {
    set_time(TODAY);
    Terminal *terminal = start(PUZZLE);
    TYPE(terminal, "h", "helped");
    backdate_help();
    TYPE(terminal, ":retry\r" CLEARS_PUZZLE, "with no help");
}

TEST(help_at_another_login_marks_a_try_under_way_whatever_its_date) {
    set_time(TODAY);
    Terminal *first = start(PUZZLE);
    Terminal *second = start(PUZZLE);
    TYPE(first, "f", "Round: 2");
    ck_assert(terminal_await_idle(first));
    TYPE(second, "h", "helped");
    backdate_help();
    TYPE(first, &CLEARS_PUZZLE[1], "For the third star");
}

TEST(help_holds_further_west_while_its_date_lasts_there) {
    take_hint(TODAY);
    ck_assert(puzzle_is_helped(BRAZIL, "2026-12-26 01:00"));
}

TEST(help_before_the_first_step_is_stored_once_the_disk_is_back) {
    run("mkdir -p " STATE "/progress");
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":the daily board\rh", "Not saving your progress");
    TYPE(terminal, "q", "Settings");
    run("rmdir " STATE "/progress");
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    ASSERT_HAS(read_file(STATE "/progress"), "shown");
}
