/* Whole races, in real terminals. */
#include "referee/raw_client.h"
#include "server/served.h"
#include "support/races.h"

#define RUNNING "UPDATE races SET stage = 'running'; UPDATE racers SET moves = '' WHERE member = 1;"
#define OF_SUMS                                                                                    \
    "UPDATE races SET stage = 'running', course = 'sums-5', options = '--sums=5 -s1';"             \
    "UPDATE racers SET moves = ' stop'; UPDATE racers SET moves = '' WHERE member = 1;"
#define LOG_IN "have a code\nAAAAAA\n"

/* From the front page, opens a race of grade 1 that has no countdown. */
static void open_race(Terminal *organiser) {
    TYPE(organiser, ":race\r:start a race\r", "Countdown");
    terminal_send(organiser, "\033[B\033[D\033[D:countdown\r0\r");
    TYPE(organiser, ":open it\r", "A race needs two");
}

static void enter_race(Terminal *racer) {
    TYPE(racer, ":race\r", "'s race");
    TYPE(racer, "\r", "Waiting for the start");
}

/* Ana returns to the stored race. */
static Terminal *start_walk(const char *change) {
    set_time(TODAY);
    store_race(".", change);
    Terminal *ana = start(KIOSK);
    TYPE(ana, ":have a code\rAAAAAA\r:race\r:1\r", "30 min left");
    return ana;
}

/* While a player's program is suspended, the referee is killed and the stored race changes. */
static void change_behind_back(Terminal *player, const char *change) {
    kill(player->pid, SIGSTOP);
    kill_referee();
    sql(change);
    kill(player->pid, SIGCONT);
}

static void race_to_the_results(Terminal *ana, Terminal *rui) {
    terminal_pair(ana, rui);
    open_race(ana);
    enter_race(rui);
    EXPECT(ana, "Racers: 2");
    TYPE(ana, ":go\r", "Round: 1");
    EXPECT(rui, "Round: 1");
    ASSERT_NOT_SHOWN(rui, "seed");
    const char *steps = best_steps();
    TYPE(rui, steps, "Watch the others");
    EXPECT(ana, "8/8 ★");
    ASSERT_NOT_SHOWN(ana, "╲");
    TYPE(rui, "\t", "shown at the end");
    TYPE(ana, steps, "Rui wins the race!");
    EXPECT(ana, "Time broke the tie. Your place: 2 of 2.");
    EXPECT(rui, "You win the race!");
    EXPECT(rui, "2. Ana");
    TYPE(ana, "n", "Round: 1");
    EXPECT(rui, "Round: 1");
}

TEST(two_members_race_and_race_again) {
    race_to_the_results(start_new_visitor("Ana"), start_new_visitor("Rui"));
    ck_assert_str_eq(sql("SELECT * FROM scores"), "");
    ASSERT_LACKS(run("find " STATE " -name '*.save'").out, "save");
}

TEST(confined_guests_race) {
    serve("");
    race_to_the_results(start_new_guest("Ana"), start_new_guest("Rui"));
    stop_serving(SIGTERM);
}

TEST(a_teacher_who_owns_the_account_watches_and_ends_the_race) {
    Terminal *ana = start_new_visitor("Ana");
    Terminal *rui = start_new_visitor("Rui");
    Terminal *teacher = start("tabuleiro --no-animation");
    TYPE(teacher, ":tables\r:start a race\r", "Countdown");
    ASSERT_NOT_SHOWN(teacher, "$");
    TYPE(teacher, ":countdown\r0\r:you race\r:open it\r", "You will watch");
    enter_race(ana);
    enter_race(rui);
    TYPE(rui, "q", "Start a race");
    EXPECT(teacher, "Racers: 1");
    TYPE(rui, ":1\r", "Waiting for the start");
    EXPECT(teacher, "Racers: 2");
    TYPE(teacher, ":go\r", "0/15");
    EXPECT(ana, "Round: 1");
    TYPE(ana, strndup(best_steps(), 1), "Round: 2");
    EXPECT(teacher, "1/15");
    TYPE(rui, "?", "Stay in range");
    TYPE(teacher, "k:end it\r", "Ana wins the race!");
    EXPECT(rui, "Your place: 2 of 2.");
}

TEST(a_walk_has_no_help) {
    Terminal *ana = start_walk(RUNNING);
    TYPE(ana, "d", "Round: 2");
    static const char *const asked[] = {"h", "u", ":retry\r", ":review\r", ":redo\r"};
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        TYPE(ana, asked[i], "not allowed in a race");
        TYPE(ana, ":race\r", "Rui: 24 of 24 steps, finished.");
    }
    TYPE(ana, "3", "makes digits directions");
    EXPECT(ana, "Round: 2");
}

TEST(a_wrong_sum_is_not_explained) {
    Terminal *ana = start_walk(OF_SUMS);
    TYPE(ana, "2h", "not allowed in a race");
    TYPE(ana, "4\r", "Not 4. Try again.");
    ASSERT_NOT_SHOWN(ana, "▼");
    TYPE(ana, "5\r", "1/10");
}

