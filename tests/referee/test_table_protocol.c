/* The rules of a table as the referee enforces them: commands, clocks, seats and privacy. */
#include "raw_client.h"

TEST(commands_out_of_place_are_refused) {
    sit_down(0);
    expect_refused(guest, "move 0 f5");
    expect_refused(host, "move 2 f5");
    expect_refused(host, "move 0 resign-white");
    expect_refused(host, "ask undo");
    expect_refused(host, "ask draw");
    expect_refused(host, "ask adjourn");
    expect_refused(host, "claim");
    expect_done(host, "move 0 f5");
    expect_done(guest, "move 1 d6");
    expect_refused(guest, "abort");
    expect_refused(guest, "yes 2 undo");
    expect_refused(guest, "claim");
    expect_refused(guest, "ask rematch");
    expect_done(guest, "ask undo");
    expect_refused(guest, "yes 2 undo");
    expect_done(host, "no 2 undo");
    expect_refused(guest, "ask undo");
}

TEST(a_late_answer_does_not_accept_the_next_request) {
    start_game(0);
    expect_done(host, "ask undo");
    expect_done(host, "move 2 c3");
    expect_done(host, "ask draw");
    expect_refused(guest, "yes 2 undo");
    expect_refused(guest, "yes 3 undo");
    expect_refused(guest, "yes 2 draw");
    expect_done(guest, "yes 3 draw");
    ASSERT_HAS(sql("SELECT save FROM games"), "c3 draw");
}

TEST(taking_every_move_back_does_not_allow_an_abort) {
    start_game(0);
    expect_done(host, "ask undo");
    expect_done(guest, "yes 2 undo");
    expect_refused(guest, "abort");
}

TEST(while_a_player_is_away_nothing_is_played_or_asked_and_a_claim_must_wait) {
    start_game(MINUTE);
    close(guest);
    read_until(host, "state present away");
    expect_refused(host, "move 2 c3");
    expect_refused(host, "ask draw");
    expect_refused(host, "claim");
}

/* The guest leaves first, and then the host. */
TEST(a_player_who_left_first_cannot_claim_from_a_player_who_left_later) {
    start_game(0);
    close(guest);
    read_until(host, "state present away");
    close(host);
    await_true("sleep 0.2");
    guest = connect_raw(OTHER "return %s 1 white\n", trim(sql("SELECT id FROM games")));
    read_until(guest, "state away present");
    expect_refused(guest, "claim");
}

TEST(a_flag_falls_by_the_referees_clock) {
    start_game(0);
    kill(referee_pid(), SIGKILL);
    await_no_referee();
    sql("UPDATE games SET save = replace(save, 'marks', 'clocks 299900 0\nmarks')");
    const char *id = trim(sql("SELECT id FROM games"));
    host = connect_raw(OWN "return %s 1 black\n", id);
    guest = connect_raw(OTHER "return %s 1 white\n", id);
    read_until(host, "present present");
    clock_sleep(200);
    expect_refused(host, "move 2 c3");
    read_until(guest, "moves f5 d6 time-black");
}

/* Each reconnection comes before the heartbeat timeout of the connection that it replaces. */
TEST(silence_that_the_allowance_cannot_pay_for_goes_on_the_clock) {
    start_game(300);
    expect_done(host, "move 2 c3");
    const char *id = trim(sql("SELECT id FROM games"));
    for (int i = 0; i < 3; i++) {
        clock_sleep(400);
        guest = connect_raw(OTHER "return %s 1 white\n", id);
        read_until(guest, "end\n");
    }
    expect_done(guest, "move 3 d3");
    ck_assert_int_ge(stored_number("clocks", 3), 800);
}

TEST_LOOP(a_killed_referee_gives_back_little_of_a_clock_or_an_allowance, 2) {
    start_game(MINUTE);
    if (_i == 1) {
        close(guest);
    }
    for (int i = 0; i < 7; i++) {
        clock_sleep(SECOND);
        dprintf(host, "beat\n");
        dprintf(_i == 0 ? guest : host, "beat\n");
    }
    read_until(host, "beat\n");
    ck_assert_int_ge(_i == 0 ? stored_number("clocks", 2) : stored_number("player2", 2),
                     2 * SECOND);
}

/* The move comes while the watcher's first state is still to be sent. */
TEST(no_watcher_is_told_of_a_move_that_the_disk_refused) {
    start_game(MINUTE);
    fill_disk(referee_pid(), true);
    const int watcher = connect_raw(OTHER "watch club 0\n");
    read_until(host, " 1 0 0\t");
    dprintf(host, "move 2 c3\n");
    ASSERT_LACKS(read_until(watcher, "notice disk"), "c3");
    ASSERT_LACKS(read_until(watcher, "notice disk"), "c3");
    fill_disk(referee_pid(), false);
    read_until(watcher, "c3");
}

