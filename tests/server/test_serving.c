/* Running a served club: starting it, playing through it, bad links, and stopping it. */
#include "served.h"

/* The server's processes all have the test's home in their command line. */
#define SERVER_PROCESSES "pgrep -f \"[-]server $HOME\""

static pid_t listener_pid(void) {
    return (pid_t)strtol(run("pgrep -P %d", (int)served.pid).out, NULL, 10);
}

static void await_no_server(void) {
    await_true("! " SERVER_PROCESSES);
}

TEST(it_prints_the_command_first_and_then_the_fingerprint_that_ssh_sees) {
    serve("");
    ck_assert_int_eq(
        run("head -1 served | grep -Ex 'ssh -p [0-9]+ [a-z2-9-]{14}@127.0.0.1'").status, 0);
    ASSERT_HAS(sign_up_by_script("Ana").out, "Ana, your code");
    ASSERT_HAS(served.printed, trim(run("ssh-keygen -lf known_hosts | cut -d' ' -f2").out));
    ck_assert_str_eq(run("stat -c %%a " STATE "/host-key").out, "600\n");
    ck_assert_int_eq(stop_serving(SIGINT), 0);
    await_no_server();
    await_no_referee();
}

TEST(two_guests_play_and_a_stop_saves_their_game_for_the_next_run) {
    serve("");
    const char *first_run = served.printed;
    Terminal *guests[] = {start_new_guest("Ana"), start_new_guest("Rui"), start_new_guest("Eva")};
    meet_at_a_table(guests[0], guests[1]);
    TYPE(guests[2], "\r\r:d3\r", "White plays");
    ck_assert_int_eq(stop_serving(SIGTERM), 0);
    for (size_t i = 0; i < COUNT_OF(guests); i++) {
        ck_assert_int_eq(terminal_wait(guests[i]), 0);
        ASSERT_HAS(guests[i]->output.data, "The host has closed the club. Your games are saved");
    }
    ck_assert_str_eq(sql("SELECT absentee FROM games"), "\n");
    serve("");
    ck_assert_str_eq(served.printed, first_run);
    EXPECT(start_returning_guest("Eva"), "after move 2");
    Terminal *ana = start_returning_guest("Ana");
    Terminal *rui = start_returning_guest("Rui");
    terminal_pair(ana, rui);
    TYPE(ana, "\r", "t talk");
    TYPE(rui, "\r", "t talk");
    EXPECT(ana, "Rui is here");
    TYPE(ana, ":c3\r", "plays c3");
    EXPECT(rui, "plays c3");
    TYPE(rui, ":resign\r", "Your rating: 1338");
}

TEST_LOOP(a_killed_server_still_saves_and_tells_the_guests, 2) {
    serve("");
    Terminal *ana = start_new_guest("Ana");
    TYPE(ana, "\r\r:d3\r", "White plays");
    if (_i == 0) {
        stop_serving(SIGKILL);
    } else {
        kill(listener_pid(), SIGKILL);
        ck_assert_int_eq(stop_serving(0), STATUS_FAILED);
        ASSERT_HAS(read_file("served"), "the SSH server has stopped");
    }
    ck_assert_int_eq(terminal_wait(ana), 0);
    ASSERT_HAS(ana->output.data, "The host has closed the club.");
    await_no_server();
    serve("");
    EXPECT(start_returning_guest("Ana"), "after move 2");
}

TEST(a_visit_without_a_terminal_ends_with_its_broker) {
    serve("");
    sign_up_by_script("Ana");
    Terminal *ana = terminal_start(ssh_command("Ana", NULL, "-T"), 80, 24);
    EXPECT(ana, "You are here as Ana");
    run("pkill -KILL -P %d", (int)listener_pid());
    ck_assert_int_eq(terminal_wait(ana), 255);
    await_true("tabuleiro club members | grep -v here");
}

TEST(a_club_that_is_being_served_is_not_restored_even_if_its_referee_is_down) {
    serve("");
    run("tabuleiro club backup copy");
    kill(referee_pid(), SIGKILL);
    await_no_referee();
    ASSERT_HAS(run("tabuleiro club restore copy").err, "The club is in use.");
}

