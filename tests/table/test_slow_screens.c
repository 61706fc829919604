/* Slow games, as their players see them. */
#include "tables.h"

TEST(two_users_play_a_slow_game_without_ever_meeting) {
    open_club("--days=3");
    EXPECT(host, "You can leave");
    terminal_send(host, "q");
    ck_assert_int_eq(terminal_wait(host), 0);
    ASSERT_HAS(run(GUEST "logica-chinesa --join=club").out, "is not here, and need not be");
    ASSERT_HAS(run("echo f5 | " GUEST "logica-chinesa --join=club").out, "It is not your turn");
    host = start("tabuleiro --no-animation");
    EXPECT(host, "Your move against");
    TYPE(host, ":tables\r", "It is your move against");
    TYPE(host, "\r", "You have 2 days 23 h for this move");
    TYPE(host, ":f5\r", " h to move");
    ASSERT_HAS(sql("SELECT save FROM games"), "moves f5\n");
    TYPE(host, "q", "You are waiting for");
    TYPE(host, "q", "one is open");
    ASSERT_HAS(run("echo d6 | " GUEST "logica-chinesa --join=club").out, "plays d6");
    EXPECT(host, "Your move against");
    run("echo resign | " GUEST "logica-chinesa --join=club");
    EXPECT(host, "has ended");
    TYPE(host, ":tables\r", " over ");
    TYPE(host, "\r", "You win!");
    await_save("resign-white");
    ck_assert_int_eq(count_of(saves(), "tabuleiro-save"), 1);
    TYPE(host, "q", "No table is open");
}

TEST(days_and_clocks_exclude_each_other) {
    ASSERT_HAS(run("logica-chinesa --host=a --days=2 --clock=5").err,
               "--days is not allowed with --clock");
    ASSERT_HAS(run("logica-chinesa --host=a --days=2 --away=5").err,
               "--days is not allowed with --away");
    ASSERT_HAS(run("logica-chinesa --days=2").err, "--host");
    Terminal *ana = start_new_visitor("Ana");
    TYPE(ana, ":tables\r:host\r", "10+5");
    TYPE(ana, ":days\r2\r", "no clocks");
    TYPE(ana, ":clocks\r5\r", "a live game");
}

TEST(the_front_page_names_every_opponent_who_waits_for_a_move) {
    Terminal *ana = start_new_visitor("Ana");
    for (int i = 0; i < 6; i++) {
        run("printf 'new here\\nP%d\\ntables\\nchallenge Ana\\ndays\\n1\\nyour side\\nopen it\\n' "
            "| " KIOSK,
            i);
        read_until(connect_raw("hello 3 own 1\njoin club%d\n", i + 2), "end\n");
    }
    TYPE(ana, ":scores\rq", "your move in 6 games");
    EXPECT(ana, "Your move against P0, P1, P2, P3 and 2 more");
}

/* Runs a member's visit in line mode. */
static char *visit(const char *name, const char *lines) {
    return run("printf 'have a code\\n%s\\n%s' | " KIOSK, code_of_member(name), lines).out;
}

static void have_ana_challenge_rui(void) {
    run("printf 'new here\\nRui\\n' | " KIOSK);
    run("printf 'new here\\nAna\\ntables\\nchallenge Rui\\ndays\\n1\\nopen it\\n' | " KIOSK);
}

TEST(a_challenger_is_told_once_that_the_challenge_was_declined) {
    have_ana_challenge_rui();
    ASSERT_HAS(visit("Ana", "tables\\n"), "Your challenge waits for Rui");
    ASSERT_HAS(visit("Ana", "tables\\n1\\n"), "Waiting for Rui");
    ASSERT_HAS(visit("Ana", "tables\\ndecline 1\\n"), "keeps no seat for you");
    ASSERT_HAS(visit("Rui", "tables\\ndecline\\n"), "You have declined to play Ana");
    await_no_referee();
    ASSERT_LACKS(visit("Rui", ""), "declined");
    ASSERT_HAS(visit("Ana", ""), "Rui has declined your challenge. Choose Tables.");
    ASSERT_HAS(visit("Ana", "tables\\n"), "Rui has declined your challenge.\n");
    ASSERT_LACKS(visit("Ana", ""), "declined");
}

TEST(a_host_who_waits_at_the_table_sees_a_challenge_declined) {
    Terminal *rui = start_new_visitor("Rui");
    Terminal *ana = start_new_visitor("Ana");
    TYPE(ana, ":tables\r:challenge Rui\r:open it\r", "Waiting for Rui");
    TYPE(rui, ":tables\r", "# decline");
    TYPE(rui, "#", "No table is open");
    EXPECT(ana, "Your invitation was declined");
    ck_assert_str_eq(sql("SELECT count(*) FROM notices"), "0\n");
}

TEST(a_slow_game_that_is_aborted_leaves_a_notice_and_no_save) {
    have_ana_challenge_rui();
    visit("Rui", "tables\\n1\\n");
    Terminal *ana = start_returning_visitor(code_of_member("Ana"));
    TYPE(ana, ":tables\r", "It is your move against Rui");
    TYPE(ana, "\r", "for this move");
    TYPE(ana, ":f5\r", "Rui has");
    TYPE(ana, "qq", "The daily board");
    visit("Rui", "tables\\n1\\nresign\\n");
    EXPECT(ana, "Rui has aborted your game");
    TYPE(ana, ":tables\r", "While you were away");
    ck_assert_str_eq(sql("SELECT count(*) FROM notices"), "1\n");
    TYPE(ana, "q", "No table is open");
    TYPE(ana, "q", "You are here as Ana");
    ck_assert_str_eq(run("grep -rl tabuleiro-save " STATE "/kiosk").out, "");
}
