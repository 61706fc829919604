/* Tournaments, over bare sockets. Member 1 is the organiser. */
#include "raw_client.h"

#include "logica/rules/notation.h"

enum { LONG = HOUR };

/* Makes one request as that member, and returns the answer. */
static char *request(int member, const char *format, ...) {
    Club *club = club_create(STATE);
    Text line = {0};
    Rows rows = {0};
    Text answer = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    club->member = member;
    const bool is_done = club_request(club, &rows, NULL, "%s", line.data);
    text_add(&answer, is_done ? "" : refusal_word(club->refusal));
    for (Message row; rows_next(&rows, &row);) {
        text_printf(&answer, "%s\n", row.rest);
    }
    club_destroy(club);
    return answer.data;
}

#define CHANGE(member, answer, ...)                                                                \
    ck_assert_str_eq(request(member, "tournament-change 1 " __VA_ARGS__), answer)

static void open_tournament(int players, int rounds, long allowance, long rest) {
    enrol_members(players + 1);
    request(1, "tournament-open 7 logica-chinesa swiss tables %d %ld %ld 1\tCup\tBrazil\t--clock=5",
            rounds, allowance, rest);
    for (int member = 1; member <= players; member++) {
        CHANGE(member, "", "enter");
    }
}

/* The member on that side of a board in the latest round. */
static int member_at(int board, const char *side) {
    char query[300];
    snprintf(query, sizeof query,
             "SELECT member FROM pairings JOIN entrants ON entrants.place = %s"
             " WHERE round = (SELECT max(round) FROM pairings) ORDER BY pairings.place LIMIT 1 "
             "OFFSET %d",
             side, board - 1);
    return (int)strtol(sql(query), NULL, 10);
}

static int sit(int round, int board, const char *side) {
    const int fd =
        connect_raw("hello 3 own %d\njoin round%d-%d\n", member_at(board, side), round, board);
    read_until(fd, "end\n");
    return fd;
}

static void sit_both(int round, int board) {
    host = sit(round, board, "black");
    guest = sit(round, board, "white");
}

static char *set_result(int round, int board, const char *result) {
    return request(1, "tournament-change 1 result %d %d %d %s", round,
                   290000 + member_at(board, "black"), 290000 + member_at(board, "white"), result);
}

#define RESULTS "SELECT state, black_discs FROM pairings ORDER BY place"

TEST(a_round_calls_its_players_and_the_next_starts_by_itself) {
    open_tournament(2, 2, LONG, 0);
    const int waiting = connect_raw("hello 3 own 2\nwhoami\n");
    read_until(waiting, "ok\n");
    CHANGE(1, "", "pair 1");
    read_until(waiting, "call 1 P1\n");
    sit_both(1, 1);
    expect_done(guest, "resign");
    read_until(waiting, "call 2 P1\n");
    ck_assert_str_eq(sql(RESULTS), "played|64\npending|0\n");
    sit_both(2, 1);
    expect_done(host, "ask draw");
    expect_done(guest, "yes 0 draw");
    await_sql("SELECT is_over FROM tournaments", "1\n");
    ck_assert_str_eq(sql(RESULTS), "played|64\nplayed|32\n");
    CHANGE(3, "not-now", "enter");
}

static const char *const wipe_out[] = {"e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"};

/* Starts a tournament's only game, and plays that many moves of Black's wipe-out. */
static void play_wipe_out(size_t moves) {
    open_tournament(2, 1, LONG, 0);
    CHANGE(1, "", "pair 1");
    sit_both(1, 1);
    for (size_t i = 0; i < moves; i++) {
        char move[32];
        snprintf(move, sizeof move, "move %zu %s", i, wipe_out[i]);
        expect_done(i % 2 == 0 ? host : guest, move);
    }
}

TEST(a_wipe_out_gives_the_winner_every_square) {
    play_wipe_out(COUNT_OF(wipe_out));
    ck_assert_str_eq(sql(RESULTS), "played|64\n");
    ASSERT_HAS(request(2, "tournament-games 0 1"), "moves e6 f4 e3");
}

