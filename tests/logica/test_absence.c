/* A table when one side is not there: frozen links, the allowance, and endings that must wait. */
#include "tables.h"

static void play_f5(const char *options) {
    sit_down(options);
    TYPE(host, ":f5\r", "Black plays f5");
    EXPECT(guest, "Black plays f5");
}

static long saved_number(const char *line, int field) {
    return strtol(run("awk '/^%s / { print $%d }' " STATE "/*/*.save", line, field).out, NULL, 10);
}

/* A terminal that is not read answers nothing. Whoever freezes is the one to move. */
TEST_LOOP(a_frozen_link_is_a_drop_and_costs_allowance_not_clock, 2) {
    const bool host_freezes = _i == 0;
    sit_down(host_freezes ? "--clock=1" : "--clock=1 --seat=white");
    Terminal *frozen = host_freezes ? host : guest;
    Terminal *other = frozen->neighbour;
    EXPECT(frozen, "0:58");
    terminal_unpair(frozen);
    const Millis froze = clock_now();
    EXPECT(other, "is away. The clocks are stopped");
    EXPECT(other, "away 2:5");
    const long charged = saved_number("clocks", 2);
    ck_assert_int_lt(charged, 2 * SECOND + (clock_now() - froze) / 2);
    terminal_pair(host, guest);
    EXPECT(frozen, "You were cut off");
    EXPECT(frozen, "left: 2:5");
    EXPECT(other, "is here");
    ck_assert_int_ge(saved_number("player1", 3), 5 * SECOND);
    TYPE(frozen, ":f5\r", "Black plays f5");
}

TEST(a_terminal_that_answers_no_query_is_not_taken_to_be_frozen) {
    open_club("--clock=1");
    guest = terminal_start(GUEST "logica-chinesa --join=club", 80, 24);
    guest->mute = true;
    terminal_pair(host, guest);
    EXPECT(host, "0:52");
    ASSERT_LACKS(host->output.data, "away");
}

TEST(the_win_can_be_claimed_only_once_the_allowance_is_used) {
    play_f5("--clock=5 --away=0:03");
    TYPE(host, "!", "That is for a timed game");
    terminal_free(guest);
    EXPECT(host, "is away");
    TYPE(host, "!", "Not yet.");
    EXPECT(host, "or keep waiting");
    ASSERT_LACKS(terminal_screen(host), "Not yet.");
    TYPE(host, "!", "White stayed away too long.");
    leave(host);
    EXPECT(resume_guest(), "White stayed away too long.");
    EXPECT(guest, "0 won, 1 lost");
    leave(guest);
    ASSERT_HAS(run(GUEST "tabuleiro --resume").err, "no unfinished game");
}

TEST(one_who_keeps_waiting_plays_on_but_the_allowance_stays_used) {
    play_f5("--clock=5 --away=0:01");
    terminal_free(guest);
    EXPECT(host, "or keep waiting");
    terminal_pair(host, resume_guest());
    EXPECT(host, "is here");
    TYPE(host, "!", "That is for a timed game");
    TYPE(guest, ":d6\r", "White plays d6");
    terminal_free(guest);
    EXPECT(host, "is away");
    ASSERT_HAS(terminal_screen(host), "away 0:00");
}

TEST_LOOP(the_referee_refuses_a_claim_that_is_not_due, 3) {
    static const char *const tables[] = {"--clock=5 --away=0", "--clock=5", "--away=0"};
    open_club(tables[_i]);
    const int fd = connect_raw("hello 2 play - 0 0\n");
    EXPECT(host, "is here");
    if (_i > 0) {
        hear_until(fd, "state ");
        kill(host->pid, SIGSTOP);
    }
    for (int beat = 0; _i == 1 && beat < 7; beat++) {
        dprintf(fd, "beat\n");
        clock_sleep(SECOND);
    }
    dprintf(fd, "claim\n");
    const char *heard = hear_until(fd, "refused\n");
    ck_assert((strstr(heard, "seat black away") != NULL) == (_i == 1));
}

