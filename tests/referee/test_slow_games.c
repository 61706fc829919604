/* Slow games, over bare sockets. The protocol takes milliseconds for a move, so nothing waits long.
 */
#include "raw_client.h"

#define SLOW(name) "open-slow logica-chinesa " name " black 4294967295 "
#define ANA "hello 3 own 1\n"
#define RUI "hello 3 own 2\n"

/* Sits down, sends one command, and leaves. */
static void visit(const char *hello, const char *command) {
    const int fd = connect_raw("%sjoin slow\n", hello);
    read_until(fd, "end\n");
    expect_done(fd, command);
    close(fd);
}

static void open_slow(long move_time) {
    enrol_members(3);
    const int fd = connect_raw(ANA SLOW("slow") "%ld 1 \t\n", move_time);
    read_until(fd, "end\n");
    close(fd);
}

static void start_slow(long move_time) {
    open_slow(move_time);
    visit(RUI, "back");
    visit(ANA, "move 0 f5");
    visit(RUI, "move 1 d6");
}

static char *lobby_of(const char *hello) {
    return read_until(connect_raw("%slist\n", hello), "ok\n");
}

/* The next referee finds that this much of the move's time has been used. */
static void let_time_pass(long move_time, long waited) {
    char update[256];
    kill_referee();
    snprintf(update, sizeof update,
             "UPDATE games SET save = replace(save, substr(save, instr(save, 'slow %ld '),"
             " instr(save, 'seat ') - instr(save, 'slow %ld ')), 'slow %ld %ld' || char(10))",
             move_time, move_time, move_time, waited);
    sql(update);
}

TEST(each_player_moves_alone_and_the_lobby_says_whose_move_it_is) {
    start_slow(DAY);
    ASSERT_HAS(lobby_of(ANA), "black 1 1 0\n");
    ASSERT_HAS(lobby_of(RUI), "white 1 0 0\n");
    ASSERT_HAS(lobby_of("hello 3 own 3\n"), "away away none");
    ASSERT_HAS(read_until(connect_raw("hello 3 own 3\njoin slow\n"), "\n"), "seat-taken");
    kill_referee();
    visit(ANA, "move 2 c3");
    ASSERT_HAS(lobby_of(RUI), "white 1 1 0\n");
    ASSERT_HAS(sql("SELECT save FROM games"), "moves f5 d6 c3\n");
}

TEST(a_deadline_ends_the_game_with_nobody_connected) {
    start_slow(DAY);
    let_time_pass(DAY, DAY - 300);
    close(connect_raw(OWN "whoami\n"));
    await_sql("SELECT black, white, outcome, ladder FROM results", "1|2|loss|\n");
    ASSERT_HAS(sql("SELECT save FROM games"), "d6 time-black\n");
    ck_assert_int_ne(referee_pid(), 0);
}

TEST(a_move_starts_the_time_afresh) {
    start_slow(DAY);
    let_time_pass(DAY, DAY / 2);
    const int fd = connect_raw(ANA "join slow\n");
    ASSERT_HAS(read_until(fd, "end\n"), "slow 86400000 432");
    expect_done(fd, "move 2 c3");
    ck_assert_int_lt(stored_number("slow", 3), MINUTE);
}

TEST(the_result_is_listed_for_each_player_until_they_have_seen_it) {
    start_slow(DAY);
    visit(ANA, "resign");
    ASSERT_LACKS(lobby_of("hello 3 own 3\n"), "listing");
    dprintf(host = connect_raw(ANA "join slow\n"), "seen\nbeat\n");
    read_until(host, "beat\n");
    await_sql("SELECT black_has_result, white_has_result FROM slow_games", "1|0\n");
    kill_referee();
    ASSERT_LACKS(lobby_of(ANA), "listing");
    ASSERT_HAS(lobby_of(RUI), "yours 1 ");
    connect_raw(RUI "join slow\nseen\n");
    await_sql("SELECT count(*) FROM slow_games", "0\n");
}

TEST(an_offer_waits_for_the_opponent_through_a_restart) {
    start_slow(DAY);
    visit(ANA, "ask draw");
    kill_referee();
    guest = connect_raw(RUI "join slow\n");
    ASSERT_HAS(read_until(guest, "end\n"), "away present draw black");
    expect_done(guest, "yes 2 draw");
    ck_assert_str_eq(sql("SELECT outcome FROM results"), "draw\n");
}