TEST_LOOP(the_exported_game_names_the_winner_that_the_organiser_gave, 2) {
    play_wipe_out(_i == 0 ? COUNT_OF(wipe_out) : 3);
    if (_i == 1) {
        expect_done(guest, "resign");
    }
    ASSERT_LACKS(run("tabuleiro club export 1 games").out, "adjudication");
    ck_assert_str_eq(set_result(1, 1, "played 20"), "");
    const char *game = run("tabuleiro club export 1 games | tee a.pgn").out;
    ASSERT_HAS(game, "[Result \"20-44\"]");
    ASSERT_HAS(game, "[Termination \"adjudication\"]");
    ASSERT_LACKS(game, "resignation");
    const Run replayed = run("logica-chinesa --replay a.pgn --export pgn");
    ck_assert_str_eq(replayed.err, "");
    ASSERT_HAS(replayed.out, "[Result \"20-44\"]");
}

TEST(a_game_cannot_be_undone_adjourned_aborted_or_played_again) {
    open_tournament(2, 1, LONG, 0);
    CHANGE(1, "", "pair 1");
    host = sit(1, 1, "black");
    expect_refused(host, "abort");
    expect_refused(host, "resign");
    guest = sit(1, 1, "white");
    expect_refused(host, "abort");
    expect_done(host, "move 0 f5");
    expect_refused(host, "ask undo");
    expect_refused(host, "ask adjourn");
    expect_done(host, "resign");
    expect_refused(host, "ask rematch");
    read_until(connect_raw("hello 3 own 3\njoin round1-1\n"), "refused seat-taken");
}

TEST(a_no_show_loses_and_is_withdrawn_but_no_rating_changes) {
    open_tournament(2, 3, 200, LONG);
    CHANGE(1, "", "pair 1");
    ASSERT_HAS(read_until(sit(1, 1, "white"), NULL), "bye no-show");
    ck_assert_str_eq(sql(RESULTS), "black-absent|0\n");
    ck_assert_int_eq(strtol(sql("SELECT member FROM entrants WHERE withdrawn"), NULL, 10),
                     member_at(1, "black"));
    ck_assert_str_eq(sql("SELECT count(*) FROM results"), "0\n");
    ck_assert_str_eq(set_result(1, 1, "pending 0"), "");
    ck_assert_str_eq(sql("SELECT total(withdrawn) FROM entrants"), "0.0\n");
    sit(1, 1, "black");
}

TEST(a_player_who_stays_away_loses_without_a_claim) {
    open_tournament(2, 1, 1500, 0);
    CHANGE(1, "", "pair 1");
    sit_both(1, 1);
    expect_done(host, "move 0 f5");
    close(guest);
    read_until(host, "f5 away-white");
    ck_assert_str_eq(sql(RESULTS), "played|64\n");
}

TEST(an_empty_table_is_given_up_only_once_the_others_have_finished) {
    open_tournament(4, 1, 100, 0);
    CHANGE(1, "", "pair 1");
    clock_sleep(300);
    ck_assert_str_eq(sql(RESULTS), "pending|0\npending|0\n");
    ck_assert_str_eq(set_result(1, 1, "played 40"), "");
    await_sql(RESULTS, "played|40\nboth-absent|0\n");
    ck_assert_str_eq(sql("SELECT count(*) FROM entrants WHERE withdrawn"), "2\n");
}

TEST(a_killed_referee_opens_the_same_tables_and_goes_on_to_the_next_round) {
    open_tournament(4, 2, LONG, 0);
    CHANGE(1, "", "pair 1");
    sit_both(1, 1);
    expect_done(host, "move 0 f5");
    kill_referee();
    sit_both(1, 1);
    expect_done(guest, "move 1 d6");
    expect_done(guest, "resign");
    sit_both(1, 2);
    CHANGE(1, "", "hold 1");
    expect_done(host, "resign");
    kill_referee();
    sql("UPDATE tournaments SET held = 0");
    request(1, "whoami");
    await_sql(RESULTS, "played|64\nplayed|0\npending|0\npending|0\n");
}

