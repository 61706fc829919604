/* A table whose player or referee is missing: aborting, frozen connections, the allowance,
 * adjourning, and a referee that is killed, suspended or out of disk space. */
#include "tables.h"

TEST(no_clock_runs_until_both_have_moved) {
    sit_down("--clock=1");
    terminal_settle(host, 1200);
    play(host, "f5");
    terminal_settle(guest, 1200);
    ck_assert_int_eq(count_of(terminal_screen(guest), "1:00"), 2);
    play(guest, "d6");
    EXPECT(guest, "0:59");
    ck_assert_int_eq(stored_number("clocks", 3), 0);
}

TEST_LOOP(a_guest_who_goes_before_both_have_moved_frees_the_seat_and_leaves_nothing, 4) {
    static const char *const ways[] = {"qy", "#", ":resign\r", NULL};
    sit_down("--clock=5");
    play(host, "f5");
    if (ways[_i] != NULL) {
        terminal_send(guest, ways[_i]);
    } else {
        terminal_free(guest);
    }
    EXPECT(host, "aborted");
    EXPECT(host, "Waiting for a second player");
    await_true("! ls " STATE "/*/*.save guest/" STATE "/*/*.save 2>/dev/null | grep .");
    run("mkdir third");
    terminal_pair(host, start("HOME=third logica-chinesa --join=club"));
    EXPECT(host, "is here");
    play(host, "d3");
    ASSERT_HAS(run("tabuleiro --scores").out, "No scores yet");
}

TEST(a_host_can_send_away_a_guest_who_never_moves) {
    sit_down("");
    TYPE(host, "=", "both players have moved");
    TYPE(host, "#", "Waiting for a second player");
    EXPECT(guest, "aborted");
}

TEST(a_host_who_goes_before_both_have_moved_closes_the_table_and_keeps_no_save) {
    sit_down("");
    play(host, "f5");
    TYPE(host, "q", "That aborts it");
    terminal_send(host, "y");
    ck_assert_int_eq(terminal_wait(host), 0);
    EXPECT(guest, "aborted");
    ASSERT_LACKS(host->output.data, "--resume");
    ck_assert_str_eq(saves(), "");
    await_no_referee();
    ck_assert_str_eq(sql("SELECT count(*) FROM games"), "0\n");
}

TEST(the_save_of_a_player_who_was_killed_in_an_aborted_game_goes_when_it_is_resumed) {
    sit_down("--seat=white");
    play(guest, "f5");
    terminal_free(guest);
    EXPECT(host, "aborted");
    EXPECT(resume_guest(), "no longer has this game");
    leave(guest);
    ASSERT_HAS(run(GUEST "tabuleiro --resume").err, "no unfinished game");
}

TEST(a_players_save_is_written_before_their_first_move_is_sent) {
    sit_down("");
    play(host, "f5");
    kill(referee_pid(), SIGSTOP);
    terminal_send(guest, ":d6\r");
    ck_assert(terminal_await_idle(guest));
    terminal_free(guest);
    kill(referee_pid(), SIGCONT);
    EXPECT(host, "is away");
    terminal_pair(host, resume_guest());
    EXPECT(host, "is here");
    play(host, "c3");
}

/* A terminal that the test does not read answers no query. The frozen player is the one to move. */
TEST_LOOP(a_frozen_connection_is_a_disconnection_and_costs_allowance_not_clock, 2) {
    const bool host_freezes = _i == 0;
    start_game(host_freezes ? "--clock=1" : "--clock=1 --seat=white");
    Terminal *frozen = host_freezes ? host : guest;
    Terminal *other = frozen->neighbour;
    const Millis began = clock_now();
    EXPECT(frozen, "0:5");
    terminal_unpair(frozen);
    const Millis froze = clock_now();
    EXPECT(other, "is away. The clocks are stopped");
    EXPECT(other, "away 2:5");
    ck_assert_int_lt(stored_number("clocks", 2), froze - began + 2 * SECOND);
    terminal_pair(host, guest);
    EXPECT(frozen, "You were cut off");
    EXPECT(frozen, "left: 2:5");
    EXPECT(other, "is here");
    ck_assert_int_ge(stored_number("player1", 2), 5 * SECOND);
    play(frozen, "c3");
}

TEST(a_terminal_that_answers_no_query_is_not_taken_to_be_frozen) {
    open_club("--clock=1");
    guest = terminal_start(GUEST "logica-chinesa --join=club", 80, 24);
    guest->mute = true;
    terminal_pair(host, guest);
    EXPECT(host, "is here");
    play(host, "f5");
    play(guest, "d6");
    EXPECT(host, "0:52");
    ASSERT_LACKS(host->output.data, "away");
}

