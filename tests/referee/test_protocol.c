/* The referee as bare clients see it: its life, and what it refuses that no screen would send. */
#include "support/club.h"

#include "club/directory.h"
#include "referee/server.h"

#include <sys/socket.h>

#define OPEN "open logica-chinesa club black 4294967295 "

static int host;
static int guest;

static void sit_down(long allowance) {
    host = connect_raw(OWN OPEN "%ld 1 \t--clock=5\n", allowance);
    hear_until(host, "end\n");
    guest = connect_raw(OTHER "join club\n");
    hear_until(guest, "end\n");
}

static void order(int fd, const char *line) {
    dprintf(fd, "%s\n", line);
    hear_until(fd, "done ");
    hear_until(fd, "end\n");
}

static void expect_refused(int fd, const char *line) {
    dprintf(fd, "%s\n", line);
    ASSERT_LACKS(hear_until(fd, "refused "), "done ");
}

static void start_game(long allowance) {
    sit_down(allowance);
    order(host, "move 0 f5");
    order(guest, "move 1 d6");
}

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

TEST(it_stays_for_another_account_and_sleeps_until_its_database_goes) {
    start_game(0);
    close(host);
    hear_until(guest, "state away");
    close(guest);
    await_true("sleep 1.5");
    const long before = wake_ups(referee_pid());
    clock_sleep(SECOND);
    ck_assert_int_gt(before, 0);
    ck_assert_int_le(wake_ups(referee_pid()) - before, 0);
    unlink(STATE "/club.db");
    await_no_referee();
}

TEST(it_stays_for_thirty_days_at_most) {
    start_game(0);
    kill(referee_pid(), SIGTERM);
    await_no_referee();
    setenv("TABULEIRO_TIME_SHIFT", "2600000", 1);
    close(connect_raw(OWN "members 0\n"));
    await_no_referee();
    ck_assert_str_eq(sql("SELECT started FROM games"), "1\n");
}

TEST(it_has_no_terminal_and_none_of_a_visitors_limits) {
    come_in("Ana");
    const char *limits = run("cat /proc/%d/limits", (int)referee_pid()).out;
    ASSERT_LACKS(limits, " 600 ");
    ASSERT_LACKS(limits, "100663296");
    ck_assert_str_eq(trim(run("ps -o tty= -p %d", (int)referee_pid()).out), "?");
}

TEST(a_build_without_it_says_what_is_missing_and_still_joins) {
    run("mkdir alone; cp \"$(command -v tabuleiro)\" alone");
    ASSERT_HAS(run("alone/tabuleiro logica-chinesa --host=club").err, "built only with SQLite");
    ASSERT_HAS(run("alone/tabuleiro --kiosk").err, "built only with SQLite");
    hear_until(connect_raw(OWN OPEN "0 0 \t\n"), "end\n");
    ASSERT_HAS(run("HOME=alone alone/tabuleiro logica-chinesa --join=club").out, "playing White");
}

TEST(a_database_that_is_newer_or_damaged_is_named_and_left_alone) {
    run("logica-chinesa --host=club");
    await_no_referee();
    sql("PRAGMA user_version = 2");
    for (int i = 0; i < 2; i++) {
        run("cp " STATE "/club.db before");
        const Run result = run("logica-chinesa --host=club");
        ck_assert_int_eq(result.status, 1);
        ASSERT_HAS(result.err, i == 0 ? "club.db: written by a newer" : "club.db: file is not");
        ck_assert_int_eq(run("cmp before " STATE "/club.db").status, 0);
        run("seq 1000 >" STATE "/club.db");
    }
}

TEST(a_peer_of_another_version_is_refused) {
    sit_down(0);
    ck_assert_str_eq(hear_until(connect_raw("hello 2 play - 0 0\n"), NULL), "bye version 3\n");
    ck_assert_str_eq(hear_until(connect_raw("hello 4 new things\n"), NULL), "bye version 3\n");
    order(host, "move 0 f5");
}

TEST(one_that_only_waits_makes_way_for_a_newer_program) {
    start_game(0);
    close(host);
    hear_until(guest, "state away");
    close(guest);
    await_true("sleep 0.2");
    hear_until(connect_raw("hello 4 new things\n"), NULL);
    await_no_referee();
}

