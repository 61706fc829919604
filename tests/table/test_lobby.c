/* The lobby in both modes: its live list, choosing a table, and the form that opens one. */
#include "tables.h"

#include "club/directory.h"

#include <poll.h>

static Terminal *enter_lobby(void) {
    run("mkdir -p visitor");
    Terminal *lobby = start("HOME=visitor tabuleiro --no-animation");
    TYPE(lobby, ":tables\r", "Open a table");
    return lobby;
}

static long wake_ups(pid_t pid) {
    return strtol(run("awk '/^voluntary/ { print $2 }' /proc/%d/status", (int)pid).out, NULL, 10);
}

TEST(the_lobby_follows_a_table_from_its_opening_to_its_closing) {
    Terminal *lobby = enter_lobby();
    EXPECT(lobby, "No table is open");
    open_club("-1 --xot --clock=3,5");
    EXPECT(lobby, "directional, balanced opening");
    EXPECT(lobby, "free");
    EXPECT(lobby, "Enter sit down");
    const int fd = connect_raw(OTHER "join club\n");
    EXPECT(lobby, "is playing");
    EXPECT(lobby, "Enter watch");
    close(fd);
    EXPECT(lobby, "waits for someone");
    terminal_free(host);
    EXPECT(lobby, "No table is open");
}

TEST(one_key_sits_down_and_one_watches) {
    open_club("");
    guest = enter_lobby();
    Terminal *second = enter_lobby();
    TYPE(second, "a", "1 watching");
    terminal_send(guest, "\r");
    EXPECT(host, "is here");
    TYPE(second, "q", "is playing");
    TYPE(second, ":club\r", "1 watching");
}

TEST(a_lobby_is_not_woken_by_time_moves_or_chat) {
    if (access("/proc/self/status", R_OK) != 0) {
        return;
    }
    start_game("--clock=5");
    Terminal *lobby = enter_lobby();
    EXPECT(lobby, "is playing");
    terminal_settle(lobby, 300);
    const long before = wake_ups(lobby->pid);
    TYPE(host, ":c3\rthello\r", ": hello");
    EXPECT(guest, "›c3");
    terminal_settle(guest, 500);
    ck_assert_int_gt(before, 0);
    ck_assert_int_eq(wake_ups(lobby->pid), before);
}

TEST(an_invitation_reaches_the_front_page_of_that_user_alone) {
    char options[64];
    Terminal *front = start("tabuleiro");
    EXPECT(start("logica-chinesa --host=other --invite=54321"), "Waiting for");
    EXPECT(front, "one is open");
    snprintf(options, sizeof options, "--invite=%d", (int)geteuid());
    open_club(options);
    EXPECT(front, "has kept you a seat at club");
    TYPE(front, ":tables\r", "invites you to play White");
    EXPECT(front, "reserved");
    terminal_send(front, "\r");
    EXPECT(host, "is here");
}

TEST(the_host_plays_the_machine_until_a_guest_comes) {
    open_club("--clock=5");
    TYPE(host, "m1\r:f5\r", "White plays");
    EXPECT(host, "Your table is open");
    guest = start(GUEST "logica-chinesa --join=club");
    EXPECT(host, "against the machine is saved");
    TYPE(host, ":d3\r", "Black plays d3");
    EXPECT(guest, "Black plays d3");
    ASSERT_HAS(saves(), "\nmoves f5 ");
    TYPE(host, "m", "while you wait");
}

TEST(mistakes_in_the_form_are_caught_in_the_form) {
    open_club("");
    Terminal *form = enter_lobby();
    TYPE(form, "n:clocks\rsoon\r", "'soon' is not allowed");
    TYPE(form, "3+2\r:minutes away\r100\r", "'100' is not allowed");
    TYPE(form, "1:30\r:keep the seat\rno-such-user\r", "'no-such-user' is not allowed");
    TYPE(form, "\r:name\rmy table\r", "'my table' is not allowed");
    TYPE(form, "late\r", "--clock=3+2 --away=1:30 --host=late");
    Terminal *rival = start("HOME=visitor logica-chinesa --host=late");
    TYPE(form, ":open it\r", "already open");
    EXPECT(form, "3+2");
    leave(rival);
    TYPE(form, "\r", "Waiting for a second player");
}

static Terminal *enter_lobby_in_line_mode(void) {
    run("mkdir -p visitor");
    Terminal *lobby = terminal_start("HOME=visitor tabuleiro --plain", 200, 200);
    TYPE(lobby, "tables\r", "Open a table");
    return lobby;
}