TEST(the_next_guest_gets_neither_the_last_ones_chat_nor_their_opening) {
    host = connect_raw(OWN OPEN "0 0 \t--xot --seed=5\n");
    read_until(host, "end\n");
    guest = connect_raw(OTHER "join club\nsay a secret\n");
    char *first = strstr(read_until(guest, "end\n"), "moves");
    first[strcspn(first, "\t")] = '\0';
    read_until(host, "a secret");
    close(guest);
    read_until(host, "state present free");
    dprintf(host, "say anyone?\n");
    const char *received = read_until(connect_raw(OTHER "join club\n"), "anyone?");
    ASSERT_HAS(received, "moves");
    ASSERT_LACKS(received, first);
    ASSERT_LACKS(received, "secret");
}

TEST(a_stalled_table_takes_no_command_and_a_new_lobby_learns_nothing_unsaved) {
    start_game(MINUTE);
    fill_disk(referee_pid(), true);
    dprintf(guest, "resign\n");
    read_until(host, "notice disk");
    expect_refused(host, "back");
    const int lobby = connect_raw(OTHER "list\n");
    ck_assert_str_eq(read_until(lobby, "ok\n"), "ok\n");
    fill_disk(referee_pid(), false);
    read_until(lobby, "listing club");
}

TEST(a_connection_that_is_replaced_is_charged_for_its_silence) {
    start_game(MINUTE);
    clock_sleep(SECOND);
    guest = connect_raw(OTHER "return %s 1 white\n", trim(sql("SELECT id FROM games")));
    read_until(guest, "end\n");
    expect_done(host, "move 2 c3");
    ck_assert_int_ge(stored_number("player2", 2), SECOND / 2);
}

TEST(the_referee_stays_for_the_guests_rematch_though_they_saw_the_first_result) {
    start_game(0);
    expect_done(guest, "resign");
    expect_done(guest, "seen\nask rematch");
    expect_done(host, "yes 3 rematch");
    expect_done(guest, "move 0 f5");
    expect_done(host, "move 1 d6");
    ck_assert_str_eq(sql("SELECT owed FROM games ORDER BY number"), "0\n1\n");
}

TEST(a_guest_whose_game_was_aborted_cannot_return_to_the_next_guests_seat) {
    host = connect_raw(OWN OPEN "0 0 \t\n");
    read_until(host, "end\n");
    guest = connect_raw("hello 3 other 7\njoin club\n");
    read_until(host, "present present");
    close(guest);
    read_until(host, "present free");
    read_until(connect_raw("hello 3 other 8\njoin club\n"), "end\n");
    const char *id = trim(sql("SELECT id FROM games"));
    read_until(connect_raw("hello 3 other 7\nreturn %s 1 white\n", id), "refused unknown-game");
    read_until(connect_raw("hello 3 other 8\nreturn %s 1 white\n", id), "present present");
}

TEST(a_seat_is_not_given_to_another_user) {
    start_game(0);
    kill(referee_pid(), SIGKILL);
    await_no_referee();
    sql("UPDATE games SET white_user = white_user + 1");
    read_until(connect_raw(OTHER "return %s 1 white\n", trim(sql("SELECT id FROM games"))),
               "refused unknown-game");
}

TEST(a_members_seat_is_theirs_alone_and_their_name_stays_in_the_account) {
    enrol("AAAAAAAAAA", "Ana");
    enrol("BBBBBBBBBB", "Rui");
    host = connect_raw("hello 3 own 1\n" OPEN "0 1 \t--clock=5\nsay hi\n");
    read_until(host, "Ana");
    const char *id = trim(sql("SELECT id FROM games"));
    static const char *const others[] = {"own 2", "own 0", "other 1"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        read_until(connect_raw("hello 3 %s\nreturn %s 1 black\n", others[i], id), "unknown-game");
    }
    ASSERT_LACKS(read_until(connect_raw(OTHER "list\n"), "ok\n"), "Ana");
    const char *received = read_until(connect_raw("hello 3 other 2\njoin club\n"), "\thi\n");
    ASSERT_LACKS(received, "Ana");
    ASSERT_LACKS(received, "Rui");
    ASSERT_LACKS(received, "rated");
    read_until(connect_raw("hello 3 own 3\n"), "bye removed");
}

TEST(a_member_who_is_away_keeps_their_seat_and_no_name_is_stored_or_listed) {
    enrol("AAAAAAAAAA", "Ana");
    enrol("BBBBBBBBBB", "Rui");
    enrol("CCCCCCCCCC", "Eva");
    host = connect_raw("hello 3 own 1\n" OPEN "60000 1 \t--clock=5\n");
    read_until(host, "end\n");
    guest = connect_raw("hello 3 own 2\njoin club\n");
    read_until(guest, "end\n");
    expect_done(host, "move 0 f5");
    expect_done(guest, "move 1 d6");
    close(guest);
    read_until(host, "state present away");
    read_until(connect_raw("hello 3 own 3\njoin club\n"), "refused seat-taken");
    ASSERT_HAS(read_until(connect_raw(OTHER "list\n"), "ok\n"), " ?\t?\t");
    ck_assert_str_eq(sql("SELECT instr(save, 'Ana') + instr(save, 'Rui') FROM games"), "0\n");
}