TEST(a_game_without_a_terminal_is_saved_too) {
    serve("");
    sign_up_by_script("Ana");
    run("printf 'logica chinesa\\nfirst game\\nd3\\n' | %s", ssh_command("Ana", NULL, "-T"));
    ASSERT_HAS(return_by_script("Ana").out, "Resume Lógica Chinesa");
}

TEST(a_game_at_a_table_can_be_resumed_in_the_same_visit) {
    serve("");
    Terminal *ana = start_new_guest("Ana");
    Terminal *rui = start_new_guest("Rui");
    meet_at_a_table(ana, rui);
    TYPE(rui, "qy", "Challenge a member");
    TYPE(rui, "q", "Resume Lógica Chinesa");
}

TEST(a_guest_whose_game_could_not_be_saved_is_not_told_that_it_was) {
    serve("");
    Terminal *ana = start_new_guest("Ana");
    run("cd " STATE "/kiosk/* && : >games");
    TYPE(ana, "\r\r:d3\r", "Not saving");
    stop_serving(SIGTERM);
    terminal_wait(ana);
    ASSERT_HAS(ana->output.data, "The host has closed the club.");
    ASSERT_LACKS(ana->output.data, "Your games are saved");
}

TEST(under_nohup_a_hang_up_does_not_stop_it) {
    signal(SIGHUP, SIG_IGN);
    serve("");
    kill(served.pid, SIGHUP);
    ASSERT_HAS(sign_up_by_script("Ana").out, "Ana, your code");
    ck_assert_int_eq(stop_serving(SIGTERM), 0);
}

TEST(killing_every_process_at_once_loses_no_move) {
    serve("");
    Terminal *ana = start_new_guest("Ana");
    meet_at_a_table(ana, start_new_guest("Rui"));
    await_true("test $(ls " STATE "/kiosk/*/games/*.save | wc -l) = 2");
    run("servers=$(" SERVER_PROCESSES " | paste -sd,); "
        "kill -KILL %d $(pgrep -P $servers) $(echo $servers | tr , ' ')",
        (int)referee_pid());
    ck_assert_int_eq(terminal_wait(ana), 255);
    stop_serving(SIGKILL);
    serve("");
    ana = start_returning_guest("Ana");
    TYPE(ana, "\r", "t talk");
    EXPECT(ana, "d6");
}

TEST(guests_carry_on_when_the_referee_is_killed) {
    serve("");
    Terminal *ana = start_new_guest("Ana");
    Terminal *rui = start_new_guest("Rui");
    Terminal *eva = start_new_guest("Eva");
    meet_at_a_table(ana, rui);
    TYPE(eva, ":tables\r", "Ana is playing Rui");
    kill(referee_pid(), SIGKILL);
    await_true("test $(tabuleiro club members | grep -c here) = 3");
    do {
        terminal_send(ana, ":c3\r");
        terminal_settle(ana, 200);
    } while (strstr(sql("SELECT save FROM games"), "c3") == NULL);
    TYPE(rui, ":resign\r", "Your rating");
    EXPECT(eva, " over ");
    ASSERT_HAS(strstr(terminal_screen(eva), " over "), "Rui");
}

static void check_resizing(Terminal *terminal) {
    terminal_resize(terminal, 18, 4);
    EXPECT(terminal, "20");
    terminal_resize(terminal, 120, 40);
    int x;
    int y = 0;
    EXPECT(terminal, "q leave");
    terminal_find(terminal, "q leave", &x, &y);
    ck_assert_int_eq(y, 39);
}

TEST(the_window_follows_openssh) {
    serve("");
    check_resizing(start_new_guest("Ana"));
}

TEST(dropbear_signs_up_returns_by_key_resizes_and_is_told_of_the_stop) {
    serve("");
    run("dropbearkey -t ed25519 -f key");
    const char *dropbear = run("printf 'dbclient -y -y -i key -p %d'", served.port).out;
    Terminal *terminal = start(run("printf '%s %s@127.0.0.1'", dropbear, served.invitation).out);
    TYPE(terminal, ":new here\rAna\r", "Ana, your code");
    EXPECT(terminal, "Lógica");
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    terminal = start(run("printf '%s nobody@127.0.0.1'", dropbear).out);
    EXPECT(terminal, "You are here as Ana");
    check_resizing(terminal);
    stop_serving(SIGTERM);
    terminal_wait(terminal);
    ASSERT_HAS(terminal->output.data, "The host has closed the club.");
}

