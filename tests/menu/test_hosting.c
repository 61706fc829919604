/* The host's page: "Play with a friend", and --serve at a terminal. */
#include "server/served.h"

#define LISTEN_ON_LOOPBACK "tabuleiro club set listen 127.0.0.1:0"

static Terminal *start_serving(const char *flags) {
    Terminal *host = terminal_start(
        run("printf 'tabuleiro --serve=127.0.0.1:0 --unconfined %s'", flags).out, 80, 40);
    EXPECT(host, "Close the club");
    EXPECT(host, "Nobody is here yet.");
    read_command(terminal_screen(host));
    return host;
}

static void accept_the_risk(Terminal *host) {
    EXPECT(host, "This system cannot confine guests");
    TYPE(host, "q", "Open the club anyway?");
    terminal_send(host, ":yes\r");
}

TEST(from_the_front_page_a_host_opens_a_club_plays_a_friend_and_returns_to_their_own_games) {
    run(LISTEN_ON_LOOPBACK);
    Terminal *host = start("tabuleiro --no-animation");
    TYPE(host, "\r\r:d3\r", "White plays");
    TYPE(host, "qy", "Resume");
    terminal_send(host, ":friend\r");
    if (!system_has_landlock()) {
        accept_the_risk(host);
    }
    EXPECT(host, "Nobody is here yet.");
    read_command(terminal_screen(host));
    Terminal *rui = start_new_guest("Rui");
    EXPECT(host, "Here now: Rui.");
    TYPE(host, "\r:new here\rAna\r", "Ana, your code");
    ASSERT_NOT_SHOWN(host, "Resume");
    ASSERT_NOT_SHOWN(host, "Play with a friend");
    ASSERT_NOT_SHOWN(rui, "Play with a friend");
    meet_at_a_table(host, rui);
    TYPE(rui, ":resign\r", "Your rating: 1338");
    EXPECT(host, "Your rating: 1662");
    TYPE(host, "qqq", "Your club is open");
    TYPE(host, ":enter\r", "You are here as Ana");
    TYPE(host, "qq", "Close the club?");
    TYPE(host, ":yes\r", "after move 2");
    terminal_wait(rui);
    ASSERT_HAS(rui->output.data, "The host has closed the club.");
    ASSERT_LACKS(run("tabuleiro --scores").out, "Rui");
    await_no_referee();
}

TEST_LOOP(the_page_replaces_the_invitation_and_turns_signup_and_chat_off, 2) {
    const bool is_plain = _i == 1;
    Terminal *host = start_serving(is_plain ? "--plain" : "");
    terminal_send(host, is_plain ? "newcomers\rtalk\rreplace\ryes\r"
                                 : ":newcomers\r:talk\r:replace\r:yes\r");
    await_true(run("printf 'test $(tabuleiro club invitation) != %s'", served.invitation).out);
    EXPECT(host, trim(run("tabuleiro club invitation").out));
    ck_assert_str_eq(run("tabuleiro club settings | awk '$2 == \"off\" { print $1 }'").out,
                     "signup\nchat\n");
    TYPE(host, is_plain ? "enter\rnew here\rAna\r" : ":enter\r:new here\rAna\r", "Ana, your code");
}

TEST(renaming_the_host_does_not_close_the_club_and_they_need_no_code_even_with_keys_off) {
    run("tabuleiro club set keys off");
    Terminal *host = start_serving("");
    TYPE(host, "\r:new here\rAna\r", "Ana, your code");
    ck_assert_int_eq(run("tabuleiro club rename Ana Bia").status, 0);
    EXPECT(host, "has changed your name");
    ASSERT_HAS(sign_up_by_script("Rui").out, "Rui, your code");
    TYPE(host, ":enter\r", "You are here as Bia");
}

TEST(the_page_follows_the_administrators_commands_and_keeps_the_command_in_a_small_window) {
    static const int sizes[][2] = {{80, 14}, {50, 24}, {40, 10}, {80, 6}};
    Terminal *host = start_serving("");
    const char *invitation = trim(run("tabuleiro club new-invitation").out);
    EXPECT(host, invitation);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        terminal_resize(host, sizes[i][0], sizes[i][1]);
        EXPECT(host, invitation);
        EXPECT(host, "Enter the club");
    }
}

TEST(the_host_looks_up_a_code_replaces_it_and_bans_from_the_page) {
    Terminal *host = start_serving("");
    TYPE(host, ":members\r", "no members yet");
    Terminal *rui = start_new_guest("Rui");
    TYPE(host, "q:members\r:rui\r:show\r", shown_code(rui));
    TYPE(host, "q\r:ban\r", "banned");
    terminal_wait(rui);
    ASSERT_HAS(rui->output.data, "has banned you");
    TYPE(host, "\r:lift\r\r:replace\r", "The code of Rui is");
    ck_assert_str_eq(sql("SELECT banned, (SELECT count(*) FROM keys) FROM members"), "0|0\n");
    EXPECT(host, trim(sql("SELECT code FROM members")));
}

TEST(closing_the_hosts_terminal_closes_the_club) {
    Terminal *host = start_serving("--idle=600");
    TYPE(host, "\r:new here\rAna\r", "Ana, your code");
    Terminal *rui = start_new_guest("Rui");
    kill(host->pid, SIGHUP);
    ck_assert_int_eq(terminal_wait(host), 0);
    terminal_wait(rui);
    ASSERT_HAS(rui->output.data, "The host has closed the club.");
}

TEST(the_front_page_asks_before_it_serves_without_confinement) {
    hide_landlock();
    run(LISTEN_ON_LOOPBACK);
    Terminal *host = start("tabuleiro");
    TYPE(host, ":friend\r", "This system cannot confine guests");
    TYPE(host, "q", "Open the club anyway?");
    TYPE(host, "\r", "Free play");
    ck_assert_int_ne(access(STATE "/host-key", F_OK), 0);
    terminal_send(host, ":friend\r");
    accept_the_risk(host);
    EXPECT(host, "guests are not confined");
}
