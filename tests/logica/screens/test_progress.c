/* What a person sees during a long solve, and the threads that it takes. Each solve here is far too
 * deep to finish. */
#include "support/support.h"

#include "logica/screens/machine.h"
#include "term/output.h"

#include <fcntl.h>

#define EMPTIES_32 "f5d6c3g5c6c5c4b6f6f7d7e8d8c8b5b4a3b3a4e3d3a5a6e6f4c7e7d2"
#define BAR_END "% "

TEST(the_solve_tool_keeps_its_bar_on_one_row_of_a_narrow_terminal) {
    write_file("game", EMPTIES_32);
    Terminal *terminal = terminal_start("logica-chinesa --solve game", 40, 5);
    EXPECT(terminal, BAR_END "position 1");
    ck_assert(terminal_await_output(terminal, terminal->output.length, BAR_END));
    ck_assert_int_eq(count_of(terminal_screen(terminal), BAR_END), 1);
    terminal_free(terminal);
}

/* Draws a bar with standard error sent to `fd`, either at once or after the delay. */
static void show_progress_on(int fd, bool is_slow) {
    const int original = dup(STDERR_FILENO);
    dup2(fd, STDERR_FILENO);
    progress_show(0, "start");
    if (is_slow) {
        clock_sleep(PROGRESS_DELAY + 1);
        progress_show(0.5, "half");
    }
    progress_clear();
    dup2(original, STDERR_FILENO);
}

TEST(a_bar_is_only_for_slow_work_on_a_terminal_with_no_screen_reader) {
    Terminal *terminal = terminal_create(80, 24);
    const int tty = open(ptsname(terminal->master), O_WRONLY | O_NOCTTY);
    show_progress_on(creat("errors", 0600), true);
    ck_assert_str_eq(read_file("errors"), "");
    show_progress_on(tty, false);
    App app = {.settings = {.screen_reader = true}};
    app_apply_settings(&app);
    show_progress_on(tty, true);
    app.settings.screen_reader = false;
    app_apply_settings(&app);
    show_progress_on(tty, true);
    ck_assert_int_eq(write(tty, "end", 3), 3);
    ck_assert(terminal_await_output(terminal, 0, "end"));
    ck_assert_int_eq(count_of(terminal->output.data, BAR_END), 1);
    ASSERT_HAS(terminal->output.data, "[##########          ]  50% half");
    ASSERT_LACKS(terminal_screen(terminal), "half");
}

static void show_bar(const char *label) {
    progress_show(0, "%s", label);
    clock_sleep(PROGRESS_DELAY + 1);
    progress_show(0, "%s", label);
}

TEST(a_bar_keeps_its_accents_and_is_erased_before_any_message) {
    Terminal *terminal = terminal_create(80, 24);
    const int tty = open(ptsname(terminal->master), O_WRONLY | O_NOCTTY);
    const int original_out = dup(STDOUT_FILENO);
    const int original_err = dup(STDERR_FILENO);
    dup2(tty, STDOUT_FILENO);
    dup2(tty, STDERR_FILENO);
    show_bar("posição");
    say("said\n");
    output_flush();
    show_bar("posição");
    print_error("failed");
    dup2(original_out, STDOUT_FILENO);
    dup2(original_err, STDERR_FILENO);
    EXPECT(terminal, "failed");
    ck_assert_int_eq(count_of(terminal->output.data, BAR_END "posição"), 2);
    ASSERT_LACKS(terminal_screen(terminal), "posição");
}

static void await_threads(pid_t pid, int count) {
    await_true(run("echo 'grep -qx Threads:.%d /proc/%d/status'", count, pid).out);
}

TEST(an_analyst_takes_the_threads_of_each_request) {
    Analyst *analyst = analyst_create((Player){.max_memory = 1});
    AnalysisRequest request = {.board = read_record(EMPTIES_32)->game.now.board, .nodes = 1};
    analyst_start(analyst, request);
    worker_collect(analyst_worker(analyst), true);
    request.nodes = 0;
    request.threads = 3;
    analyst_start(analyst, request);
    await_threads(getpid(), 1 + 3);
    request.threads = 2;
    analyst_start(analyst, request);
    await_threads(getpid(), 1 + 2);
    analyst_destroy(analyst);
}

/* With no moves there is no review, so the threads are the solve's and the main one. */
TEST(the_study_board_shows_a_solve_on_the_threads_asked_for_until_the_player_moves_on) {
    write_file("position", "----------OOO---OXOOX---XOOOOX--XOOXOXO-XOOXXX----XXXO----OOO--- X\n");
    Terminal *terminal = start("logica-chinesa --load=position --threads=3");
    TYPE(terminal, "=", "Solving... ");
    EXPECT(terminal, "%");
    await_threads(terminal->pid, 1 + 3);
    TYPE(terminal, "=", "depth ");
    EXPECT_GONE(terminal, "Solving... ");
    TYPE(terminal, "=", "Press = to stop");
    terminal_send(terminal, ":b2\r");
    EXPECT_GONE(terminal, "Solving... ");
    terminal_free(terminal);
}

TEST(the_analysis_takes_the_threads_once_the_review_has_ended) {
    write_file("game", "----------OOO---OXOOX---XOOOOX--XOOXOXO-XOOXXX----XXXO----OOO--- X b2\n");
    Terminal *terminal = start("logica-chinesa --load=game --threads=5");
    await_threads(terminal->pid, 1 + 5);
    terminal_free(terminal);
}

TEST(line_mode_shows_a_bar_during_a_solve) {
    write_file("game", EMPTIES_32);
    Terminal *terminal = terminal_start("logica-chinesa --plain --load=game", 80, 24);
    TYPE(terminal, "solve\r", "Solving...");
    EXPECT(terminal, " ] ");
    terminal_send(terminal, "\003");
    terminal_wait(terminal);
    ASSERT_LACKS(terminal->output.data, "time allowed");
    terminal_free(terminal);
}

TEST(a_kiosk_studies_on_one_thread_and_the_machine_never_takes_more_unasked) {
    ck_assert(!limits_kiosk.may_use_idle_cores);
    ck_assert_int_eq(team_reviewer_for(&(App){.limits = limits_kiosk}, 0).player.threads, 1);
    ck_assert_int_eq(threads_for_study(&(App){.threads = 1, .limits = limits_none}), 1);
    ck_assert_int_le(machine_for(&(App){.limits = limits_none}).player.threads, 1);
}