TEST(a_racer_comes_back_to_their_walk_and_outlives_the_referee) {
    Terminal *ana = start_walk(RUNNING);
    TYPE(ana, "dv", "2/24");
    kill(ana->pid, SIGKILL);
    ana = start_returning_visitor("AAAAAA");
    EXPECT(ana, "race");
    TYPE(ana, ":race\r:1\r", "Round: 3");
    const pid_t referee = referee_pid();
    kill(referee, SIGSTOP);
    TYPE(ana, "e", "Round: 4");
    kill(referee, SIGKILL);
    EXPECT(ana, "3/24");
    ck_assert_str_eq(sql("SELECT moves FROM racers WHERE member = 1"), " d v e\n");
}

TEST(a_walk_closes_when_the_next_heat_has_begun_without_its_racer) {
    Terminal *ana = start_walk(RUNNING);
    change_behind_back(ana, "UPDATE races SET heat = 2; UPDATE racers SET moves = '';"
                            "DELETE FROM racers WHERE member = 1");
    EXPECT(ana, "You will be in the next race.");
}

TEST(a_walk_that_differs_from_the_referees_is_replaced) {
    Terminal *ana = start_walk(RUNNING "UPDATE racers SET moves = ' d v r' WHERE member < 3");
    TYPE(ana, ":stop\r", "Watch the others");
    change_behind_back(ana, "UPDATE racers SET moves = ' d v r s' WHERE member = 1");
    EXPECT(ana, "Round: 5");
}

TEST(the_answer_to_calling_a_race_off_does_not_end_it_once_it_has_started) {
    set_time(TODAY);
    store_race(".", "UPDATE races SET stage = 'open'; UPDATE racers SET moves = '';"
                    "DELETE FROM racers WHERE member = 1");
    Terminal *ana = start(KIOSK);
    TYPE(ana, ":have a code\rAAAAAA\r:race\r:1\r", "Start the race when");
    TYPE(ana, "k", "Call the race off?");
    change_behind_back(ana,
                       "UPDATE races SET stage = 'running', options = '-t5 -a --solvable -s105'");
    /* The question hides the race, but Rui stops leading it when Ana is back. */
    const int rui = connect_raw("hello 3 own 3\nrace-join 7 1\n");
    read_until(rui, " 1 0 0 mais-ou-menos");
    expect_refused(rui, "end 1");
    TYPE(ana, "\033[B", "► Call it off");
    terminal_send(ana, "\r");
    EXPECT_GONE(ana, "Call the race off?");
    TYPE(ana, "k", "End the race now?");
    ASSERT_HAS(read_until(connect_raw(OWN "list\n"), "ok\n"), "under-way");
}

TEST(no_step_is_taken_while_the_disk_is_full) {
    Terminal *ana = start_walk(RUNNING);
    fill_disk(referee_pid(), true);
    TYPE(ana, "d", "cannot save");
    terminal_send(ana, "v");
    EXPECT_GONE(ana, "cannot save");
    fill_disk(referee_pid(), false);
    EXPECT(ana, "The race goes on.");
    EXPECT(ana, "1/24");
    EXPECT(ana, "Round: 2");
}

TEST(a_person_in_line_mode_races_a_script_from_the_form_to_the_paths) {
    Terminal *ana = terminal_start(KIOSK "--plain", 80, 24);
    terminal_send(ana, "new here\rAna\rrace\rstart a race\rcountdown\r0\ropen it\r");
    EXPECT(ana, "Entered: Ana.");
    write_file("rui", "new here\nRui\nrace\nana\n:stop\npaths\n");
    run("(" KIOSK "<rui >out; touch ended) >/dev/null 2>&1 &");
    EXPECT(ana, "Rui has entered.");
    TYPE(ana, "go\r", "Round:  1");
    TYPE(ana, best_steps(), "You win the race!");
    await_true("test -f ended");
    ASSERT_HAS(read_file("out"), "Ana wins the race!\n1. Ana: ");
    ASSERT_HAS(read_file("out"), "2. Rui: 0 of ");
    ck_assert_int_eq(count_of(read_file("out"), "The paths:\n1. Ana         2. Rui\n"), 2);
    ck_assert_int_eq(count_of(read_file("out"), "seed"), 0);
}

TEST(line_mode_numbers_the_tiles_of_each_path) {
    set_time(TODAY);
    store_race(".", "");
    const char *out = run("printf '" LOG_IN "race\n1\npaths\n' | " KIOSK).out;
    ASSERT_HAS(out, "2. Ana: 115 of 115 points, in 1:32.60.\n");
    ASSERT_HAS(out, "Paths 1 to 4 of 5:\n1. Rui           2. Ana ");
    ASSERT_HAS(out, "Path 5 of 5:\n5. Eva\n 0  .  .  .  .\n 1  4  3  .  .\n .  2  x  .  .\n");
}

TEST(a_screen_reader_gets_sentences_and_no_word_is_tried_as_steps) {
    set_time(TODAY);
    store_race(".", RUNNING);
    const char *out =
        run("printf '" LOG_IN "race\n1\ndv\nd v\nrace\nstop\n' | " KIOSK "--screen-reader").out;
    ASSERT_HAS(out, "put a space between steps");
    ASSERT_HAS(out, "Rui: 24 of 24 steps, finished.");
    ASSERT_HAS(out, "Ana: 2 of 24 steps.");
    ASSERT_HAS(out, "Rui wins the race!");
    ASSERT_HAS(out, "Rui: down, ");
    ck_assert_str_eq(sql("SELECT moves FROM racers WHERE member = 1"), " d v stop\n");
}
