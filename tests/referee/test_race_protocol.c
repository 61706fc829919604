/* Races, spoken to a real referee over bare sockets. */
#include "raw_client.h"
#include "support/races.h"

#include <sys/socket.h>

static int ana;
static int rui;

static int join_as(int member, bool wants_to_race) {
    const int fd = connect_raw("hello 3 own %d\nrace-join 7 %d\n", member, wants_to_race);
    await_race(fd, "race ");
    return fd;
}

/* `settings` are the course, the time limit and the countdown. */
static void open_for_two(const char *settings) {
    add_members(MAX_RACERS + 1);
    ana = connect_raw("hello 3 own 1\nrace-open 7 1 mais-ou-menos %s\n", settings);
    await_race(ana, "race 1 open");
    rui = join_as(2, true);
}

/* Returns the steps that clear the board. */
static char *start_for_two(const char *settings) {
    open_for_two(settings);
    dprintf(ana, "start 1\n");
    await_race(ana, "race 1 running");
    await_race(rui, "race 1 running");
    return best_steps();
}

static void walk(int fd, const char *steps, int from, int to) {
    for (int ply = from; ply < to; ply++) {
        dprintf(fd, "step 1 %d %c\n", ply, steps[ply]);
    }
}

static char *lobby_of(const char *hello) {
    return read_until(connect_raw("%slist\n", hello), "ok\n");
}

TEST(the_board_does_not_exist_until_the_countdown_is_over) {
    open_for_two("grade-2 60000 10000");
    dprintf(ana, "start 1\n");
    ASSERT_LACKS(await_race(ana, "race 1 countdown"), " -s");
    ck_assert_str_eq(sql("SELECT stage, options FROM races"), "countdown|\n");
    expect_refused(rui, "step 1 0 e");
}

TEST(racers_get_one_board_of_the_grade_and_watchers_get_none_until_the_end) {
    open_for_two("grade-4 60000 20");
    const int eva = join_as(3, false);
    dprintf(ana, "start 1\n");
    const char *seed = strstr(await_race(ana, "race 1 running"), " -s");
    ASSERT_HAS(await_race(rui, "race 1 running"), seed);
    ASSERT_LACKS(await_race(eva, "race 1 running"), " -s");
    ASSERT_LACKS(lobby_of("hello 3 own 1\n"), " -s");
    ASSERT_HAS(run("mais-ou-menos --grade=4 %s", seed).out, run("printf 'seed %s'", seed + 3).out);
    dprintf(ana, "end 1\n");
    ASSERT_HAS(await_race(eva, "race 1 over"), seed);
}

TEST(the_others_learn_the_steps_taken_but_neither_points_nor_path_until_the_end) {
    const char *steps = start_for_two("grade-3 60000 0");
    const char *path = run("printf 'P1\\t %c %c\\n'", steps[0], steps[1]).out;
    const char first_step[] = {'\t', ' ', steps[0], '\0'};
    walk(ana, steps, 0, 2);
    read_until(ana, path);
    ASSERT_LACKS(read_until(rui, "racer 0 1 0 2 15 0 0 0 P1\t\n"), first_step);
    ASSERT_LACKS(await_race(connect_raw("hello 3 own 3\nrace-join 7 1\n"), "race 1"), first_step);
    dprintf(ana, "end 1\n");
    ASSERT_HAS(await_race(rui, "race 1 over"), path);
}

TEST(the_best_score_wins_and_time_breaks_a_tie) {
    open_for_two("grade-1 60000 0");
    const int eva = join_as(3, true);
    dprintf(ana, "start 1\n");
    await_race(ana, "race 1 running");
    const char *steps = best_steps();
    walk(eva, steps, 0, 1);
    dprintf(eva, "step 1 1 stop\n");
    read_until(eva, " stop\n");
    walk(rui, steps, 0, 8);
    read_until(ana, "racer 0 1 1 8 8");
    clock_sleep(2 * HUNDREDTH);
    walk(ana, steps, 0, 8);
    await_race(eva, "race 1 over");
    ck_assert_str_eq(sql("SELECT member FROM racers ORDER BY position"), "2\n1\n3\n");
}

TEST(stopping_takes_no_time) {
    const char *steps = start_for_two("grade-3 60000 0");
    walk(ana, steps, 0, 1);
    read_until(ana, "racer 1 1 0 1 15");
    const char *time = sql("SELECT time FROM racers WHERE member = 1");
    clock_sleep(2 * HUNDREDTH);
    dprintf(ana, "step 1 1 stop\n");
    read_until(ana, " stop\n");
    ck_assert_str_eq(sql("SELECT time FROM racers WHERE member = 1"), time);
}