TEST(dropbear_without_a_key_gives_a_code_and_understands_a_refusal) {
    serve("");
    const char *code = shown_code(start_new_guest("Ana"));
    const char *dropbear = run("printf 'dbclient -y -y -p %d ana@127.0.0.1'", served.port).out;
    Terminal *terminal = terminal_start(dropbear, 80, 24);
    EXPECT(terminal, "Your code:");
    TYPE(terminal, run("printf '%s\\r'", code).out, "You are here as Ana");
    run("tabuleiro club set connections 1");
    ASSERT_HAS(run("%s", dropbear).err, "Disconnect received");
    ASSERT_HAS(club_log_text(), "The club is full");
}

TEST(a_frozen_guest_is_away_and_takes_their_game_over_from_a_new_login) {
    serve("");
    Terminal *ana = start_new_guest("Ana");
    Terminal *rui = start_new_guest("Rui");
    meet_at_a_table(ana, rui);
    kill(rui->pid, SIGSTOP);
    EXPECT(ana, "Rui is away");
    Terminal *again = start_returning_guest("Rui");
    terminal_pair(ana, again);
    TYPE(again, "\r", "t talk");
    EXPECT(ana, "Rui is here");
    TYPE(ana, ":c3\r", "plays c3");
    EXPECT(again, "plays c3");
    kill(rui->pid, SIGCONT);
    terminal_wait(rui);
    ASSERT_HAS(rui->output.data, "taken over by another login");
}

TEST(a_frozen_link_is_dropped_and_a_quiet_one_is_not) {
    run("tabuleiro club set timeout 4");
    serve("");
    Terminal *quiet = start_new_guest("Ana");
    Terminal *frozen = start_new_guest("Rui");
    kill(frozen->pid, SIGSTOP);
    await_true("tabuleiro club members | grep -q -- '-.Rui'");
    TYPE(quiet, "?", "Enclose");
    kill(frozen->pid, SIGKILL);
}

TEST(a_frozen_link_does_not_hold_up_a_stop) {
    serve("");
    Terminal *frozen = start_new_guest("Ana");
    TYPE(frozen, "\r\r:d3\r", "White plays");
    kill(frozen->pid, SIGSTOP);
    ck_assert_int_eq(stop_serving(SIGTERM), 0);
    ck_assert_str_eq(run(SERVER_PROCESSES).out, "");
    ASSERT_HAS(run("cat " STATE "/kiosk/*/games/*.save").out, "moves d3");
    kill(frozen->pid, SIGKILL);
}

TEST(a_long_script_and_its_output_pass_whole_through_rekeying) {
    serve("");
    sign_up_by_script("Ana");
    const Run result =
        run("yes \"$(printf 'help%%3000s')\" | head -1000 | %s | grep -c 'What you can do now'",
            ssh_command("Ana", NULL, "-T -o RekeyLimit=16K"));
    ck_assert_str_eq(result.out, "1000\n");
}

TEST(what_is_typed_ahead_of_the_login_reaches_the_visit) {
    serve("");
    Terminal *terminal = start(ssh_command("Ana", NULL, ""));
    TYPE(terminal, ":new here\rAna\r:tables\r", "No table is open");
    ASSERT_LACKS(terminal->output.data, "\033[?1049l");
    terminal_send(terminal, "qq");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    ASSERT_HAS(terminal->output.data, "\033[?1049l");
}

TEST(a_guest_gets_their_own_language_and_none_of_the_hosts_settings) {
    run("mkdir -p .config/tabuleiro; echo 'key.quit = z' >.config/tabuleiro/settings");
    setenv("LANG", "pt_BR.UTF-8", true);
    serve("");
    Terminal *terminal = start(ssh_command("Ana", NULL, "-o SetEnv=LANG=en_GB.UTF-8"));
    EXPECT(terminal, "q leave");
    unsetenv("LANG");
    EXPECT(start(ssh_command("Ana", NULL, "")), "q sair");
}

TEST(guests_get_the_base_and_the_idle_limit_that_the_flags_give) {
    serve("--base=data/base --idle=4");
    Terminal *ana = start_new_guest("Ana");
    TYPE(ana, ":study\r:study board\r", "Move 0 of");
    TYPE(ana, "/", "Games found");
    ck_assert_int_eq(terminal_wait(ana), 0);
    ASSERT_HAS(ana->output.data, "without a key");
}