TEST(nobody_can_claim_or_adjourn) {
    start_slow(DAY);
    host = connect_raw(ANA "join slow\n");
    guest = connect_raw(RUI "join slow\n");
    read_until(guest, "end\n");
    expect_refused(host, "ask adjourn");
    close(guest);
    read_until(host, "present away");
    expect_refused(host, "claim");
}

TEST(a_game_that_never_starts_is_called_off_and_leaves_nothing) {
    open_slow(DAY);
    visit(RUI, "back");
    let_time_pass(DAY, DAY);
    ASSERT_LACKS(lobby_of(ANA), "listing");
    await_sql("SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM results)"
              " + (SELECT count(*) FROM slow_games)",
              "0\n");
}

TEST(a_table_waits_a_month_for_a_guest_and_its_host_can_close_it) {
    open_slow(DAY);
    let_time_pass(DAY, 29L * DAY);
    sql("UPDATE games SET updated = 0");
    ASSERT_HAS(lobby_of(RUI), "away free free");
    ASSERT_HAS(read_until(connect_raw(RUI SLOW("slow") "1000 1 \t\n"), "\n"), "name-in-use");
    ASSERT_HAS(read_until(connect_raw(ANA "join slow\nabort\n"), NULL), "bye aborted");
    await_sql("SELECT count(*) FROM games", "0\n");
}

TEST(the_time_of_a_served_guest_runs_only_while_the_club_is_served) {
    open_slow(DAY);
    visit("hello 3 confined 2 \t\tAAAAAAAAAC\n", "back");
    host = connect_raw(ANA "join slow\n");
    ASSERT_HAS(read_until(host, "end\n"), "none black 0 ");
    const int server = connect_raw("hello 3 server 0\n");
    read_until(host, "none black 1 ");
    close(server);
    read_until(host, "none black 0 ");
    let_time_pass(DAY, DAY - 1);
    ASSERT_HAS(read_until(connect_raw(ANA "join slow\n"), "end\n"), "slow 86400000 86399999");
}

TEST(one_member_can_open_only_so_many_and_none_with_clocks) {
    enrol_members(2);
    for (int i = 0; i < 20; i++) {
        read_until(connect_raw(ANA SLOW("t%d") "9000 1 \t\n", i), "end\n");
    }
    read_until(connect_raw(ANA SLOW("more") "9000 1 \t\n"), "refused too-many-slow-games");
    read_until(connect_raw(RUI SLOW("more") "9000 1 \t--clock=5\n"), "refused protocol");
    read_until(connect_raw(RUI SLOW("more") "9000 1 \t\n"), "end\n");
}

TEST(an_offer_can_be_declined_after_its_maker_has_left) {
    start_slow(DAY);
    visit(ANA, "ask draw");
    const pid_t referee = referee_pid();
    visit(RUI, "no 2 draw");
    ck_assert_str_eq(sql("SELECT request FROM slow_games"), "none\n");
    ck_assert_int_eq(referee_pid(), referee);
}

TEST(a_stranger_who_aborts_only_frees_the_seat) {
    open_slow(DAY);
    read_until(connect_raw(RUI "join slow\nabort\n"), "bye aborted");
    ASSERT_HAS(lobby_of(RUI), "away free free");
}

TEST(a_banned_member_loses_at_once_and_their_empty_table_closes) {
    start_slow(DAY);
    host = connect_raw(ANA SLOW("other") "9000 1 \t\n");
    read_until(host, "end\n");
    read_until(connect_raw(OWN "ban 1 1\n"), "ok\n");
    await_sql("SELECT outcome, (SELECT count(*) FROM games) FROM results", "loss|1\n");
}

TEST(a_rematch_waits_until_both_have_the_result_and_is_slow_too) {
    start_slow(DAY);
    host = connect_raw(ANA "join slow\n");
    guest = connect_raw(RUI "join slow\n");
    expect_done(guest, "resign");
    expect_refused(host, "ask rematch");
    dprintf(host, "seen\n");
    dprintf(guest, "seen\n");
    await_sql("SELECT count(*) FROM slow_games", "0\n");
    expect_done(host, "ask rematch");
    expect_done(guest, "ask rematch");
    ck_assert_str_eq(sql("SELECT number FROM slow_games JOIN games ON id = game"), "2\n");
}