TEST(after_a_long_interruption_the_next_round_waits_for_the_organiser) {
    open_tournament(2, 2, LONG, LONG);
    CHANGE(1, "", "pair 1");
    set_result(1, 1, "played 40");
    kill_referee();
    sql("UPDATE tournaments SET rest = 0, changed = changed - 2 * 3600000");
    request(1, "whoami");
    ck_assert_str_eq(sql("SELECT held, round FROM tournaments"), "1|1\n");
}

TEST(a_full_disk_holds_a_result_back_until_it_can_be_stored) {
    open_tournament(2, 2, LONG, 0);
    CHANGE(1, "", "pair 1");
    sit_both(1, 1);
    fill_disk(referee_pid(), true);
    dprintf(host, "resign\n");
    read_until(host, "notice disk");
    CHANGE(3, "disk", "enter");
    ck_assert_str_eq(sql(RESULTS), "pending|0\n");
    fill_disk(referee_pid(), false);
    await_sql(RESULTS, "played|0\npending|0\n");
}

TEST(only_the_organiser_and_the_owner_can_change_it) {
    static const char *const changes[] = {"add Zé",
                                          "withdraw 290001",
                                          "readmit 290001",
                                          "rename 290001 X",
                                          "number 290001 5",
                                          "pair 1",
                                          "unpair 1",
                                          "result 1 290001 290002 played 64",
                                          "rounds 9",
                                          "hold 1",
                                          "end",
                                          "cancel"};
    open_tournament(2, 1, LONG, 0);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        CHANGE(2, "not-organiser", "%s", changes[i]);
    }
    read_until(connect_raw(OTHER "tournament 1\n"), "bye protocol");
    read_until(connect_raw("hello 3 confined 0\ntournament-change 1 cancel\n"), "bye protocol");
    CHANGE(0, "", "cancel");
    ck_assert_str_eq(request(1, "tournament 1"), "unknown-tournament");
}

TEST(what_the_owner_runs_over_the_board_is_hidden_from_members) {
    enrol_members(1);
    request(0, "tournament-open 7 logica-chinesa swiss board 3 1 0 0\tPrivate\tBrazil\t");
    ASSERT_HAS(request(0, "tournaments 0"), "Private");
    ck_assert_str_eq(request(1, "tournaments 0"), "");
    ck_assert_str_eq(request(1, "tournament 1"), "unknown-tournament");
    CHANGE(1, "unknown-tournament", "enter");
    ASSERT_LACKS(read_until(connect_raw("hello 3 own 1\nlist\n"), "ok\n"), "Private");
    ASSERT_LACKS(read_until(connect_raw(OTHER "list\n"), "ok\n"), "Private");
}

TEST(a_request_that_is_sent_twice_is_carried_out_once) {
    open_tournament(4, 3, LONG, LONG);
    request(1, "tournament-open 7 logica-chinesa swiss tables 3 1 0 1\tCup\tBrazil\t--clock=5");
    CHANGE(2, "", "enter");
    CHANGE(1, "", "pair 1");
    set_result(1, 1, "played 40");
    set_result(1, 2, "played 40");
    CHANGE(1, "", "pair 1");
    ck_assert_str_eq(
        sql("SELECT count(*), round, (SELECT count(*) FROM entrants) FROM tournaments"), "1|1|4\n");
}

TEST(a_tournament_at_tables_needs_clocks_and_keeps_no_seed) {
    enrol_members(1);
    ck_assert_str_eq(
        request(1,
                "tournament-open 1 logica-chinesa swiss tables 3 1 0 0\tCup\tBrazil\t--clock=5,0"),
        "protocol");
    for (int i = 1; i <= 6; i++) {
        ASSERT_HAS(request(1,
                           "tournament-open %d logica-chinesa swiss tables 3 1 0 "
                           "0\tCup\tBrazil\t--clock=5 --xot -s9",
                           i),
                   i <= 5 ? "\n" : "too-many-tournaments");
    }
    ASSERT_LACKS(sql("SELECT options FROM tournaments"), "-s");
}