TEST(only_the_next_legal_step_of_a_racer_is_played) {
    const char *steps = start_for_two("grade-3 60000 0");
    expect_refused(ana, "step 1 0 z");
    expect_refused(ana, "step 1 0 hint");
    expect_refused(ana, run("printf 'step 1 1 %c'", steps[0]).out);
    expect_refused(ana, run("printf 'step 2 0 %c'", steps[0]).out);
    expect_refused(join_as(3, true), run("printf 'step 1 0 %c'", steps[0]).out);
    walk(ana, steps, 0, 1);
    dprintf(ana, "step 1 0 stop\nstep 1 1 stop\n");
    expect_refused(ana, run("printf 'step 1 2 %c'", steps[1]).out);
    read_until(rui, "racer 0 1 1 1 15");
    ck_assert_str_eq(sql("SELECT moves FROM racers WHERE moves != ''"),
                     run("echo ' %c stop'", steps[0]).out);
    dprintf(rui, "ask undo\n");
    read_until(rui, "bye protocol");
}

TEST(the_forty_first_racer_can_only_watch) {
    open_for_two("sums-5 60000 0");
    for (int member = 3; member <= MAX_RACERS; member++) {
        join_as(member, true);
    }
    const char *told = await_race(connect_raw("hello 3 own 41\nrace-join 7 1\n"), "race 1 open");
    ASSERT_HAS(told, "notice race-full");
    ck_assert_int_eq(count_of(told, "racer 0 "), MAX_RACERS);
    ASSERT_LACKS(told, "P41");
}

TEST(only_the_organiser_starts_and_ends_a_race_and_it_needs_two) {
    open_for_two("sums-10 60000 0");
    expect_refused(rui, "start 1");
    expect_refused(rui, "end 1");
    dprintf(rui, "enter 0\n");
    read_until(rui, "race 1 open 0 0");
    expect_refused(ana, "start 1");
    expect_refused(ana, "again 1 mais-ou-menos sums-5 1000 0");
    dprintf(ana, "end 1\n");
    read_until(rui, "bye race-closed");
    ck_assert_str_eq(sql("SELECT id FROM races UNION SELECT race FROM racers"), "");
}

TEST(a_racer_stands_in_for_an_absent_organiser_but_cuts_nobody_short) {
    open_for_two("grade-1 60000 0");
    const int eva = join_as(3, true);
    close(ana);
    read_until(rui, "race 1 open 0 1 1 0");
    dprintf(rui, "start 1\n");
    await_race(rui, "race 1 running");
    ASSERT_HAS(lobby_of("hello 3 own 1\n"), "event race 7 mais-ou-menos under-way called 3");
    dprintf(rui, "step 1 0 stop\n");
    expect_refused(rui, "end 1");
    dprintf(eva, "step 1 0 stop\n");
    read_until(rui, " 1 1 1 mais-ou-menos");
    dprintf(rui, "end 1\n");
    await_race(eva, "race 1 over");
}

TEST(the_time_limit_ends_the_race_and_the_next_heat_takes_in_latecomers) {
    open_for_two("grade-1 30 0");
    dprintf(ana, "start 1\n");
    await_race(rui, "race 1 over 30 ");
    expect_refused(rui, "step 1 0 stop");
    const int eva = join_as(3, true);
    join_as(4, false);
    expect_refused(rui, "again 1 mais-ou-menos sums-20 60000 0");
    dprintf(ana, "again 1 mais-ou-menos sums-20 60000 0\n");
    ASSERT_HAS(await_race(eva, "race 2 running"), "--sums=20");
    ck_assert_str_eq(sql("SELECT member FROM racers"), "1\n2\n3\n");
}

TEST(a_killed_referee_loses_no_step_and_its_downtime_counts_for_nobody) {
    const char *steps = start_for_two("grade-3 60000 0");
    walk(ana, steps, 0, 2);
    const char *before = read_until(ana, run("printf 'P1\\t %c %c\\n'", steps[0], steps[1]).out);
    const char *own = strrchr(strndup(before, strlen(before) - 1), '\n');
    kill_referee();
    set_time(run("date -u -d '+10 minutes' '+%%F %%R' | tr -d '\\n'").out);
    ana = connect_raw("hello 3 own 1\nrace-join 7 0\n");
    ASSERT_HAS(await_race(ana, "race 1 running"), own != NULL ? own + 1 : before);
    walk(ana, steps, 2, 15);
    read_until(ana, "racer 1 1 1 15 15");
}