TEST(a_full_club_refuses_a_slow_game_unless_a_finished_one_can_make_way) {
    start_slow(DAY);
    kill_referee();
    sql("CREATE TEMP TABLE n AS WITH RECURSIVE c(i) AS (SELECT 1 UNION SELECT i + 1 FROM c WHERE i "
        "< 499) SELECT i FROM c;"
        "INSERT INTO games SELECT i, 1, replace(save, 'table ' || id || ' 1 slow', 'table ' || i "
        "|| ' 1 t' || i), openings, NULL, 0, NULL, 1, NULL, 2, NULL, 1, 0, updated, NULL FROM "
        "games, n;"
        "INSERT INTO slow_games SELECT i, 'none', 0, 0, 0, 0 FROM n");
    read_until(connect_raw(RUI SLOW("more") "9000 1 \t\n"), "refused crowded");
    visit(ANA, "resign");
    read_until(connect_raw(RUI SLOW("more") "9000 1 \t\n"), "end\n");
    ck_assert_str_eq(sql("SELECT count(*) FROM slow_games"), "500\n");
}

TEST_LOOP(each_player_finds_a_notice_when_the_time_to_start_has_passed, 2) {
    open_slow(DAY);
    if (_i == 1) {
        visit(RUI, "back");
    }
    let_time_pass(DAY, 30L * DAY);
    close(connect_raw(OWN "whoami\n"));
    await_sql("SELECT member, kind FROM notices ORDER BY member",
              _i == 0 ? "1|no-guest\n" : "1|not-started\n2|not-started\n");
    ASSERT_HAS(lobby_of(ANA), _i == 0 ? " no-guest " : " not-started P2\n");
    ASSERT_LACKS(lobby_of("hello 3 own 3\n"), "called-off");
    ASSERT_LACKS(lobby_of("hello 3 other 1\n"), "called-off");
}

TEST(only_the_challenged_member_can_decline_and_only_the_host_can_delete_the_notice) {
    enrol_members(3);
    host = connect_raw(ANA "open-slow logica-chinesa slow black @2 9000 1 \t\n");
    read_until(host, "end\n");
    close(host);
    ASSERT_LACKS(lobby_of("hello 3 own 3\n"), "P2");
    read_until(connect_raw("hello 3 own 3\nlist\ndecline slow\nnonsense\n"), NULL);
    ASSERT_HAS(lobby_of(ANA), "P1\tP2\t");
    connect_raw(RUI "list\ndecline slow\n");
    await_sql("SELECT member, kind FROM notices", "1|declined\n");
    const char *game = sql("SELECT game FROM notices");
    read_until(connect_raw(RUI "list\nnoticed %snonsense\n", game), NULL);
    ASSERT_HAS(lobby_of(ANA), " declined P2\n");
    connect_raw(ANA "list\nnoticed %s", game);
    await_sql("SELECT count(*) FROM notices", "0\n");
}

TEST(a_notice_is_deleted_alone_or_with_its_member) {
    start_slow(DAY);
    kill_referee();
    sql("INSERT INTO notices VALUES (1, 3, 7, 'aborted', 1, 0), (2, 3, 8, 'aborted', 1, 0)");
    read_until(connect_raw("hello 3 own 3\nlist\nnoticed 7\nnonsense\n"), NULL);
    await_sql("SELECT game FROM notices", "8\n");
    read_until(connect_raw(OWN "remove 3 force\n"), "ok\n");
    await_sql("SELECT count(*) FROM notices", "0\n");
}

TEST(a_challenge_follows_its_member_through_a_new_name_and_a_removal) {
    enrol_members(2);
    host = connect_raw(ANA "open-slow logica-chinesa slow black @2 9000000 1 \t\n");
    read_until(host, "end\n");
    kill_referee();
    const int lobby = connect_raw(ANA "list\n");
    read_until(lobby, "black away free");
    read_until(connect_raw(OWN "rename 2 Eva\n"), "ok\n");
    read_until(lobby, "P1\tEva\t");
    read_until(connect_raw(OWN "remove 2 force\n"), "ok\n");
    read_until(lobby, " not-started ?\n");
}

TEST(a_confined_guest_cannot_decline_for_the_account_that_serves_them) {
    enrol_members(1);
    host = connect_raw(OWN "open-slow logica-chinesa own black %u 9000000 1 \t\n",
                       (unsigned)geteuid());
    read_until(host, "end\n");
    read_until(connect_raw("hello 3 confined 1 \t\tAAAAAAAAAB\nlist\ndecline own\nnonsense\n"),
               NULL);
    ASSERT_HAS(lobby_of(OWN), "listing own");
}