TEST(late_entries_withdrawals_and_byes) {
    open_tournament(4, 3, LONG, LONG);
    CHANGE(1, "", "pair 1");
    CHANGE(5, "", "enter");
    CHANGE(1, "", "add Zé");
    CHANGE(1, "already-entered", "add ZE");
    CHANGE(1, "", "withdraw 290006");
    host = sit(1, 1, "black");
    const int quitter = member_at(1, "white");
    CHANGE(quitter, "", "leave");
    ASSERT_HAS(read_until(host, NULL), "bye settled");
    CHANGE(1, "not-now", "pair 2");
    set_result(1, 2, "played 33");
    CHANGE(quitter, "", "enter");
    CHANGE(1, "", "pair 2");
    ck_assert_str_eq(sql("SELECT count(*) FROM entrants"), "5\n");
    ck_assert_str_eq(sql("SELECT state FROM pairings ORDER BY place"),
                     "white-absent\nplayed\npending\npending\nbye\n");
}

TEST(a_game_that_is_being_played_is_neither_decided_nor_taken_back) {
    open_tournament(2, 2, LONG, LONG);
    CHANGE(1, "", "pair 1");
    CHANGE(1, "", "unpair 1");
    ck_assert_str_eq(sql(RESULTS), "");
    CHANGE(1, "", "pair 1");
    sit_both(1, 1);
    CHANGE(1, "round-has-begun", "unpair 1");
    CHANGE(1, "not-now", "cancel");
    ck_assert_str_eq(set_result(1, 1, "played 0"), "being-played");
    close(guest);
    read_until(host, "present away");
    ck_assert_str_eq(set_result(1, 1, "played 0"), "being-played");
    close(host);
    while (strstr(request(1, "tournament 1"), "away away") == NULL) {
        clock_sleep(10);
    }
    ck_assert_str_eq(set_result(1, 1, "played 50"), "");
    await_sql("SELECT count(*) FROM results", "1\n");
    ck_assert_str_eq(sql(RESULTS), "played|50\n");
    ck_assert_str_eq(sql("SELECT count(*), count(ladder) FROM results"), "1|0\n");
}

TEST(its_games_are_rated_past_the_daily_limit_and_do_not_count_towards_it) {
    open_tournament(2, 1, LONG, LONG);
    for (int i = 0; i < 5; i++) {
        sql("INSERT INTO results (game, ended, ladder, black, white, outcome)"
            " VALUES ('x', 9000000000000, 'standard', 1, 2, 'win')");
    }
    CHANGE(1, "", "pair 1");
    sit_both(1, 1);
    expect_done(host, "resign");
    ck_assert_str_eq(sql("SELECT ladder FROM results WHERE tournament = 1"), "standard\n");
    sql("DELETE FROM results WHERE id = 1");
    read_until(connect_raw("hello 3 own 1\n" OPEN "1000 1 \t--clock=5\n"), "end\n");
    ASSERT_HAS(read_until(connect_raw("hello 3 own 2\njoin club\n"), "end\n"), "marks rated");
}

TEST(a_banned_member_is_withdrawn_and_a_removed_ones_name_goes) {
    open_tournament(2, 3, LONG, LONG);
    CHANGE(3, "", "enter");
    kill_referee(); /* so that nobody is still logged in */
    request(0, "remove 3 force");
    ASSERT_HAS(request(1, "tournament 1"), "entrant 290003 1 3 1\t?");
    request(0, "ban 2 1");
    CHANGE(1, "not-now", "readmit 290002");
    ASSERT_HAS(request(1, "tournament 1"), "entrant 290002 1 2 1\tP2");
    request(0, "remove 2 force");
    ASSERT_LACKS(request(1, "tournament 1"), "P2");
}

TEST(a_federation_number_is_one_players) {
    open_tournament(3, 3, LONG, LONG);
    CHANGE(1, "", "number 290001 290002");
    CHANGE(1, "number-taken", "number 290003 290002");
    ck_assert_str_eq(sql("SELECT number, is_new_number FROM entrants"),
                     "290002|0\n290001|1\n290003|1\n");
}

