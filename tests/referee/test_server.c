/* When the referee starts and exits, and which peers it disconnects. */
#include "raw_client.h"

#include "referee/server.h"

#include <sys/socket.h>

static long wake_ups(pid_t pid) {
    return strtol(run("awk '/^voluntary/ { print $2 }' /proc/%d/status", (int)pid).out, NULL, 10);
}

TEST(a_solo_game_and_the_front_page_start_no_referee) {
    play_and_leave("mais-ou-menos -s1", "x", "Round: 2");
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":tables\r", "No table is open");
    ck_assert_int_ne(run("ls " STATE "/club.db || ls " STATE "/referee.*").status, 0);
}

TEST(an_account_has_one_referee_which_leaves_with_its_last_client) {
    run("for i in $(seq 12); do logica-chinesa --host=t$i </dev/null >/dev/null 2>>errors & done; "
        "wait");
    ck_assert_str_eq(read_file("errors"), "");
    await_no_referee();
    await_true("! ls -d tabuleiro.* && ! test -h " STATE "/referee.socket");
    ck_assert_str_eq(run("cd " STATE "; stat -c %%a club.db referee.log").out, "600\n600\n");
}

TEST(the_referee_stays_for_another_account_and_sleeps_until_its_database_goes) {
    start_game(0);
    close(host);
    read_until(guest, "state away");
    close(guest);
    await_true("sleep 1.5");
    const long before = wake_ups(referee_pid());
    clock_sleep(SECOND);
    ck_assert_int_gt(before, 0);
    ck_assert_int_le(wake_ups(referee_pid()) - before, 0);
    unlink(STATE "/club.db");
    await_no_referee();
}

TEST(the_referee_stays_for_thirty_days_at_most) {
    start_game(0);
    kill(referee_pid(), SIGTERM);
    await_no_referee();
    setenv("TABULEIRO_TIME_SHIFT", "2600000", 1);
    close(connect_raw(OWN "members 0\n"));
    await_no_referee();
    ck_assert_str_eq(sql("SELECT started FROM games"), "1\n");
}

TEST(the_referee_has_no_terminal_and_none_of_a_visitors_limits) {
    start_new_visitor("Ana");
    const char *limits = run("cat /proc/%d/limits", (int)referee_pid()).out;
    ASSERT_LACKS(limits, " 600 ");
    ASSERT_LACKS(limits, "100663296");
    ck_assert_str_eq(trim(run("ps -o tty= -p %d", (int)referee_pid()).out), "?");
}

TEST(a_build_without_the_referee_says_what_is_missing_and_still_joins) {
    run("mkdir alone; cp \"$(command -v tabuleiro)\" alone");
    ASSERT_HAS(run("alone/tabuleiro logica-chinesa --host=club").err, "built only with SQLite");
    ASSERT_HAS(run("alone/tabuleiro --kiosk").err, "built only with SQLite");
    read_until(connect_raw(OWN OPEN "0 0 \t\n"), "end\n");
    ASSERT_HAS(run("HOME=alone alone/tabuleiro logica-chinesa --join=club").out, "playing White");
}

TEST(a_peer_of_another_version_is_refused) {
    sit_down(0);
    ck_assert_str_eq(read_until(connect_raw("hello 2 play - 0 0\n"), NULL), "bye version 3\n");
    ck_assert_str_eq(read_until(connect_raw("hello 4 new things\n"), NULL), "bye version 3\n");
    expect_done(host, "move 0 f5");
}

TEST(an_idle_referee_makes_way_for_a_newer_program) {
    start_game(0);
    close(host);
    read_until(guest, "state away");
    close(guest);
    await_true("sleep 0.2");
    read_until(connect_raw("hello 4 new things\n"), NULL);
    await_no_referee();
}

TEST(bad_peers_are_dropped_and_the_game_goes_on) {
    static const char *const bad_lines[] = {
        "GET / HTTP/1.1\n",          OTHER "watch club 0\nmove 0 f5\n",
        OTHER "list\nresign\n",      OTHER OPEN "0 0 \t\n",
        OTHER "members 0\n",         OTHER "try AAAAAA\n",
        OTHER "ladder standard 9\n", OWN "open mais-ou-menos x black 0 0 0 \t\n",
        OWN "recode AAAAAAAAAA\n",   OWN "enrol 0 1 AAAAAA Ana\n"};
    sit_down(0);
    for (size_t i = 0; i < COUNT_OF(bad_lines); i++) {
        const char *received = read_until(connect_raw("%sbye\n", bad_lines[i]), NULL);
        ck_assert_msg(strstr(received, "protocol") != NULL && strstr(received, "row") == NULL &&
                          count_of(received, "ok\n") == (strstr(bad_lines[i], "list") != NULL),
                      "%s", bad_lines[i]);
    }
    ck_assert_str_eq(read_until(connect_raw("%9000s", ""), NULL), "");
    ck_assert_str_eq(sql("SELECT count(*) FROM games; SELECT count(*) FROM members"), "1\n0\n");
    expect_done(host, "move 0 f5");
}

TEST(another_account_that_floods_or_says_nothing_is_dropped) {
    Text lines = {0};
    start_game(0);
    for (int i = 0; i < 900; i++) {
        text_add(&lines, "beat\n");
    }
    dprintf(guest, "%s", lines.data);
    ASSERT_HAS(read_until(guest, NULL), "bye protocol");
    const Millis began = clock_now();
    ck_assert_str_eq(read_until(connect_raw(OTHER), NULL), "");
    ck_assert_int_lt(clock_now() - began, 19 * SECOND);
}

TEST(another_user_who_claims_to_be_of_the_account_is_not_trusted) {
    Referee *referee = server_create(".", "club.db", (const GameType *const[]){NULL}, NULL);
    int ends[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    server_add_peer(referee, ends[0], geteuid() + 1);
    dprintf(ends[1], OWN "members 0\n");
    server_poll(referee, NULL, 0, SECOND);
    server_destroy(referee);
    ck_assert_str_eq(read_until(ends[1], NULL), "bye protocol 0\n");
}