TEST(a_guest_claims_from_a_host_who_has_gone_and_the_host_is_told) {
    play_f5("--clock=5 --away=0:01");
    terminal_free(host);
    EXPECT(guest, "or keep waiting");
    TYPE(guest, "!", "Black stayed away too long.");
    leave(guest);
    EXPECT(resume_host(), "Black stayed away too long.");
    EXPECT(host, "0 won, 1 lost");
    EXPECT(host, "ended while you were away");
}

TEST(a_guest_can_resign_to_a_host_who_has_gone) {
    play_f5("");
    terminal_free(host);
    EXPECT(guest, "is away");
    await_no_table();
    TYPE(guest, ":resign\r", "White resigns");
    EXPECT(resume_host(), "White resigns");
}

TEST(a_resignation_that_the_referee_never_read_still_counts) {
    play_f5("");
    const pid_t referee = stop_host_and_referee();
    terminal_send(guest, ":resign\r");
    ck_assert(terminal_await_idle(guest));
    kill(referee, SIGKILL);
    terminal_free(host);
    EXPECT(guest, "White resigns");
    EXPECT(resume_host(), "White resigns");
}

TEST(a_guest_with_no_save_who_joins_a_finished_game_hears_their_standing) {
    play_f5("");
    leave(guest);
    run("rm -r guest/" STATE);
    TYPE(host, ":resign\r", "Black resigns");
    guest = terminal_start(GUEST "logica-chinesa --plain --join=club", 200, 24);
    ck_assert(terminal_await_output(guest, 0, "1 won, 0 lost"));
}

/* The guest's own note, edited. */
TEST_LOOP(a_note_gives_the_guest_nothing_that_they_could_not_take, 4) {
    static const char *const endings[] = {"resign-black", "time-black", "draw", "away-black"};
    play_f5("--clock=5");
    terminal_free(host);
    EXPECT(guest, "is away");
    await_no_table();
    TYPE(guest, ":resign\r", "White resigns");
    leave(guest);
    ck_assert_int_eq(run("sed -i s/resign-white/%s/ tabuleiro-note.*", endings[_i]).status, 0);
    EXPECT(resume_host(), "is away. The clocks are stopped");
    ASSERT_HAS(saves(), "\nmoves f5\n");
}

TEST(a_guest_who_was_away_learns_that_the_host_resigned_and_left) {
    play_f5("");
    terminal_free(guest);
    EXPECT(host, "is away");
    TYPE(host, ":resign\r", "Black resigns");
    leave(host);
    ASSERT_LACKS(run("cat tabuleiro-note.*").out, "seat");
    EXPECT(resume_guest(), "Black resigns");
    EXPECT(guest, "1 won, 0 lost");
    ASSERT_LACKS(terminal_screen(guest), "is away");
}

TEST(no_note_stays_once_the_guest_has_the_result) {
    play_f5("");
    TYPE(host, ":resign\r", "Black resigns");
    EXPECT(guest, "1 won");
    await_true("! ls tabuleiro-note.*");
}

TEST(a_host_who_was_frozen_at_the_end_can_resume_to_see_it) {
    play_f5("--clock=5 --away=0");
    kill(host->pid, SIGSTOP);
    EXPECT(guest, "or keep waiting");
    TYPE(guest, "!", "Black stayed away too long.");
    terminal_free(host);
    await_no_table();
    EXPECT(resume_host(), "Black stayed away too long.");
    leave(host);
    ASSERT_HAS(run("tabuleiro --resume").err, "no unfinished game");
    ASSERT_HAS(run("tabuleiro --scores").out, "won 0, lost 1, drawn 0");
}