TEST(the_loser_of_a_game_that_is_played_out_keeps_their_discs) {
    static LogicaGame game;
    Rng rng = rng_stream(1, 0);
    random_game(&game, RULE_STANDARD, &rng, 0);
    open_tournament(2, 1, LONG, 0);
    CHANGE(1, "", "pair 1");
    sit_both(1, 1);
    for (int i = 0; i < game.count; i++) {
        char move[48];
        snprintf(move, sizeof move, "move %d %s", i, ply_text(&game.plies[i]).text);
        expect_done(game.plies[i].before.side == SIDE_BLACK ? host : guest, move);
    }
    ck_assert_int_eq(game.count, 60);
    ck_assert_int_eq(strtol(sql("SELECT black_discs FROM pairings"), NULL, 10),
                     position_count(game.now, SIDE_BLACK));
}

TEST(a_game_that_has_started_survives_a_withdrawal_and_is_never_given_up) {
    open_tournament(4, 2, LONG, LONG);
    CHANGE(1, "", "pair 1");
    sit_both(1, 2);
    kill_referee();
    sql("UPDATE tournaments SET allowance = 1");
    CHANGE(member_at(2, "white"), "", "leave");
    ck_assert_str_eq(set_result(1, 1, "played 40"), "");
    clock_sleep(100);
    ck_assert_str_eq(sql(RESULTS), "played|40\npending|0\n");
}

TEST(erasing_a_result_again_and_again_rates_no_more_than_two_games) {
    open_tournament(2, 1, LONG, LONG);
    CHANGE(1, "", "pair 1");
    for (int i = 0; i < 3; i++) {
        sit_both(1, 1);
        expect_done(guest, "resign");
        close(host);
        close(guest);
        while (strstr(read_until(connect_raw(OWN "list\n"), "ok\n"), "listing") != NULL) {
            clock_sleep(10);
        }
        ck_assert_str_eq(set_result(1, 1, "pending 0"), "");
    }
    ck_assert_str_eq(sql("SELECT count(*), count(ladder) FROM results"), "3|2\n");
}

TEST(only_the_latest_round_can_be_taken_back_or_have_a_result_erased) {
    open_tournament(4, 3, LONG, LONG);
    CHANGE(1, "", "pair 1");
    set_result(1, 1, "black-absent 0");
    CHANGE(1, "", "unpair 1");
    ck_assert_str_eq(sql("SELECT total(withdrawn) FROM entrants"), "0.0\n");
    CHANGE(1, "", "pair 1");
    const int black = 290000 + member_at(1, "black");
    const int white = 290000 + member_at(1, "white");
    set_result(1, 1, "played 40");
    set_result(1, 2, "played 40");
    CHANGE(1, "", "pair 2");
    CHANGE(1, "not-now", "unpair 1");
    CHANGE(1, "not-now", "result 1 %d %d pending 0", black, white);
    CHANGE(1, "", "result 1 %d %d played 10", black, white);
}

TEST_LOOP(whoever_left_by_choice_stays_out_when_their_missed_game_is_undone, 2) {
    open_tournament(4, 3, LONG, LONG);
    CHANGE(1, "", "pair 1");
    const int leaver = member_at(1, "black");
    CHANGE(leaver, "", "leave");
    ck_assert_str_eq(sql(RESULTS), "black-absent|0\npending|0\n");
    ck_assert_str_eq(
        _i == 0 ? request(1, "tournament-change 1 unpair 1") : set_result(1, 1, "played 0"), "");
    ck_assert_int_eq(strtol(sql("SELECT member FROM entrants WHERE withdrawn"), NULL, 10), leaver);
}

/* The organiser's no-show comes before the player's own withdrawal, or after it. */
TEST_LOOP(a_no_show_who_also_left_by_choice_stays_out, 2) {
    open_tournament(4, 3, LONG, LONG);
    CHANGE(1, "", "pair 1");
    const int leaver = member_at(1, "black");
    for (int step = 0; step < 2; step++) {
        ck_assert_str_eq(step == _i ? set_result(1, 1, "black-absent 0")
                                    : request(leaver, "tournament-change 1 leave"),
                         "");
    }
    ck_assert_str_eq(set_result(1, 1, "played 0"), "");
    ck_assert_int_eq(strtol(sql("SELECT member FROM entrants WHERE withdrawn"), NULL, 10), leaver);
}