/* The loser cannot escape by leaving, with clocks or without. */
TEST_LOOP(the_win_can_be_claimed_only_once_the_allowance_is_used, 4) {
    start_game(_i < 2 ? "--clock=5 --away=0:03" : "--away=0:03");
    const bool host_goes = _i % 2 == 0;
    Terminal *stayer = host_goes ? guest : host;
    TYPE(stayer, "!", "That is for when your opponent leaves");
    terminal_free(stayer->neighbour);
    EXPECT(stayer, "is away");
    TYPE(stayer, "!", "Not yet.");
    EXPECT(stayer, "or keep waiting");
    ASSERT_NOT_SHOWN(stayer, "Not yet.");
    TYPE(stayer, "!", "stayed away too long.");
    leave(stayer);
    Terminal *loser = host_goes ? resume_host() : resume_guest();
    EXPECT(loser, "stayed away too long.");
    EXPECT(loser, "0 won, 1 lost");
    EXPECT(loser, "ended while you were away");
    leave(loser);
    ASSERT_HAS(run("tabuleiro --resume").err, "no unfinished game");
    ASSERT_HAS(run(GUEST "tabuleiro --resume").err, "no unfinished game");
    await_no_referee();
}

TEST(a_player_who_keeps_waiting_plays_on_but_the_allowance_stays_used) {
    start_game("--clock=5 --away=0:01");
    terminal_free(guest);
    EXPECT(host, "or keep waiting");
    terminal_pair(host, resume_guest());
    EXPECT(host, "is here");
    TYPE(host, "!", "That is for when");
    play(host, "c3");
    terminal_free(guest);
    EXPECT(host, "is away");
    ASSERT_HAS(terminal_screen(host), "away 0:00");
}

TEST_LOOP(a_game_that_both_have_left_waits_for_both_and_cannot_be_claimed, 2) {
    start_game("--clock=5 --away=0");
    if (_i == 0) {
        TYPE(host, "p", "to answer.");
        EXPECT(guest, "offers to adjourn");
        TYPE(guest, "y", "is adjourned");
        EXPECT(host, "--resume");
    } else {
        leave(guest);
        EXPECT(host, "or keep waiting");
    }
    leave(host);
    EXPECT(resume_host(), "waits until both players are back");
    TYPE(host, "!", "That is for when");
    terminal_pair(host, resume_guest());
    EXPECT(host, "is here");
    play(host, "c3");
}

TEST_LOOP(a_player_who_was_away_learns_that_the_other_resigned_and_left, 2) {
    start_game("");
    Terminal *stayer = _i == 0 ? host : guest;
    terminal_free(stayer->neighbour);
    EXPECT(stayer, "is away");
    TYPE(stayer, ":resign\r", "resigns");
    leave(stayer);
    Terminal *winner = _i == 0 ? resume_guest() : resume_host();
    EXPECT(winner, "resigns");
    EXPECT(winner, "1 won, 0 lost");
    ASSERT_NOT_SHOWN(winner, "is away");
}

TEST(a_player_who_was_frozen_at_the_end_can_resume_to_see_it) {
    start_game("--clock=5 --away=0");
    terminal_unpair(host);
    EXPECT(guest, "or keep waiting");
    TYPE(guest, "!", "Black stayed away too long.");
    await_save("unseen");
    terminal_free(host);
    EXPECT(resume_host(), "Black stayed away too long.");
    leave(host);
    ASSERT_HAS(run("tabuleiro --resume").err, "no unfinished game");
    ASSERT_HAS(run("tabuleiro --scores").out, "won 0, lost 1, drawn 0");
}

TEST_LOOP(what_a_killed_referee_never_read_is_sent_to_the_next, 2) {
    start_game("");
    Terminal *watcher = start("logica-chinesa --watch=club");
    const pid_t referee = referee_pid();
    kill(referee, SIGSTOP);
    terminal_send(host, _i == 0 ? ":c3\r" : ":resign\r");
    ck_assert(terminal_await_idle(host));
    kill(referee, SIGKILL);
    EXPECT(guest, _i == 0 ? "›c3" : "Black resigns");
    EXPECT(watcher, _i == 0 ? "›c3" : "Black resigns");
}

TEST(a_table_that_waits_for_a_guest_outlives_its_referee) {
    open_club("--clock=7");
    kill(referee_pid(), SIGKILL);
    await_true("echo tables | " GUEST "tabuleiro | grep -q /club");
    EXPECT(start(GUEST "logica-chinesa --join=club"), "7:00");
    EXPECT(host, "is here");
}