static void offer_rematch_and_freeze(void) {
    play_f5("");
    TYPE(host, ":resign\r", "Black resigns");
    EXPECT(guest, "Black resigns");
    TYPE(guest, "n", "to answer.");
    EXPECT(host, "offers a rematch");
    kill(guest->pid, SIGSTOP);
}

TEST(a_rematch_that_is_accepted_as_the_guest_drops_can_be_resumed) {
    offer_rematch_and_freeze();
    TYPE(host, "y", "now you play White");
    terminal_free(guest);
    EXPECT(host, "is away");
    leave(host);
    resume_guest();
    terminal_pair(resume_host(), guest);
    EXPECT(guest, "is here");
    TYPE(guest, ":d3\r", "Black plays d3");
    EXPECT(host, "Black plays d3");
    ck_assert_str_eq(run("ls guest/" STATE "/*/*.save | wc -l").out, "2\n");
}

TEST(a_rematch_that_was_never_accepted_is_said_not_to_have_begun) {
    offer_rematch_and_freeze();
    terminal_free(guest);
    EXPECT(host, "has left");
    EXPECT(resume_guest(), "The rematch had not begun");
    leave(guest);
    ASSERT_HAS(run(GUEST "tabuleiro --resume").err, "no unfinished game");
    ASSERT_HAS(run(GUEST "tabuleiro --scores").out, "won 1, lost 0");
}

TEST(a_stopped_referee_holds_up_neither_the_game_nor_the_exit) {
    play_f5("");
    const pid_t referee = referee_of(host);
    kill(referee, SIGSTOP);
    TYPE(guest, ":d6\r", "White plays d6");
    stop_host_and_referee();
    terminal_send(host, "qy");
    kill(host->pid, SIGCONT);
    ck_assert_int_eq(terminal_wait(host), 0);
    ASSERT_HAS(host->output.data, "--resume");
    EXPECT(guest, "is away");
}

TEST(a_killed_referee_leaves_a_true_message_and_a_way_on) {
    play_f5("");
    kill(referee_of(host), SIGKILL);
    EXPECT(host, "its referee was ended");
    EXPECT(host, "--resume");
    EXPECT(guest, "is away");
    terminal_send(host, "qy");
    ck_assert_int_eq(terminal_wait(host), 0);
    terminal_pair(resume_host(), guest);
    EXPECT(guest, "is here");
    TYPE(guest, ":d6\r", "White plays d6");
}

TEST(a_game_goes_on_though_another_table_has_taken_its_name) {
    play_f5("");
    leave(host);
    run("mkdir other");
    EXPECT(start("HOME=other logica-chinesa --host=club"), "Waiting for");
    terminal_pair(resume_host(), guest);
    EXPECT(guest, "club-2");
    EXPECT(guest, "is here");
    TYPE(guest, ":d6\r", "White plays d6");
}

TEST(a_suspended_guest_charges_nothing_to_a_host_who_was_back_and_waiting) {
    play_f5("--clock=5");
    leave(host);
    EXPECT(guest, "is away");
    kill(guest->pid, SIGSTOP);
    EXPECT(resume_host(), "away 2:53");
    kill(guest->pid, SIGCONT);
    terminal_pair(host, guest);
    EXPECT(host, "is here");
    ck_assert_int_lt(saved_number("player1", 3), 4 * SECOND);
}

TEST(a_guest_cannot_charge_the_host_for_longer_than_the_table_was_closed) {
    char hello[128];
    open_club("--clock=5");
    const int fd = connect_raw("hello 2 play - 0 0\n");
    const char *token = strstr(hear_until(fd, "options"), "welcome 2 ") + strlen("welcome 2 ");
    snprintf(hello, sizeof hello, "hello 2 play %.16s 170000 0\n", token);
    leave(host);
    EXPECT(resume_host(), "away 2:57");
    hear_until(connect_raw(hello), "state ");
    ck_assert_int_lt(saved_number("player1", 3), saved_number("player2", 3));
}