TEST_LOOP(a_referee_of_another_version_is_told_of_with_who_must_upgrade, 2) {
    Address address;
    const int listener = referee_listen(".", &address, NULL);
    Terminal *terminal = terminal_start("logica-chinesa --join=club", 200, 24);
    const int fd = accept_raw(listener);
    dprintf(fd, _i == 0 ? "bye version\n" : "bye version 4\n");
    close(fd);
    EXPECT(terminal, _i == 0 ? "has an older Tabuleiro, and must upgrade" : "you must upgrade");
}

TEST(another_accounts_host_is_named_by_the_kernel_and_not_by_their_referee) {
    Address address;
    write_file("state", hear_until(connect_raw(OWN OPEN "0 0 \t\n"), "end\n"));
    run("mkdir mock");
    const int listener = referee_listen("mock", &address, NULL);
    Terminal *terminal =
        terminal_start("HOME=mock TABULEIRO_TABLES=mock logica-chinesa --watch=club", 80, 24);
    dprintf(accept_raw(listener),
            "listing club logica-chinesa black present free free 0 0 ~alice\t\t\nok\n");
    dprintf(accept_raw(listener), "%s", run("sed 's/~[^\t]*/~alice/' state").out);
    EXPECT(terminal, "Waiting for a second player");
    ASSERT_NOT_SHOWN(terminal, "alice");
}

/* On the BSDs a full backlog is refused just as a dead socket is. */
TEST(no_client_deletes_a_socket_that_refuses_it) {
    Address address;
    close(referee_listen(".", &address, NULL));
    ASSERT_HAS(run("logica-chinesa --join=club").err, "no table");
    ck_assert_int_eq(access(address.path, F_OK), 0);
}

TEST(bad_peers_are_dropped_and_the_game_goes_on) {
    static const char *const rubbish[] = {
        "GET / HTTP/1.1\n",          OTHER "watch club 0\nmove 0 f5\n",
        OTHER "list\nresign\n",      OTHER OPEN "0 0 \t\n",
        OTHER "members 0\n",         OTHER "try code - AAAAAA\n",
        OTHER "ladder standard 9\n", OWN "open mais-ou-menos x black 0 0 0 \t\n",
        OWN "recode AAAAAAAAAA\n",   OWN "enrol 0 1 AAAAAA Ana\n"};
    sit_down(0);
    for (size_t i = 0; i < COUNT_OF(rubbish); i++) {
        const char *heard = hear_until(connect_raw("%sbye\n", rubbish[i]), NULL);
        ck_assert_msg(strstr(heard, "protocol") != NULL && strstr(heard, "row") == NULL &&
                          count_of(heard, "ok\n") == (strstr(rubbish[i], "list") != NULL),
                      "%s", rubbish[i]);
    }
    ck_assert_str_eq(hear_until(connect_raw("%9000s", ""), NULL), "");
    ck_assert_str_eq(sql("SELECT count(*) FROM games; SELECT count(*) FROM members"), "1\n0\n");
    order(host, "move 0 f5");
}

TEST(another_account_that_floods_or_says_nothing_is_dropped) {
    Text lines = {0};
    start_game(0);
    for (int i = 0; i < 900; i++) {
        text_add(&lines, "beat\n");
    }
    dprintf(guest, "%s", lines.data);
    ASSERT_HAS(hear_until(guest, NULL), "bye protocol");
    const Millis began = clock_now();
    ck_assert_str_eq(hear_until(connect_raw(OTHER), NULL), "");
    ck_assert_int_lt(clock_now() - began, 19 * SECOND);
}

TEST(orders_out_of_place_are_refused) {
    sit_down(0);
    expect_refused(guest, "move 0 f5");
    expect_refused(host, "move 2 f5");
    expect_refused(host, "move 0 resign-white");
    expect_refused(host, "ask undo");
    expect_refused(host, "ask draw");
    expect_refused(host, "ask adjourn");
    expect_refused(host, "claim");
    order(host, "move 0 f5");
    order(guest, "move 1 d6");
    expect_refused(guest, "abort");
    expect_refused(guest, "yes 2 undo");
    expect_refused(guest, "claim");
    expect_refused(guest, "ask rematch");
    order(guest, "ask undo");
    expect_refused(guest, "yes 2 undo");
    order(host, "no 2 undo");
    expect_refused(guest, "ask undo");
}

