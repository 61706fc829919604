/* A match: its animation on screen, its clocks, hints, and what follows a game. */
#include "support/club.h"

#include "logica/screens/machine.h"
#include "logica/sessions.h"

#define VERSUS "logica-chinesa -0 --black=human --white=machine --level=1 -s4 "

/* A slow save would skip frames, so HOME=/dev/null makes saving fail. Its alert adds one frame. */
TEST_LOOP(the_machines_reply_is_a_move_of_its_own_unless_animation_is_off, 2) {
    Terminal *terminal = start(_i == 0 ? "HOME=/dev/null " VERSUS : VERSUS "--no-animation");
    EXPECT(terminal, "You play Black");
    ck_assert(terminal_await_idle(terminal));
    const size_t from = terminal->output.length;
    TYPE(terminal, " ", "White plays");
    await_square(terminal, "d3", 'X');
    const int frames = count_of(terminal->output.data + from, "\033[5n");
    ck_assert_msg(_i == 0 ? frames > 3 : frames <= 2, "%d frames", frames);
}

TEST(keys_typed_through_an_animation_are_all_played) {
    Terminal *terminal = start(VERSUS);
    terminal_send(terminal, " ");
    EXPECT(terminal, "Black plays d3");
    TYPE(terminal, "x ", "Black plays c4");
    await_save("moves d3 c3 c4");
}

TEST(each_move_adds_the_increment_and_the_options_keep_it) {
    const Session session = session_after("--clock=3,0+2 -s1", "f5 d6 c3");
    Text options = {0};
    ck_assert_int_eq(clocks_left(&session, SIDE_BLACK), 3 * MINUTE + 4 * SECOND);
    ck_assert(clocks_left(&session, SIDE_WHITE) == NEVER);
    session_format_options(&session, &options);
    ASSERT_HAS(options.data, "--white=machine --clock=3,0+2");
}

TEST(a_clock_that_makes_no_sense_is_refused) {
    static const char *const clocks[] = {"3+", "+2", "3+100", "0+2", "3+2+1", "3+2,4", "3+-1"};
    for (size_t i = 0; i < COUNT_OF(clocks); i++) {
        const Run result = run("logica-chinesa --clock=%s", clocks[i]);
        ck_assert_msg(result.status == 2, "%s", clocks[i]);
        ASSERT_HAS(result.err, "3+2");
    }
}

static void resume_with_clocks(const char *options, const char *moves, const char *spent) {
    run("mkdir -p .local/state/tabuleiro/games; printf 'tabuleiro-save 1\\ngame logica-chinesa\\n"
        "options -0 --black=human %s -s1\\nmoves %s\\nclocks %s\\nend\\n' "
        ">.local/state/tabuleiro/games/1.save",
        options, moves, spent);
}

TEST(undo_takes_back_increments_but_never_loses_on_time) {
    const char *out =
        run("echo f5 d6 undo undo redo redo | logica-chinesa --white=human --clock=1+90").out;
    ck_assert_int_eq(count_of(out, "White has 2:30 left") + count_of(out, "White has 2:29 left"),
                     2);
    resume_with_clocks("--white=human --clock=1+90", "f5 d6 c3 d3", "210000 0");
    out = run("echo undo undo undo undo | logica-chinesa --resume").out;
    ASSERT_LACKS(out, "out of time");
    ck_assert_int_eq(count_of(out, "Black has 0:10 left") + count_of(out, "Black has 0:09 left"),
                     3);
}

TEST(undo_at_a_table_never_loses_on_time) {
    run("mkdir guest");
    Terminal *host = start("logica-chinesa --host=club --clock=1+90");
    EXPECT(host, "Waiting for");
    Terminal *guest = start("HOME=guest logica-chinesa --join=club");
    EXPECT(host, "is here");
    terminal_pair(host, guest);
    TYPE(host, ":f5\r", "Black plays f5");
    EXPECT(guest, "Black plays f5");
    TYPE(guest, ":d6\r", "White plays d6");
    terminal_free(host);
    EXPECT(guest, "is away");
    kill(referee_pid(), SIGKILL);
    await_no_referee();
    write_file("stored", sql("SELECT save FROM games"));
    sql(run("echo \"UPDATE games SET save = '$(sed '/^clocks/d; s/^marks/clocks 120000 0\\nmarks/' "
            "stored)'\"")
            .out);
    host = start("tabuleiro --resume");
    EXPECT(guest, "is here");
    EXPECT(host, "0:30");
    terminal_send(host, "u");
    EXPECT(guest, "asks to take back");
    TYPE(guest, "y", "Move undone");
    TYPE(host, ":d3\r", "Black plays d3");
}