TEST(a_confined_guest_has_a_rating_reviews_a_base_of_their_own_and_a_repertoire) {
    serve("");
    Terminal *ana = start_new_guest("Ana");
    TYPE(ana, "\r:first game\r:f5\r", "White plays");
    TYPE(ana, ":resign\r", "Review the game");
    TYPE(ana, "q:study\r:your progress\r", "Games rated: 1.");
    TYPE(ana, "a", "average game: opening 0.");
    TYPE(ana, "q:search\r", "Games found: 1.");
    EXPECT(ana, "Ana  ");
    TYPE(ana, "q:openings\r:named\r:tiger\r:as black\r", "moves to go: 2");
    await_true("ls " STATE "/kiosk/*/reviews/*.review " STATE "/kiosk/*/repertoire " STATE
               "/kiosk/*/cache/base-*");
}

TEST(a_guest_has_the_clubs_scores_and_ladder) {
    serve("");
    Terminal *ana = start_new_guest("Ana");
    TYPE(ana, ":daily\r:stop\r", "You stopped");
    await_true("tabuleiro --kiosk --scores | grep -q Ana");
    Terminal *rui = start_new_guest("Rui");
    TYPE(rui, ":scores\r", "Ana: The daily board");
    TYPE(rui, "q:ladder\r\t\t", "Ana");
}

TEST(each_reason_not_to_start_has_its_message) {
    static const char *const bad_addresses[] = {"x", "65536", ":22", "::1:22", "[::1", "a/b:22"};
    for (size_t i = 0; i < COUNT_OF(bad_addresses); i++) {
        const Run result = run("tabuleiro '--serve=%s'", bad_addresses[i]);
        ck_assert_int_eq(result.status, STATUS_USAGE);
        ASSERT_HAS(result.err, "a port such as 2222");
    }
    serve("");
    ASSERT_HAS(run("tabuleiro --unconfined --serve=127.0.0.1:0").err, "already being served");
    ASSERT_HAS(
        run("XDG_STATE_HOME=$PWD/other tabuleiro --unconfined --serve=127.0.0.1:%d", served.port)
            .err,
        "another program is using port");
    stop_serving(SIGTERM);
    write_file(STATE "/host-key", "junk\n");
    ASSERT_HAS(run("tabuleiro --unconfined --serve=127.0.0.1:0").err, "host-key is not a host key");
    ck_assert_str_eq(read_file(STATE "/host-key"), "junk\n");
    run("mkdir bin; cp \"$(command -v tabuleiro)\" \"$(command -v tabuleiro-referee)\" bin");
    ASSERT_HAS(run("bin/tabuleiro --serve=127.0.0.1:0").err, "built only with libssh");
}

/* This does what systemd does with the unit: it runs ExecStart with only that PATH, and stops it
 * with a SIGTERM to that process alone. */
TEST(the_manuals_systemd_unit_runs_an_installed_program) {
    static const char unit_in[] =
        "sed -n '/^.Unit.$/,/^WantedBy/{s/\\\\[&]//; s/\\\\-/-/g; p}' $SOURCE/man/%s";
    write_file("unit", run(unit_in, "tabuleiro-club.6").out);
    ck_assert_str_eq(run(unit_in, "pt_BR/tabuleiro-club.6").out, read_file("unit"));
    ASSERT_HAS(read_file("unit"), "KillMode=mixed\n");
    run("mkdir -p .local/bin; ln -s \"$(command -v tabuleiro)\" .local/bin; tabuleiro club set "
        "listen 127.0.0.1:0");
    const Run result =
        run("$(sed -n \"s,%%h,$HOME,; s,^Environment=,env ,p; s,^ExecStart=,,p\" unit) %s >served &"
            "until test -s served; do kill -0 $! || exit; sleep 0.05; done; kill $!; wait $!",
            system_has_landlock() ? "" : "--unconfined");
    ck_assert_int_eq(result.status, 0);
    ASSERT_HAS(read_file("served"), "ssh -p ");
}

TEST(the_games_load_neither_libssh_nor_its_cryptography) {
    const char *libraries = run("ldd \"$(command -v tabuleiro)\"").out;
    ASSERT_HAS(libraries, "ncurses");
    ASSERT_LACKS(libraries, "libssh");
    ASSERT_LACKS(libraries, "libcrypto");
}