TEST(a_late_answer_does_not_accept_the_next_request) {
    start_game(0);
    order(host, "ask undo");
    order(host, "move 2 c3");
    order(host, "ask draw");
    expect_refused(guest, "yes 2 undo");
    expect_refused(guest, "yes 3 undo");
    expect_refused(guest, "yes 2 draw");
    order(guest, "yes 3 draw");
    ASSERT_HAS(sql("SELECT save FROM games"), "c3 draw");
}

TEST(taking_every_move_back_does_not_allow_an_abort) {
    start_game(0);
    order(host, "ask undo");
    order(guest, "yes 2 undo");
    expect_refused(guest, "abort");
}

TEST(while_one_is_away_nothing_is_played_or_asked_and_a_claim_must_wait) {
    start_game(MINUTE);
    close(guest);
    hear_until(host, "state present away");
    expect_refused(host, "move 2 c3");
    expect_refused(host, "ask draw");
    expect_refused(host, "claim");
}

/* The guest left first, which is what a note could once be forged to hide. */
TEST(one_who_left_first_cannot_claim_from_one_who_left_later) {
    start_game(0);
    close(guest);
    hear_until(host, "state present away");
    close(host);
    await_true("sleep 0.2");
    guest = connect_raw(OTHER "return %s 1 white\n", trim(sql("SELECT id FROM games")));
    hear_until(guest, "state away present");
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
    hear_until(host, "present present");
    clock_sleep(200);
    expect_refused(host, "move 2 c3");
    hear_until(guest, "moves f5 d6 time-black");
}

/* Each new link comes before the last one's silence could be noticed. */
TEST(silence_that_the_allowance_cannot_pay_for_goes_on_the_clock) {
    start_game(300);
    order(host, "move 2 c3");
    const char *id = trim(sql("SELECT id FROM games"));
    for (int i = 0; i < 3; i++) {
        clock_sleep(400);
        guest = connect_raw(OTHER "return %s 1 white\n", id);
        hear_until(guest, "end\n");
    }
    order(guest, "move 3 d3");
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
    hear_until(host, "beat\n");
    ck_assert_int_ge(_i == 0 ? stored_number("clocks", 2) : stored_number("player2", 2),
                     2 * SECOND);
}

/* The move comes while the watcher's first state is still to be sent. */
TEST(no_watcher_is_told_of_a_move_that_the_disk_refused) {
    start_game(MINUTE);
    fill_disk(referee_pid(), true);
    const int watcher = connect_raw(OTHER "watch club 0\n");
    hear_until(host, " 1 0 0\t");
    dprintf(host, "move 2 c3\n");
    ASSERT_LACKS(hear_until(watcher, "notice disk"), "c3");
    ASSERT_LACKS(hear_until(watcher, "notice disk"), "c3");
    fill_disk(referee_pid(), false);
    hear_until(watcher, "c3");
}

TEST(the_next_guest_gets_neither_the_last_ones_talk_nor_their_opening) {
    host = connect_raw(OWN OPEN "0 0 \t--xot --seed=5\n");
    hear_until(host, "end\n");
    guest = connect_raw(OTHER "join club\nsay a secret\n");
    char *first = strstr(hear_until(guest, "end\n"), "moves");
    first[strcspn(first, "\t")] = '\0';
    hear_until(host, "a secret");
    close(guest);
    hear_until(host, "state present free");
    dprintf(host, "say anyone?\n");
    const char *heard = hear_until(connect_raw(OTHER "join club\n"), "anyone?");
    ASSERT_HAS(heard, "moves");
    ASSERT_LACKS(heard, first);
    ASSERT_LACKS(heard, "secret");
}

TEST(a_stalled_table_takes_no_order_and_a_new_lobby_learns_nothing_unsaved) {
    start_game(MINUTE);
    fill_disk(referee_pid(), true);
    dprintf(guest, "resign\n");
    hear_until(host, "notice disk");
    expect_refused(host, "back");
    const int lobby = connect_raw(OTHER "list\n");
    ck_assert_str_eq(hear_until(lobby, "ok\n"), "ok\n");
    fill_disk(referee_pid(), false);
    hear_until(lobby, "listing club");
}