/* The terminal answers the frames' status queries late, as it would on a slow link. */
TEST(a_slow_link_gets_no_animation) {
    Terminal *terminal = start(TWO_PEOPLE "-0");
    ck_assert(terminal_await_idle(terminal));
    terminal_send(terminal, "x");
    clock_sleep(900);
    ck_assert(terminal_await_idle(terminal));
    const size_t from = terminal->output.length;
    TYPE(terminal, " ", "Black plays c4");
    await_square(terminal, "c4", 'X');
    ck_assert(terminal_await_idle(terminal));
    ck_assert_int_eq(count_of(terminal->output.data + from, "\033[5n"), 1);
}

TEST(a_timed_machine_has_no_next_level_and_a_set_position_no_rematch) {
    Terminal *terminal = start(VERSUS "--time=0.01");
    TYPE(terminal, ":resign\r", "Rematch");
    ASSERT_NOT_SHOWN(terminal, "Next level");
    terminal = start("logica-chinesa --load=data/screens/position");
    TYPE(terminal, "m\r:resign\r", "Play again");
    ck_assert(terminal_await_idle(terminal)); /* the front page lists what has been saved */
    terminal = start("tabuleiro");
    TYPE(terminal, ":Lógica Chinesa\r", "s/move");
}

TEST(a_person_can_lose_on_time_to_the_machine) {
    resume_with_clocks("--white=machine --clock=1", "f5 d6", "59900 0");
    Terminal *terminal = start("logica-chinesa --resume");
    EXPECT(terminal, "Black ran out of time");
    EXPECT(terminal, "The machine wins");
}

TEST(the_machine_keeps_within_its_clock) {
    const App app = {.threads = 1};
    Machine machine = machine_for(&app);
    Session session = session_after("--clock=1 --time=1000", "f5");
    session.spent[SIDE_WHITE] = 57 * SECOND;
    machine_start(&machine, SEARCH_MOVE, &session);
    machine_free(&machine);
    ck_assert(machine.job.skill.time > 0 && machine.job.skill.time < 3 * SECOND / 30);
    ck_assert_int_eq(machine.job.skill.max_time, machine.job.skill.time);
}

TEST(a_rematch_swaps_sides_and_clocks) {
    Terminal *terminal = start(VERSUS "--clock=9,7");
    TYPE(terminal, ":resign\r", "Rematch, sides swapped");
    TYPE(terminal, "n", "You play White");
    await_save("--black=machine --white=human --clock=7,9 --level=1");
    ASSERT_HAS(run("echo resign rematch | logica-chinesa").out, "White to move");
}

TEST_LOOP(there_is_no_level_above_the_last, 2) {
    Terminal *terminal = start(_i == 0 ? VERSUS "--level=10" : "tabuleiro --kiosk");
    if (_i == 1) {
        TYPE(terminal, ":i am new\rAna\r:Lógica Chinesa\r:a hard game\r:resign\r", "Next level up");
        TYPE(terminal, "+", "level 8");
    }
    TYPE(terminal, ":resign\r", "Review the game");
    ASSERT_NOT_SHOWN(terminal, "Next level up");
}

TEST(space_plays_the_hint) {
    Terminal *terminal = start(TWO_PEOPLE "-0");
    TYPE(terminal, "h", "Hint: ");
    char played[32];
    snprintf(played, sizeof played, "Black plays %.2s",
             strstr(terminal_screen(terminal), "Hint: ") + strlen("Hint: "));
    TYPE(terminal, " ", played);
}

TEST(help_teaches_the_rule_that_is_being_played) {
    ASSERT_HAS(run("echo help | logica-chinesa").out, "Every enclosed line");
    const char *out = run("echo help | logica-chinesa -1").out;
    ASSERT_HAS(out, "Only one enclosed line");
    ASSERT_LACKS(out, "Every enclosed line");
}