TEST(a_second_login_takes_the_walk_over) {
    start_for_two("grade-3 60000 0");
    const int again = join_as(2, false);
    read_until(rui, "bye replaced");
    dprintf(again, "step 1 0 stop\n");
    read_until(again, " stop\n");
}

TEST(a_full_disk_pauses_the_race_and_nothing_unsaved_is_told) {
    const char *steps = start_for_two("grade-3 60000 0");
    fill_disk(referee_pid(), true);
    walk(ana, steps, 0, 1);
    ASSERT_LACKS(read_until(ana, "notice disk"), "racer ");
    expect_refused(rui, "step 1 0 stop");
    fill_disk(referee_pid(), false);
    ASSERT_HAS(await_race(ana, "race 1 running"), "racer 1 1 0 1 15");
    ck_assert_str_eq(sql("SELECT elapsed - time < 10 FROM races, racers WHERE member = 1"), "1\n");
}

TEST(banned_removed_and_renamed_members_hold_nobody_up) {
    open_for_two("grade-1 60000 0");
    const int eva = join_as(3, true);
    join_as(4, true);
    const int admin = connect_raw(OWN "ban 4 1\n");
    read_until(admin, "ok\n");
    dprintf(ana, "start 1\n");
    ASSERT_LACKS(strstr(await_race(eva, "race 1 running"), "racer 0 1 0 0 8"), "P4");
    dprintf(eva, "step 1 0 stop\n");
    shutdown(eva, SHUT_WR);
    close(rui);
    read_until(eva, NULL);
    dprintf(admin, "rename 3 Eva\nremove 2 force\n");
    dprintf(ana, "step 1 0 stop\n");
    const char *told = await_race(ana, "race 1 over");
    ASSERT_HAS(told, " ?\t stop\n");
    ASSERT_HAS(told, " Eva\t stop\n");
}

TEST(races_are_for_the_club_alone) {
    open_for_two("grade-1 60000 0");
    ASSERT_LACKS(lobby_of(OTHER), "race");
    ASSERT_LACKS(read_until(connect_raw(OTHER "race-join 7 1\n"), "bye protocol"), "P1");
    read_until(connect_raw("hello 3 confined 0\nrace-join 7 1\n"), "bye protocol");
    ASSERT_HAS(await_race(connect_raw(OWN "race-join 7 1\n"), "race 1 open"), " ~");
}

TEST(settings_that_make_no_race_are_refused) {
    static const char *const wrong[] = {
        "logica-chinesa grade-1 1000 0", "mais-ou-menos grade-6 1000 0",
        "mais-ou-menos grade-1 0 0",     "mais-ou-menos grade-1 3600001 0",
        "mais-ou-menos grade-1 1 10001", "mais-ou-menos"};
    add_members(1);
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        read_until(connect_raw(OWN "race-open 7 1 %s\n", wrong[i]), "bye protocol");
    }
}

TEST(a_member_and_the_club_can_open_only_so_many_races) {
    add_members(MAX_RACERS);
    for (int id = 1; id <= 101; id++) {
        const int fd = connect_raw("hello 3 own %d\nrace-open %d 1 mais-ou-menos sums-5 1000 0\n",
                                   (id + 2) / 3, id);
        read_until(fd, id <= 100 ? "race 1 open" : "refused crowded");
        close(fd);
    }
    read_until(connect_raw("hello 3 own 1\nrace-open 200 1 mais-ou-menos sums-5 1000 0\n"),
               "refused too-many-races");
}

TEST(results_keep_no_referee_and_the_next_one_deletes_them_after_an_hour) {
    start_for_two("grade-1 60000 0");
    dprintf(ana, "end 1\n");
    await_race(ana, "race 1 over");
    close(ana);
    close(rui);
    close(keeper);
    await_no_referee();
    sql("UPDATE races SET updated = updated - 55 * 60000");
    ASSERT_HAS(lobby_of(OWN), "event race 7");
    kill_referee();
    sql("UPDATE races SET updated = updated - 6 * 60000");
    ASSERT_LACKS(lobby_of(OWN), "event race");
    ck_assert_str_eq(sql("SELECT id FROM races UNION SELECT race FROM racers"), "");
}

TEST(a_damaged_race_is_logged_and_left_out) {
    start_for_two("grade-1 60000 0");
    kill_referee();
    sql("UPDATE racers SET moves = ' z'");
    ASSERT_LACKS(lobby_of(OWN), "event race");
    ASSERT_HAS(read_file(STATE "/referee.log"), "a race is damaged");
}