TEST(a_link_that_is_replaced_is_charged_for_its_silence) {
    start_game(MINUTE);
    clock_sleep(SECOND);
    guest = connect_raw(OTHER "return %s 1 white\n", trim(sql("SELECT id FROM games")));
    hear_until(guest, "end\n");
    order(host, "move 2 c3");
    ck_assert_int_ge(stored_number("player2", 2), SECOND / 2);
}

TEST(it_stays_for_the_guests_rematch_though_they_saw_the_first_result) {
    start_game(0);
    order(guest, "resign");
    order(guest, "seen\nask rematch");
    order(host, "yes 3 rematch");
    order(guest, "move 0 f5");
    order(host, "move 1 d6");
    ck_assert_str_eq(sql("SELECT owed FROM games ORDER BY number"), "0\n1\n");
}

TEST(a_guest_whose_game_was_aborted_cannot_return_to_the_next_guests_seat) {
    host = connect_raw(OWN OPEN "0 0 \t\n");
    hear_until(host, "end\n");
    guest = connect_raw("hello 3 other 7\njoin club\n");
    hear_until(host, "present present");
    close(guest);
    hear_until(host, "present free");
    hear_until(connect_raw("hello 3 other 8\njoin club\n"), "end\n");
    const char *id = trim(sql("SELECT id FROM games"));
    hear_until(connect_raw("hello 3 other 7\nreturn %s 1 white\n", id), "refused unknown-game");
    hear_until(connect_raw("hello 3 other 8\nreturn %s 1 white\n", id), "present present");
}

TEST(another_user_who_claims_to_be_of_the_account_is_not_trusted) {
    Referee *referee = server_create(".", (const GameType *const[]){NULL}, NULL);
    int ends[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    server_admit(referee, ends[0], geteuid() + 1);
    dprintf(ends[1], OWN "members 0\n");
    server_turn(referee, NULL, 0, SECOND);
    server_destroy(referee);
    ck_assert_str_eq(hear_until(ends[1], NULL), "bye protocol 0\n");
}

TEST(a_seat_is_not_given_to_another_user) {
    start_game(0);
    kill(referee_pid(), SIGKILL);
    await_no_referee();
    sql("UPDATE games SET white_user = white_user + 1");
    hear_until(connect_raw(OTHER "return %s 1 white\n", trim(sql("SELECT id FROM games"))),
               "refused unknown-game");
}

static void enrol(const char *code, const char *name) {
    hear_until(connect_raw(OWN "enrol 0 %d %s %s\n", code[0], code, name), "ok\n");
}

TEST(a_members_seat_is_theirs_alone_and_their_name_stays_in_the_account) {
    enrol("AAAAAAAAAA", "Ana");
    enrol("BBBBBBBBBB", "Rui");
    host = connect_raw("hello 3 own 1\n" OPEN "0 1 \t--clock=5\nsay hi\n");
    hear_until(host, "Ana");
    const char *id = trim(sql("SELECT id FROM games"));
    static const char *const others[] = {"own 2", "own 0", "other 1"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        hear_until(connect_raw("hello 3 %s\nreturn %s 1 black\n", others[i], id), "unknown-game");
    }
    ASSERT_LACKS(hear_until(connect_raw(OTHER "list\n"), "ok\n"), "Ana");
    const char *heard = hear_until(connect_raw("hello 3 other 2\njoin club\n"), "\thi\n");
    ASSERT_LACKS(heard, "Ana");
    ASSERT_LACKS(heard, "Rui");
    ASSERT_LACKS(heard, "rated");
    hear_until(connect_raw("hello 3 own 3\n"), "bye removed");
}

TEST(a_member_who_is_away_keeps_their_seat_and_no_name_is_stored_or_listed) {
    enrol("AAAAAAAAAA", "Ana");
    enrol("BBBBBBBBBB", "Rui");
    enrol("CCCCCCCCCC", "Eva");
    host = connect_raw("hello 3 own 1\n" OPEN "60000 1 \t--clock=5\n");
    hear_until(host, "end\n");
    guest = connect_raw("hello 3 own 2\njoin club\n");
    hear_until(guest, "end\n");
    order(host, "move 0 f5");
    order(guest, "move 1 d6");
    close(guest);
    hear_until(host, "state present away");
    hear_until(connect_raw("hello 3 own 3\njoin club\n"), "refused seat-taken");
    ASSERT_HAS(hear_until(connect_raw(OTHER "list\n"), "ok\n"), " ?\t?\t");
    ck_assert_str_eq(sql("SELECT instr(save, 'Ana') + instr(save, 'Rui') FROM games"), "0\n");
}

/* The link stays open, and so the referee stays. */
TEST(a_copy_of_the_database_file_alone_soon_has_every_change) {
    enrol("AAAAAAAAAA", "Ana");
    run("mkdir -p backup/" STATE "/kiosk");
    hear_until(connect_raw("hello 3 own 1\nrecode AAAAAAAAAA BBBBBBBBBB\n"), "ok\n");
    await_true("grep -q BBBBBBBBBB " STATE "/club.db && sleep 0.2");
    run("cp " STATE "/club.db backup/" STATE);
    ck_assert_str_eq(run("HOME=$PWD/backup " KIOSK "--visitors | cut -f1,4").out,
                     "BBBBBBBBBB\tAna\n");
}

TEST(a_member_is_not_the_administrator) {
    static const char *const requests[] = {"remove 1 force", "rename 1 X", "void 1", "results 0"};
    enrol("AAAAAAAAAA", "Ana");
    ASSERT_LACKS(hear_until(connect_raw("hello 3 own 1\nmembers 0\n"), "ok\n"), "AAAAAAAAAA");
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        hear_until(connect_raw("hello 3 own 1\n%s\n", requests[i]), "bye protocol");
    }
}