TEST(the_lobby_tells_of_a_no_show_only_while_the_tournament_goes_on) {
    open_tournament(2, 3, LONG, LONG);
    CHANGE(1, "", "pair 1");
    set_result(1, 1, "both-absent 0");
    ASSERT_HAS(read_until(connect_raw("hello 3 own 2\nlist\n"), "ok\n"), "no-show");
    CHANGE(1, "", "end");
    ASSERT_LACKS(read_until(connect_raw("hello 3 own 2\nlist\n"), "ok\n"), "no-show");
}

static void start_round_robin(int players) {
    enrol_members(1);
    request(1, "tournament-open 7 logica-chinesa round-robin board 1 1 0 0\tCup\tBrazil\t");
    for (int i = 1; i <= players; i++) {
        CHANGE(1, "", "add N%d", i);
    }
    CHANGE(1, "", "pair 1");
}

TEST(undoing_a_forfeit_does_not_excuse_the_no_show_of_an_earlier_round) {
    start_round_robin(4);
    CHANGE(1, "", "result 1 290001 290004 black-absent 0");
    CHANGE(1, "", "result 1 290002 290003 played 40");
    CHANGE(1, "", "pair 2");
    CHANGE(1, "", "unpair 2");
    ck_assert_str_eq(sql("SELECT name FROM entrants WHERE withdrawn"), "N1\n");
}

TEST(removing_an_unpaired_player_leaves_the_others_games_as_they_were) {
    start_round_robin(3);
    static const char games[] =
        "SELECT one.name, other.name FROM pairings JOIN entrants AS one ON one.place = black"
        " JOIN entrants AS other ON other.place = white";
    const char *before = sql(games);
    ASSERT_LACKS(before, "N1");
    CHANGE(1, "", "withdraw 290001");
    ck_assert_str_eq(sql(games), before);
}

TEST(whoever_leaves_a_round_robin_forfeits_to_everyone_who_is_left) {
    enrol_members(4);
    request(1, "tournament-open 7 logica-chinesa round-robin tables 1 3600000 3600000 "
               "0\tCup\tBrazil\t--clock=5");
    for (int member = 1; member <= 4; member++) {
        CHANGE(member, "", "enter");
    }
    CHANGE(1, "", "pair 1");
    set_result(1, 1, "played 40");
    set_result(1, 2, "both-absent 0");
    const int absentee = member_at(2, "black");
    CHANGE(1, "", "pair 2");
    ck_assert_int_eq(count_of(sql(RESULTS), "absent"), 3);
    CHANGE(absentee, "", "enter");
    CHANGE(1, "", "pair 3");
    ck_assert_int_eq(count_of(sql(RESULTS), "pending"), 1);
}

TEST(a_tournament_fills_up_and_no_member_can_keep_changing_it) {
    open_tournament(1, 3, LONG, LONG);
    CHANGE(2, "not-now", "leave");
    const int fd = connect_raw("hello 3 own 2\n");
    for (int i = 0; i < 20; i++) {
        dprintf(fd, "tournament-change 1 enter\n");
    }
    read_until(fd, "refused too-soon");
    kill_referee();
    sql("WITH RECURSIVE c(i) AS (SELECT 2 UNION SELECT i + 1 FROM c WHERE i < 499)"
        " INSERT INTO entrants SELECT 1, i, NULL, 'N' || i, i, 1, 0, 0 FROM c");
    CHANGE(1, "tournament-full", "add One more");
}

TEST(another_accounts_lobby_is_told_of_no_event) {
    open_tournament(1, 3, LONG, LONG);
    ck_assert_str_eq(read_until(connect_raw(OTHER "list\n"), "ok\n"), "ok\n");
}