TEST(line_mode_describes_each_table_in_sentences_as_it_changes) {
    Terminal *lobby = enter_lobby_in_line_mode();
    EXPECT(lobby, "No table is open");
    open_club("--clock=5");
    EXPECT(lobby, "waits for someone to play White. Rules: standard. Clocks: 5 min.");
    connect_raw(OTHER "join club\n");
    EXPECT(lobby, "is playing");
}

TEST(choosing_a_table_by_name_takes_a_free_seat_and_otherwise_watches) {
    open_club("");
    EXPECT(start("logica-chinesa --host=other"), "Waiting for a second player");
    Terminal *first = enter_lobby_in_line_mode();
    TYPE(first, "nowhere\r", "No entry is called 'nowhere'");
    TYPE(first, "club\r", "playing White");
    EXPECT(host, "is here");
    terminal_send(enter_lobby_in_line_mode(), "club\r");
    EXPECT(host, "1 watching");
}

/* Each name also starts another table's name. The second is the user's, and the third is a number.
 */
TEST_LOOP(a_tables_whole_name_chooses_it_whatever_the_others_are_called, 3) {
    const char *const names[] = {"club", trim(run("id -un").out), "42"};
    run("mkdir guest");
    EXPECT(start(run("printf 'logica-chinesa --host=%s-2'", names[_i]).out), "Waiting for");
    host = start(run("printf 'logica-chinesa --host=%s'", names[_i]).out);
    EXPECT(host, "Waiting for");
    terminal_send(enter_lobby_in_line_mode(), run("echo %s", names[_i]).out);
    EXPECT(host, "is here");
}

TEST(part_of_a_tables_name_takes_no_seat_and_a_rows_number_beats_a_name) {
    run("mkdir guest");
    host = start("logica-chinesa --host=2");
    EXPECT(host, "Waiting for");
    EXPECT(start("logica-chinesa --host=club-2"), "Waiting for");
    Terminal *lobby = enter_lobby_in_line_mode();
    TYPE(lobby, "club\r", "Type the table's whole name");
    TYPE(lobby, "2\r", "playing White");
    ASSERT_NOT_SHOWN(host, "is here");
}

TEST_LOOP(watch_with_a_name_leaves_the_free_seat_free, 2) {
    const bool is_line_mode = _i == 0;
    open_club("");
    EXPECT(start("logica-chinesa --host=another"), "Waiting for a second player");
    Terminal *lobby = is_line_mode ? enter_lobby_in_line_mode() : enter_lobby();
    TYPE(lobby, is_line_mode ? "watch nowhere\r" : ":watch nowhere\r", "No entry is called");
    terminal_send(lobby, is_line_mode ? "watch club\r" : ":watch club\r");
    EXPECT(host, "1 watching");
    ASSERT_NOT_SHOWN(host, "is here");
}

TEST(the_form_in_line_mode_asks_again_for_a_bad_name_and_opens_the_table) {
    Terminal *identity = enter_lobby_in_line_mode();
    TYPE(identity, "open a table\r", "Keep the seat for: anyone");
    TYPE(identity, "name\rmy club\r", "'my club' is not allowed");
    TYPE(identity, "mine\ryour side\rclocks\r7\r", "--clock=7 --seat=white --host=mine");
    TYPE(identity, "open it\r", "Waiting for a second player");
    ASSERT_HAS(run("echo tables | tabuleiro").out, "waits for someone to play Black");
    const size_t before = identity->output.length;
    terminal_send(identity, "quit\r");
    ck_assert(terminal_await_output(identity, before, "No table is open"));
}

TEST(line_mode_names_a_kiosks_table_without_the_kiosks_user) {
    ASSERT_HAS(run("printf 'new here\\nAna\\ntables\\nhost\\nopen it\\n' | " KIOSK).out,
               ", table club1\n");
}

TEST(the_lobby_leads_a_player_back_to_their_seat) {
    start_game("");
    leave(guest);
    Terminal *lobby = enter_lobby();
    EXPECT(lobby, "waits for you to come back");
    terminal_send(lobby, "\r");
    EXPECT(host, "is here");
}

TEST(the_lobby_shows_which_player_is_away) {
    start_game("");
    run("mkdir third");
    Terminal *lobby = start("HOME=third tabuleiro --no-animation");
    TYPE(lobby, ":tables\r", "is playing");
    ASSERT_NOT_SHOWN(lobby, "(away)");
    leave(host);
    EXPECT(lobby, "waits until both are here");
    const char *screen = terminal_screen(lobby);
    ck_assert_ptr_nonnull(strstr(screen, "(away)"));
    ck_assert_ptr_nonnull(strstr(strstr(screen, "(away)"), "standard"));
    resume_host();
    EXPECT(lobby, "is playing");
    ASSERT_NOT_SHOWN(lobby, "(away)");
}