TEST(a_guest_who_can_leave_no_note_cannot_end_the_game_alone) {
    open_club("--clock=5 --away=0");
    run("ln -s . link");
    guest = start(GUEST "TABULEIRO_TABLES=link logica-chinesa --join=club");
    EXPECT(host, "is here");
    leave(host);
    EXPECT(guest, "or keep waiting");
    run("rm link");
    TYPE(guest, "!", "The game goes on");
    run("ln -s . link");
    TYPE(guest, "!", "stayed away too long");
}

TEST(a_note_hides_the_members_and_outlives_only_notes_that_are_old) {
    run("touch tabuleiro-note.new; touch -d '91 days ago' tabuleiro-note.old");
    open_club("");
    const int fd = connect_raw("hello 2 play - 0 777\n");
    EXPECT(host, "is here");
    dprintf(fd, "resign\n");
    hear_until(fd, "resign-white");
    ASSERT_HAS(saves(), "player2 777 ");
    ASSERT_HAS(run("cat tabuleiro-note.*").out, "player2 0 ");
    ck_assert(access("tabuleiro-note.new", F_OK) == 0 && access("tabuleiro-note.old", F_OK) != 0);
}

TEST_LOOP(a_link_or_a_pipe_in_a_notes_place_is_passed_over, 2) {
    play_f5("");
    leave(host);
    EXPECT(guest, "is away");
    TYPE(guest, ":resign\r", "White resigns");
    ck_assert_int_eq(run("note=$(ls tabuleiro-note.*) && mv $note moved && %s $note",
                         _i == 0 ? "ln -s moved" : "mkfifo")
                         .status,
                     0);
    EXPECT(resume_host(), "is away. The game goes on");
}

TEST(nothing_is_played_or_asked_while_the_other_player_is_away) {
    open_club("--clock=5 --seat=white");
    const int fd = connect_raw("hello 2 play - 0 0\n");
    EXPECT(host, "is here");
    hear_until(fd, "state ");
    kill(host->pid, SIGSTOP);
    for (int beat = 0; beat < 7; beat++) {
        dprintf(fd, "beat\n");
        clock_sleep(SECOND);
    }
    hear_until(fd, "seat white away");
    dprintf(fd, "move 0 f5\nask draw\n");
    ASSERT_LACKS(hear_until(fd, "refused\nrefused\n"), "moves f5");
}

TEST(the_time_that_a_guest_waited_alone_is_charged_to_the_host) {
    play_f5("--clock=5");
    leave(host);
    EXPECT(guest, "away 2:57");
    terminal_pair(resume_host(), guest);
    EXPECT(guest, "is here");
    ck_assert_int_ge(saved_number("player1", 3), 2 * SECOND);
}

TEST(a_host_who_stops_the_referee_too_is_charged_for_being_away) {
    play_f5("--clock=5");
    stop_host_and_referee();
    EXPECT(guest, "is away");
    kill(host->pid, SIGCONT);
    EXPECT(guest, "is here");
    ck_assert_int_ge(saved_number("player1", 3), 4 * SECOND);
    ck_assert_int_lt(saved_number("clocks", 3), 4 * SECOND);
}

TEST(a_note_that_the_host_missed_on_coming_back_stands_against_a_claim) {
    play_f5("--clock=5 --away=0");
    leave(host);
    EXPECT(guest, "or keep waiting");
    TYPE(guest, "!", "Black stayed away too long.");
    run("mkdir late; mv tabuleiro-note.* late");
    EXPECT(resume_host(), "or keep waiting");
    run("mv late/* .");
    TYPE(host, "!", "Black stayed away too long.");
}

TEST(a_watcher_is_told_no_members) {
    open_club("");
    connect_raw("hello 2 play - 0 7777777777777777\n");
    EXPECT(host, "is here");
    ASSERT_LACKS(hear_until(connect_raw("hello 2 watch - 0 0\n"), "state "), "7777777777777777");
}