TEST(a_stopped_referee_charges_no_clock_and_no_allowance) {
    start_game("--clock=1 --away=0");
    const pid_t referee = referee_pid();
    kill(referee, SIGSTOP);
    EXPECT(host, "Waiting for the referee");
    EXPECT(guest, "Waiting for the referee");
    TYPE(guest, "!", "That is for when");
    const size_t before = guest->output.length;
    kill(referee, SIGCONT);
    EXPECT_GONE(host, "Waiting for the referee");
    play(host, "c3");
    ck_assert_int_lt(stored_number("clocks", 2), 4 * SECOND);
    ASSERT_LACKS(guest->output.data + before, "is away");
}

TEST(a_guest_cannot_claim_while_the_referee_is_down_and_any_program_of_the_host_starts_it) {
    start_game("--clock=5 --away=0:04");
    leave(host);
    EXPECT(guest, "is away");
    kill(referee_pid(), SIGKILL);
    await_no_referee();
    EXPECT(guest, "The referee is not running");
    TYPE(guest, "!", "That is for when");
    TYPE(guest, ":resign\r", "not possible now");
    ck_assert_int_eq(run("mais-ou-menos").status, 0);
    EXPECT(guest, "or keep waiting");
    TYPE(guest, "!", "stayed away too long");
}

TEST(a_guest_waits_for_the_right_referee_of_a_user_who_has_two) {
    start_game("--clock=5");
    run("mkdir other");
    EXPECT(start("HOME=other logica-chinesa --host=other"), "Waiting for");
    leave(host);
    EXPECT(guest, "is away");
    kill(referee_pid(), SIGKILL);
    await_no_referee();
    EXPECT(guest, "No clock runs");
    clock_sleep(SECOND);
    ck_assert_int_eq(run("mais-ou-menos").status, 0);
    EXPECT_GONE(guest, "No clock runs");
    EXPECT(guest, "is away. The clocks are stopped");
}

TEST(a_deleted_socket_disconnects_nobody_and_is_made_again) {
    start_game("--clock=5 --away=0");
    run("rm tabuleiro.*");
    play(host, "c3");
    await_true("ls tabuleiro.*");
    terminal_free(guest);
    EXPECT(host, "is away");
    resume_guest();
    EXPECT(host, "is here");
}

TEST(a_full_disk_stops_the_game_and_then_loses_nothing) {
    start_game("--clock=1 --away=0");
    fill_disk(referee_pid(), true);
    TYPE(host, ":c3\r", "The referee cannot save");
    EXPECT(guest, "The referee cannot save");
    TYPE(guest, ":resign\r", "not possible now");
    terminal_read(guest, SIZE_MAX, 10);
    clock_sleep(2 * SECOND);
    ASSERT_NOT_SHOWN(guest, "c3");
    fill_disk(referee_pid(), false);
    EXPECT(guest, "›c3");
    play(guest, "d3");
    ck_assert_int_lt(stored_number("clocks", 3), 2 * SECOND);
}

TEST(a_result_that_a_full_disk_refused_was_never_sent) {
    start_game("--away=0");
    fill_disk(referee_pid(), true);
    TYPE(guest, ":resign\r", "The referee cannot save");
    EXPECT(host, "The referee cannot save");
    ASSERT_NOT_SHOWN(host, "resigns");
    terminal_free(guest);
    kill(referee_pid(), SIGKILL);
    EXPECT(host, "waits until both players are back");
    TYPE(host, "!", "That is for when");
}

TEST(a_game_goes_on_though_another_table_has_taken_its_name) {
    start_game("");
    leave(host);
    EXPECT(start("logica-chinesa --host=club"), "Waiting for");
    EXPECT(guest, "club-2");
    terminal_pair(resume_host(), guest);
    EXPECT(guest, "is here");
    play(host, "c3");
}

TEST(a_player_who_comes_back_by_name_keeps_one_save) {
    start_game("");
    leave(guest);
    guest = start(GUEST "logica-chinesa --join=club");
    terminal_pair(host, guest);
    TYPE(host, ":resign\r", "Black resigns");
    EXPECT(guest, "1 won");
    ck_assert_str_eq(run("ls guest/" STATE "/*/*.save | cut -d/ -f5").out, "finished\n");
}

TEST(a_player_is_told_that_their_move_waits_for_the_game_to_go_on) {
    start_game("");
    const pid_t referee = referee_pid();
    kill(referee, SIGSTOP);
    terminal_send(host, ":c3\r");
    EXPECT(host, "Your move c3");
    leave(guest);
    kill(referee, SIGKILL);
    EXPECT(host, "is away");
    EXPECT(host, "Your move c3");
    terminal_pair(host, resume_guest());
    EXPECT(host, "›c3");
    ASSERT_NOT_SHOWN(host, "Your move c3");
}