TEST(a_table_is_listed_once_after_its_socket_is_made_again) {
    open_club("");
    Terminal *lobby = enter_lobby();
    EXPECT(lobby, "Enter sit down");
    run("rm tabuleiro.*");
    await_true("ls tabuleiro.* && sleep 0.5");
    terminal_settle(lobby, 300);
    EXPECT(lobby, "Enter sit down");
    ck_assert_int_eq(count_of(terminal_screen(lobby), " club "), 1);
}

/* Accepts a lobby's connection, and lists one table as a referee would. */
static int list_table(int listener, const char *name) {
    const int fd = accept_raw(listener);
    read_until(fd, "list\n");
    dprintf(fd, "listing %s logica-chinesa black present free free 0 0 ~ana\t\t\twhite 0 0 0\nok\n",
            name);
    return fd;
}

TEST(a_lobby_that_was_dropped_reconnects_but_not_without_end) {
    Address address;
    Terminal *lobby = enter_lobby();
    const int listener = referee_listen(".", &address, NULL);
    notify_lobbies(".");
    int fd = list_table(listener, "first");
    EXPECT(lobby, "first");
    clock_sleep(5 * SECOND);
    close(fd);
    fd = list_table(listener, "second");
    EXPECT(lobby, "second");
    close(fd);
    EXPECT(lobby, "No table is open");
    ck_assert_int_eq(poll(&(struct pollfd){listener, POLLIN, 0}, 1, 0), 0);
}

/* Only the lobby is left to start another referee. */
static void leave_a_slow_table(void) {
    open_club("--days=3");
    leave(host);
}

TEST(a_lobby_restarts_its_accounts_killed_referee) {
    leave_a_slow_table();
    Terminal *lobby = start("tabuleiro --no-animation");
    TYPE(lobby, ":tables\r", " club ");
    for (int i = 0; i < 2; i++) {
        const pid_t killed = referee_pid();
        kill(killed, SIGKILL);
        for (const Millis deadline = clock_now() + WAIT_TIMEOUT;
             referee_pid() == killed || referee_pid() == 0; clock_sleep(10)) {
            ck_assert_msg(clock_now() < deadline, "no referee was started");
        }
        terminal_settle(lobby, 100);
        EXPECT(lobby, " club ");
    }
}

TEST(joining_by_name_restarts_the_accounts_killed_referee) {
    leave_a_slow_table();
    kill(referee_pid(), SIGKILL);
    await_no_referee();
    ASSERT_HAS(run("logica-chinesa --join=club").out, "You can leave");
}

TEST_LOOP(a_lobby_does_not_take_a_missing_list_for_an_empty_one, 2) {
    const int signal_number = _i == 0 ? SIGCONT : SIGKILL;
    leave_a_slow_table();
    const pid_t referee = referee_pid();
    kill(referee, SIGSTOP);
    Terminal *lobby = start("tabuleiro --no-animation");
    TYPE(lobby, ":tables\r", "Waiting for the referee");
    ASSERT_NOT_SHOWN(lobby, "No table is open");
    write_file("script", "printf 'tables\\nclub\\n' | tabuleiro\n");
    TYPE(lobby, ":watch club\r", "The referee does not answer");
    Terminal *script = terminal_start("sh script", 80, 24);
    EXPECT(script, "Waiting for the referee");
    kill(referee, signal_number);
    EXPECT(script, "You can leave");
    EXPECT(lobby, " club ");
}

TEST(a_lobby_says_why_its_accounts_referee_cannot_start_again) {
    leave_a_slow_table();
    kill(referee_pid(), SIGKILL);
    await_no_referee();
    run("rm " STATE "/club.db*; mkdir " STATE "/club.db");
    ASSERT_HAS(run("echo tables | tabuleiro").out, "club.db");
}

static Terminal *choose_as_the_referee_is_killed(const char *keys) {
    Terminal *lobby = start("tabuleiro --no-animation");
    TYPE(lobby, ":tables\r", " club ");
    const pid_t referee = referee_pid();
    kill(referee, SIGSTOP);
    terminal_send(lobby, keys);
    await_true("! ls tabuleiro-lobby.*");
    kill(referee, SIGKILL);
    return lobby;
}

TEST(a_player_gets_their_seat_although_the_referee_is_killed_as_they_ask_for_it) {
    leave_a_slow_table();
    EXPECT(choose_as_the_referee_is_killed(":club\r"), "You can leave");
}

TEST(joining_by_name_outlasts_a_referee_that_is_killed_before_it_lists_its_tables) {
    leave_a_slow_table();
    const pid_t referee = referee_pid();
    kill(referee, SIGSTOP);
    Terminal *joiner = terminal_start("logica-chinesa --join=club", 80, 24);
    await_true("ls tabuleiro-lobby.* && sleep 0.4");
    kill(referee, SIGKILL);
    EXPECT(joiner, "You can leave");
}