TEST(an_enrolment_that_is_repeated_counts_once) {
    enrol("AAAAAAAAAA", "Ana");
    enrol("AAAAAAAAAA", "Ana");
    ck_assert_str_eq(sql("SELECT name FROM members"), "Ana\n");
}

TEST(wrong_codes_are_slowed_across_connections_and_logged) {
    int doors[4];
    enrol("AAAAAAAAAA", "Ana");
    const Millis began = clock_now();
    for (size_t i = 0; i < COUNT_OF(doors); i++) {
        doors[i] = connect_raw(OWN "try %s 10.0.0.7 %s\n", i == 1 ? "name" : "code",
                               i < 3 ? "BBBBBBBBBB" : "AAAAAAAAAA");
    }
    hear_until(doors[0], "refused unknown-code");
    hear_until(doors[3], "Ana\nok\n");
    ck_assert_int_ge(clock_now() - began, 3 * SECOND - 10);
    const char *log = read_file(STATE "/referee.log");
    ck_assert_int_eq(count_of(log, "wrong code from 10.0.0.7\n"), 2);
    ASSERT_LACKS(log, "BBBB");
}

TEST(a_guesser_does_not_keep_others_waiting) {
    enrol("AAAAAAAAAA", "Ana");
    for (int i = 0; i < 12; i++) {
        connect_raw(OWN "try code 10.0.0.7 BBBBBBBBBB\n");
    }
    hear_until(connect_raw(OWN "try code 10.0.0.70 AAAAAAAAAA\n"), "Ana\nok\n");
    ck_assert_int_lt(count_of(read_file(STATE "/referee.log"), "wrong code"), 12);
}

TEST(a_new_code_ends_the_other_logins_and_they_cannot_replace_it) {
    enrol("AAAAAAAAAA", "Ana");
    const int thief = connect_raw("hello 3 own 1\nmembers 0\n");
    hear_until(thief, "ok\n");
    for (int i = 0; i < 2; i++) {
        const int ana = connect_raw("hello 3 own 1\nrecode AAAAAAAAAA BBBBBBBBBB\n");
        ck_assert_str_eq(hear_until(ana, "\n"), "ok\n");
    }
    hear_until(thief, "notice recoded");
    dprintf(thief, "recode AAAAAAAAAA CCCCCCCCCC\n");
    hear_until(thief, "refused recoded");
    ck_assert_str_eq(sql("SELECT code FROM members"), "BBBBBBBBBB\n");
}