/* The watcher reaches the new referee first, since the host pauses before it reconnects. */
TEST(a_live_table_is_not_taken_for_closed_while_its_host_returns_to_a_new_referee) {
    open_club("");
    choose_as_the_referee_is_killed(":watch club\r");
    EXPECT(host, "1 watching");
}

TEST(an_open_menu_does_not_restart_a_referee_that_has_made_way_for_a_restore) {
    run("printf 'new here\\nAna\\n' | " KIOSK);
    leave_a_slow_table();
    Terminal *menu = start("tabuleiro --no-animation");
    EXPECT(menu, "one is open");
    ck_assert_str_eq(run("tabuleiro club backup copy").err, "");
    read_until(connect_raw(OWN "stop\n"), NULL);
    EXPECT_GONE(menu, "one is open");
    await_no_referee();
    ck_assert(!club_expects_referee(club_create(STATE)));
    ck_assert_str_eq(run("tabuleiro club restore copy").err, "");
    EXPECT(menu, "one is open");
}

/* The test plays the part of the account's own referee. */
static int listen_as_own_referee(void) {
    Address address;
    Path link;
    const int listener = referee_listen(realpath(".", NULL), &address, NULL);
    run("mkdir -p " STATE);
    ck_assert_int_eq(symlink(address.path, referee_symlink_path(STATE, &link)), 0);
    return listener;
}

static const GameType *const no_types[] = {NULL};

TEST(an_own_referee_that_keeps_hanging_up_is_retried_at_intervals) {
    const int listener = listen_as_own_referee();
    TableDirectory *directory = directory_open(club_create(STATE), no_types);
    const Millis began = clock_now();
    int connections = 0;
    for (int i = 0; i < 50; i++) {
        for (; poll(&(struct pollfd){listener, POLLIN, 0}, 1, 0) > 0; connections++) {
            close(accept_raw(listener));
        }
        directory_update(directory);
    }
    /* Each retry is two connections, of which the first only asks whether the referee is there. */
    ck_assert_int_ge(connections, 3);
    ck_assert_int_le(connections, 3 + 2 * (1 + (clock_now() - began) / 400));
    ck_assert(directory_is_waiting(directory));
}

TEST(an_own_referee_that_refuses_is_left_alone_until_it_announces_itself) {
    const int listener = listen_as_own_referee();
    TableDirectory *directory = directory_open(club_create(STATE), no_types);
    int fd = accept_raw(listener);
    dprintf(fd, "bye version 4\n");
    close(fd);
    directory_update(directory);
    directory_update(directory);
    ASSERT_HAS(directory_problem(directory), "Another version");
    ck_assert_int_eq(poll(&(struct pollfd){listener, POLLIN, 0}, 1, 0), 0);
    notify_lobbies(".");
    directory_update(directory);
    fd = accept_raw(listener);
    dprintf(fd, "ok\n");
    directory_update(directory);
    ck_assert_ptr_null(directory_problem(directory));
}

/* The referee is suspended, so that everyone presses Enter before anyone gets a reply. */
TEST(of_many_who_take_one_seat_at_once_the_others_stay_in_the_lobby) {
    Terminal *lobbies[5];
    int seated = 0;
    open_club("");
    for (size_t i = 0; i < COUNT_OF(lobbies); i++) {
        lobbies[i] = enter_lobby();
        EXPECT(lobbies[i], "Enter sit down");
    }
    kill(referee_pid(), SIGSTOP);
    for (size_t i = 0; i < COUNT_OF(lobbies); i++) {
        terminal_send(lobbies[i], "\r");
    }
    await_true("! ls tabuleiro-lobby.*");
    kill(referee_pid(), SIGCONT);
    for (size_t i = 0; i < COUNT_OF(lobbies); i++) {
        EXPECT_GONE(lobbies[i], "Enter sit down");
        EXPECT(lobbies[i], "q ");
        if (strstr(terminal_screen(lobbies[i]), "t talk") != NULL) {
            seated++;
        } else {
            EXPECT(lobbies[i], "is taken, but you can watch");
            EXPECT(lobbies[i], "Enter watch");
        }
    }
    ck_assert_int_eq(seated, 1);
}

TEST(a_script_that_watches_stays_past_the_end_of_its_input_unless_it_quits) {
    open_club("");
    ck_assert_int_eq(run("echo quit | timeout 20 logica-chinesa --watch=club").status, 0);
    /* Were it to keep reading, it would spin until the limit on processor time killed it. */
    ck_assert_int_eq(run("ulimit -t 1; echo board | timeout 3 logica-chinesa --watch=club").status,
                     124);
}
